// The engine inside an application: it searches in the background while the screen stays alive.
#include <damier/games/reversi.hpp>
#include <damier/search/engine.hpp>
#include <iostream>
#include <mutex>
#include <thread>
#include <vector>

using damier::Reversi;
using Result = damier::Result<Reversi::Move>;

class Analyst {
 public:
  ~Analyst() { cancel(); }

  // Cancels any search in hand, and starts another, without a limit.
  void analyse(const Reversi::Position& position) {
    cancel();
    publish({});
    worker_ = std::thread([this, position, stop = stop_.get_token()] {
      // Reports come on this thread, so they cross to the screen's under a lock.
      publish(engine_.search(position, {.stop = stop},
                             [this](const Result& so_far) { publish(so_far); }));
    });
  }

  // Returns within a few milliseconds.
  void cancel() {
    stop_.request_stop();
    if (worker_.joinable()) worker_.join();
    stop_ = {};
  }

  Result latest() const {
    const std::scoped_lock lock(mutex_);
    return latest_;
  }

 private:
  void publish(const Result& result) {
    const std::scoped_lock lock(mutex_);
    latest_ = result;
  }

  damier::Engine<Reversi> engine_{Reversi(), {.threads = 2}};
  mutable std::mutex mutex_;
  Result latest_;
  damier::StopSource stop_;
  std::thread worker_;
};

namespace {

// Stands for an event loop, which shows progress until the user has seen enough.
Reversi::Move watch(const Analyst& analyst, const char* title) {
  std::cout << title << '\n';
  for (int shown = 0;; std::this_thread::sleep_for(std::chrono::milliseconds(1))) {
    const Result result = analyst.latest();
    if (result.depth == std::exchange(shown, result.depth)) continue;
    std::cout << "  depth " << result.depth << ": " << damier::format_moves(Reversi(), result.line)
              << '\n';
    if (result.depth >= 8) return result.line.front();
  }
}

}  // namespace

int main() {
  std::vector history{Reversi::start()};
  Analyst analyst;
  analyst.analyse(history.back());
  history.push_back(Reversi::apply(history.back(), watch(analyst, "From the start")));
  analyst.analyse(history.back());
  watch(analyst, "After that move");
  history.pop_back();
  analyst.analyse(history.back());
  watch(analyst, "With the move taken back");
  std::cout << "Shutting down in mid-search\n";
}
