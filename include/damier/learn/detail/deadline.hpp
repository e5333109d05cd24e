// Joins a time and a stop token into one token, which every search and match can be given.
#pragma once

#include <damier/search/detail/budget.hpp>
#include <damier/search/detail/threads.hpp>
#include <stdexcept>

namespace damier::detail::learn {

class Deadline {
 public:
  Deadline(std::optional<Seconds> time, const StopToken& stop)
      : token_(time ? source_.get_token() : stop) {
    if (!time) return;
    watcher_ = try_to_start([this, time, stop] {
      while (!source_.stop_requested() && !stop.stop_requested() && elapsed() < *time)
        std::this_thread::sleep_for(std::chrono::milliseconds(2));
      source_.request_stop();
    });
    if (!watcher_.joinable())
      throw std::runtime_error("training for a time needs a thread to watch the clock");
  }
  Deadline(const Deadline&) = delete;
  Deadline& operator=(const Deadline&) = delete;
  ~Deadline() {
    source_.request_stop();
    if (watcher_.joinable()) watcher_.join();
  }

  const StopToken& token() const { return token_; }
  Seconds elapsed() const { return stopwatch_.elapsed(); }

 private:
  Stopwatch stopwatch_;
  StopSource source_ = new_stop_source();
  StopToken token_;
  std::thread watcher_;
};

}  // namespace damier::detail::learn
