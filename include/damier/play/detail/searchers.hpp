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

// A small game with chance or seats, solved once for all the computers that play it.
struct WholeGame {
  bool tried = false;
  std::unique_ptr<const AnyValues> values{};
};

class Searchers {
 public:
  using Report = std::function<void(const AnyResult&)>;

  std::unique_ptr<AnyEngine> engine;
  std::unique_ptr<AnySearch> mcts;
  // With chance or seats: the exact values that it finds on the clock, and any found before.
  std::unique_ptr<AnyValues> values;
  const AnyValues* whole = nullptr;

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

  void clear() {
    for_each([](auto& searcher) { searcher.clear(); });
    if (values) values->clear();
    was_too_large_ = false;
  }

  // The best moves by their exact values, if those can be had within a share of the limits, which
  // is then taken off them. What one try has solved helps the next, and the game's end draws
  // nearer.
  std::vector<AnyResult> solve_if_small(const AnyPosition& position, int count, Limits& limits) {
    std::vector<AnyResult> lines;
    if (whole != nullptr) lines = whole->look_up(position, count);
    if (!values || !lines.empty()) return lines;
    const Stopwatch stopwatch;
    // Rollouts gain less from more time than a search with an evaluation does.
    const unsigned first_try = mcts ? 6 : 4;
    const unsigned eighths = was_too_large_ ? 1 : first_try;
    Limits share{.stop = limits.stop};
    if (limits.time)
      share.time = std::min(*limits.time, limits.soft_time.value_or(*limits.time)) / 8 * eighths;
    if (limits.nodes) share.nodes = *limits.nodes / 8 * eighths;
    if (limits.depth && !limits.time)
      cap(share.nodes, 1000 * static_cast<std::uint64_t>(*limits.depth));
    if (!share.is_bounded()) share.nodes = 20'000'000;
    try {
      lines = values->solve(position, count, share);
    } catch (const std::length_error&) {
      lines.clear();
    }
    was_too_large_ = lines.empty();
    if (limits.time) *limits.time -= stopwatch.elapsed();
    if (limits.soft_time) *limits.soft_time -= stopwatch.elapsed();
    return lines;
  }

  AnyResult search(const AnyPosition& position, const Limits& limits, const Report& report) {
    if (engine && mcts) return prove_or_simulate(position, limits, report);
    return engine ? engine->search(position, limits, report)
                  : mcts->search(position, limits, report);
  }

  void ponder(const AnyPosition& position) {
    stop_pondering();
    if (!engine && (!mcts || game_.hooks().payoffs())) return;  // That tree is not kept.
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
  bool was_too_large_ = false;
  StopSource stop_ = new_stop_source();
  std::thread ponderer_;
};

}  // namespace damier::detail
