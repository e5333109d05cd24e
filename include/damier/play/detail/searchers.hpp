// A computer's searches. They stay in one place, so that one can go on in the background.
#pragma once

#include <algorithm>
#include <damier/core/detail/scoring.hpp>
#include <damier/search/any_engine.hpp>
#include <damier/search/detail/budget.hpp>
#include <damier/search/detail/threads.hpp>
#include <damier/search/detail/tree_size.hpp>
#include <optional>

namespace damier::detail {

template <class T>
void cap(std::optional<T>& limit, T most) {
  limit = std::min(limit.value_or(most), most);
}

class Searchers {
 public:
  using Report = std::function<void(const AnyResult&)>;

  std::unique_ptr<AnyEngine> engine;
  std::unique_ptr<AnySearch> mcts;

  explicit Searchers(AnyGame game) : game_(std::move(game)) {}
  Searchers(const Searchers&) = delete;
  Searchers& operator=(const Searchers&) = delete;
  ~Searchers() { stop_pondering(); }

  template <class Task>
  void for_each(Task task) {
    stop_pondering();
    if (engine) task(*engine);
    if (mcts) task(*mcts);
  }

  AnyResult search(const AnyPosition& position, const Limits& limits, const Report& report) {
    if (engine && mcts) return prove_or_simulate(position, limits, report);
    return engine ? engine->search(position, limits, report)
                  : mcts->search(position, limits, report);
  }

  void ponder(const AnyPosition& position) {
    stop_pondering();
    if (!engine && !mcts) return;
    stop_ = new_stop_source();
    ponderer_ = try_to_start([this, position] {
      try {
        const Limits limits{.stop = stop_.get_token()};
        mcts ? mcts->search(position, limits) : engine->search(position, limits);
      } catch (...) {  // NOLINT(bugprone-empty-catch): the next search will meet the same fault.
      }
    });
  }

  void stop_pondering() {
    if (!ponderer_.joinable()) return;
    stop_.request_stop();
    ponderer_.join();
  }

 private:
  // MCTS can miss the one winning line, so alpha-beta first gets a share: half, if a proof is
  // likely.
  AnyResult prove_or_simulate(const AnyPosition& position, Limits limits, const Report& report) {
    const Stopwatch stopwatch;
    const unsigned parts = tree_size_exponent(game_, position, 3) < 18 ? 2 : 8;
    Limits share = limits;
    if (share.time) *share.time /= parts;
    if (share.soft_time) *share.soft_time /= parts;
    // A search without any limit is for an analysis, which must get to its simulations.
    if (!limits.time && !limits.nodes && parts > 2) share.nodes = 1'000'000;
    AnyResult proof = engine->search(position, share);
    if (proof.exact || (proof.score > 0 && is_distance(game_, proof.score))) {
      if (report) report(proof);
      return proof;
    }
    if (limits.time) *limits.time -= stopwatch.elapsed();
    if (limits.soft_time) *limits.soft_time -= stopwatch.elapsed();
    if (limits.depth && !limits.time)
      cap(limits.nodes, 1000 * static_cast<std::uint64_t>(*limits.depth));
    AnyResult result = mcts->search(position, limits, report);
    result.time = stopwatch.elapsed();
    return result;
  }

  AnyGame game_;
  StopSource stop_ = new_stop_source();
  std::thread ponderer_;
};

}  // namespace damier::detail
