// The engine: search and solve for any game.
#pragma once

#include <damier/core/checked_game.hpp>
#include <damier/core/evaluator.hpp>
#include <damier/search/detail/iterative_deepening.hpp>
#include <damier/search/limits.hpp>
#include <functional>
#include <utility>
#include <vector>

namespace damier {

/// Owns a game's rules, an evaluator, and a table that lasts from one call to the next.
///
/// One call may run at a time. Reports come on the calling thread, and an exception on any thread
/// is thrown again there. A limit or option out of range throws `std::invalid_argument`.
template <CheckedGame G, Evaluator<G> E = DefaultEvaluator>
class Engine {
 public:
  using Position = PositionOf<G>;
  using Move = MoveOf<G>;
  /// Hears of each depth as it completes.
  using Report = std::function<void(const Result<Move>&)>;
  /// The same, for several lines.
  using LinesReport = std::function<void(const std::vector<Result<Move>>&)>;

  /// Allocates the table. Throws `std::bad_alloc` if that is too large.
  explicit Engine(G game, const Options& options = {}, E evaluator = {})
      : game_(std::move(game)),
        evaluator_(std::move(evaluator)),
        options_(detail::validated(options)),
        table_(HasKey<G> ? options_ : Options{.table_megabytes = 0}) {
    detail::require_margin_in_range(game_);
  }

  /// The rules.
  const G& game() const { return game_; }

  /// Searches ever deeper until a limit is reached or the value is proved.
  Result<Move> search(const Position& position, const Limits& limits, const Report& report = {}) {
    const auto report_best = [&](const std::vector<Result<Move>>& lines) {
      if (report) report(lines.front());
    };
    return best_lines(position, 1, limits, report_best).front();
  }

  /// Like `search`, for the best `count` moves (or all, if there are fewer), best first.
  std::vector<Result<Move>> best_lines(const Position& position, int count, const Limits& limits,
                                       const LinesReport& report = {}) {
    detail::require_range("the number of lines", count, 1, INT32_MAX);
    return analyse(position, limits,
                   [&](auto& analysis) { return analysis.search(count, report); });
  }

  /// The exact value and a best move. If a limit comes first, the result is not `exact`.
  /// Throws `std::length_error` if it meets a game of over 1000 plies, as one with cycles has.
  Result<Move> solve(const Position& position, const Limits& limits = {}) {
    return analyse(position, limits, [](auto& analysis) { return analysis.solve(); });
  }

  /// Like `solve` but quicker: the score is only +1, 0 or -1, for a win, a draw or a loss.
  Result<Move> solve_weak(const Position& position, const Limits& limits = {}) {
    return analyse(position, limits, [](auto& analysis) { return analysis.solve_weak(); });
  }

  /// Empties the table, so that the next call repeats what a new engine would do.
  void clear() { table_.clear(); }

  /// Takes the place of `Options::seed`.
  void reseed(std::uint64_t seed) { options_.seed = seed; }

 private:
  template <class Task>
  auto analyse(const Position& position, const Limits& limits, Task task) {
    table_.begin_search();
    const auto run = [&]<class Rules, class Resolved>(const Rules& rules,
                                                      const PositionOf<Rules>& root,
                                                      const Resolved& evaluator) {
      detail::IterativeDeepening<Rules, Resolved> analysis({rules, evaluator, table_, options_},
                                                           root, limits);
      return task(analysis);
    };
    return detail::with_fastest(game_, position, evaluator_, run);
  }

  G game_;
  E evaluator_;
  Options options_;
  detail::Table table_;
};

/// `Engine::search` with a new engine.
template <CheckedGame G, Evaluator<G> E = DefaultEvaluator>
Result<MoveOf<G>> search(const G& game, const PositionOf<G>& position, const Limits& limits,
                         const Options& options = {}, E evaluator = {}) {
  return Engine<G, E>(game, options, std::move(evaluator)).search(position, limits);
}

/// `Engine::solve` with a new engine.
template <CheckedGame G>
Result<MoveOf<G>> solve(const G& game, const PositionOf<G>& position, const Limits& limits = {},
                        const Options& options = {}) {
  return Engine<G>(game, options).solve(position, limits);
}

/// `Engine::solve_weak` with a new engine.
template <CheckedGame G>
Result<MoveOf<G>> solve_weak(const G& game, const PositionOf<G>& position,
                             const Limits& limits = {}, const Options& options = {}) {
  return Engine<G>(game, options).solve_weak(position, limits);
}

}  // namespace damier
