// Plays numbered lots on several threads, and hands them over in their order. So the results do not
// depend on the threads, and short games are not favoured.
#pragma once

#include <condition_variable>
#include <damier/balance/detail/estimates.hpp>
#include <damier/balance/detail/game_table.hpp>
#include <damier/search/detail/threads.hpp>
#include <map>
#include <mutex>

namespace damier::detail::balancing {

// The first lot is always played. Any other is, while its likely cost still fits.
struct Quota {
  std::size_t lots;
  double cost = unbounded;
  double likely_cost = 0;
  bool by_work = false;  // Else a cost is one thread's seconds.

  double cost_of(const Lot& lot) const { return by_work ? lot.work : lot.time.count(); }
  bool allows(std::size_t number, double spent) const {
    return number < lots && (number == 0 || spent + likely_cost <= cost);
  }
};

class InOrder {
 public:
  using Player = std::function<Lot(std::size_t number)>;
  // Also hears the fraction of the quota that is used up.
  using Taker = std::function<void(const Lot&, double)>;

  InOrder(Quota quota, StopToken stop, Taker take)
      : quota_(quota), stop_(std::move(stop)), take_(std::move(take)) {}

  // Each thread makes its own player. Returns the cost of the lots that were taken.
  double run(int threads, const std::function<Player()>& make_player) {
    threads = static_cast<int>(
        std::clamp<std::size_t>(quota_.lots, 1, static_cast<std::size_t>(threads)));
    most_waiting_ = 64 * static_cast<std::size_t>(threads);
    run_in_parallel(threads, [&](int) { work(make_player()); }, [&] { call_off(); });
    for (const auto& [number, lot] : waiting_) hand_over(lot);
    return taken_cost_;
  }

 private:
  void work(const Player& play) {
    for (std::unique_lock lock(mutex_);;) {
      has_room_.wait(lock, [&] { return called_off_ || next_ < taken_ + most_waiting_; });
      if (called_off_ || !quota_.allows(next_, played_cost_)) return;
      const std::size_t number = next_++;
      lock.unlock();
      const Stopwatch stopwatch;
      Lot lot = play(number);
      lot.time = stopwatch.elapsed();
      if (stop_.stop_requested()) {
        call_off();
        return;
      }
      lock.lock();
      played_cost_ += quota_.cost_of(lot);
      waiting_.emplace(number, std::move(lot));
      while (auto first = waiting_.extract(taken_)) hand_over(first.mapped());
      has_room_.notify_all();
    }
  }

  // By work, a lot that only some runs would have begun is dropped.
  void hand_over(const Lot& lot) {
    if (!quota_.allows(taken_++, quota_.by_work ? taken_cost_ : -unbounded)) return;
    taken_cost_ += quota_.cost_of(lot);
    take_(lot, std::max(static_cast<double>(taken_) / static_cast<double>(quota_.lots),
                        std::min(taken_cost_ / quota_.cost, 1.0)));
  }

  void call_off() {
    const std::scoped_lock lock(mutex_);
    called_off_ = true;
    has_room_.notify_all();
  }

  Quota quota_;
  StopToken stop_;
  Taker take_;
  std::mutex mutex_;
  std::condition_variable has_room_;
  std::map<std::size_t, Lot> waiting_;
  std::size_t most_waiting_ = 0;
  std::size_t next_ = 0;
  std::size_t taken_ = 0;
  double played_cost_ = 0;
  double taken_cost_ = 0;
  bool called_off_ = false;
};

}  // namespace damier::detail::balancing
