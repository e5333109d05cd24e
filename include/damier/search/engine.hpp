// The engine: search and solve for any game.
#pragma once

#include <damier/core/checked_game.hpp>
#include <damier/core/evaluator.hpp>
#include <damier/search/detail/child_ranking.hpp>
#include <damier/search/detail/iterative_deepening.hpp>
#include <damier/search/detail/payoffs/engine.hpp>
#include <damier/search/detail/solver/cycle_solver.hpp>
#include <damier/search/limits.hpp>
#include <damier/search/tablebase.hpp>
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
  using HeldGame = G;
  /// Hears of each depth as it completes.
  using Report = std::function<void(const Result<Move>&)>;
  /// The same, for several lines.
  using LinesReport = std::function<void(const std::vector<Result<Move>>&)>;

  /// Allocates the table. Throws `std::bad_alloc` if that is too large.
  explicit Engine(G game, const Options& options = {}, E evaluator = {})
      : game_(std::move(game)),
        evaluator_(std::move(evaluator)),
        options_(detail::validated(options)),
        table_(hooks_of(game_).key ? options_ : Options{.table_megabytes = 0}) {
    detail::require_scores(game_);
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

  /// Like `search`, as if the position had only these moves. Throws `std::invalid_argument` unless
  /// one of them is legal.
  Result<Move> search_among(const Position& position, const std::vector<Move>& moves,
                            const Limits& limits, const Report& report = {}) {
    const std::vector<Move> legal = detail::legal_among(game_, position, moves);
    const LinesReport report_best = [&](const std::vector<Result<Move>>& lines) {
      if (report) report(lines.front());
    };
    return search_lines(position, 1, legal, limits, options_, report_best).front();
  }

  /// Like `search`, for the best `count` moves (or all, if there are fewer), best first.
  std::vector<Result<Move>> best_lines(const Position& position, int count, const Limits& limits,
                                       const LinesReport& report = {}) {
    detail::require_range("the number of lines", count, 1, INT32_MAX);
    return search_lines(position, count, {}, limits, options_, report);
  }

  /// The exact value and a best move. If a limit comes first, the result is not `exact`. Throws
  /// `std::length_error` if it meets a game of over 1000 plies, as one with cycles has; or, under
  /// `draw_by_repetition` and without a limit, if it can neither list the positions nor force a
  /// win.
  Result<Move> solve(const Position& position, const Limits& limits = {}) {
    return solve_moves(position, 1, limits).front();
  }

  /// Like `solve`, but the result's line is the whole of best play. A draw by repetition has no
  /// end, so its line is only the move.
  Result<Move> solve_line(const Position& position, const Limits& limits = {}) {
    return solve_moves(position, 1, limits, Proof::line).front();
  }

  /// Like `solve` but quicker: the score is only +1, 0 or -1, for a win, a draw or a loss.
  Result<Move> solve_weak(const Position& position, const Limits& limits = {}) {
    return solve_moves(position, 1, limits, Proof::sign).front();
  }

  /// Like `solve`, for the best `count` moves (or all, if there are fewer), best first. `report`
  /// hears of each as it is proved. If a limit comes first, the last result is not `exact`.
  std::vector<Result<Move>> solve_moves(const Position& position, int count,
                                        const Limits& limits = {}, Proof proof = Proof::value,
                                        const Report& report = {}) {
    detail::require_range("the number of lines", count, 1, INT32_MAX);
    return solve_lines(position, count, limits, proof, report);
  }

  /// Empties the table, so that the next call repeats what a new engine would do.
  void clear() { table_.clear(); }

  /// For a game with `draw_by_repetition`: the positions before those that it is given from now on.
  /// A change that may spoil what the table knows empties it.
  void set_earlier(EarlierPositions earlier) {
    if (!earlier.gives_same_values(earlier_)) table_.clear();
    earlier_ = std::move(earlier);
  }

  /// Takes the place of `Options::seed`.
  void reseed(std::uint64_t seed) { options_.seed = seed; }

 private:
  // The two ways into the hot loops. They are not inline, so that `extern template` can share them.
  // `search_lines` tries all the moves, if none is given.
  std::vector<Result<Move>> search_lines(const Position& position, int count,
                                         const std::vector<Move>& moves, const Limits& limits,
                                         const Options& options, const LinesReport& report);
  std::vector<Result<Move>> solve_lines(const Position& position, int count, const Limits& limits,
                                        Proof proof, const Report& report);

  template <class Task>
  auto analyse(const Position& position, const Limits& limits, const Options& options, Task task) {
    table_.begin_search();
    const auto run = [&]<class Rules, class Resolved>(const Rules& rules,
                                                      const PositionOf<Rules>& root,
                                                      const Resolved& evaluator) {
      detail::IterativeDeepening<Rules, Resolved> analysis(
          {rules, evaluator, table_, options, earlier_,
           detail::probe_for<G, Rules>(options, position, earlier_)},
          root, limits);
      return task(analysis);
    };
    return detail::with_fastest(game_, position, evaluator_, run);
  }

  G game_;
  E evaluator_;
  Options options_;
  detail::Table table_;
  EarlierPositions earlier_;
};

template <CheckedGame G, Evaluator<G> E>
std::vector<Result<MoveOf<G>>> Engine<G, E>::search_lines(const Position& position, int count,
                                                          const std::vector<Move>& moves,
                                                          const Limits& limits,
                                                          const Options& options,
                                                          const LinesReport& report) {
  if (auto known = detail::known_lines(game_, options, position, count, moves, earlier_);
      !known.empty()) {
    if (report) report(known);
    return known;
  }
  return analyse(position, limits, options, [&](auto& analysis) {
    analysis.keep_to(moves);
    return analysis.search(count, report);
  });
}

template <CheckedGame G, Evaluator<G> E>
std::vector<Result<MoveOf<G>>> Engine<G, E>::solve_lines(const Position& position, int count,
                                                         const Limits& limits, Proof proof,
                                                         const Report& report) {
  if (auto known = detail::known_lines(game_, options_, position, count, {}, earlier_, proof);
      !known.empty()) {
    if (report) std::ranges::for_each(known, report);
    return known;
  }
  // The prover knows no repetition. Only an `AnyGame` has the hook without the rule.
  if constexpr (HasRepetition<G>) {
    if (hooks_of(game_).repetitions > 0) {
      Options in_full = options_;
      in_full.pruning = Pruning::safe;
      const auto search = [&](const Position& any, const Limits& left,
                              const EarlierPositions& earlier) {
        set_earlier(earlier);
        return search_lines(any, 1, {}, left, in_full, {}).front();
      };
      const EarlierPositions before = earlier_;
      try {
        auto solved = detail::CycleSolver<G>(game_, options_, before, search)
                          .solve(position, count, limits, proof, report);
        set_earlier(before);
        return solved;
      } catch (...) {
        set_earlier(before);
        throw;
      }
    }
  }
  if constexpr (!HasRepetition<G> || std::same_as<G, AnyGame>)
    return analyse(position, limits, options_,
                   [&](auto& analysis) { return analysis.solve(count, proof, report); });
  return {};
}

/// With chance or seats it has the same members, and each result has `payoffs`. It searches by
/// Star1 and Star2 between two players, and by max-n between seats. It solves by a `ValueTable`.
template <CheckedGame G, Evaluator<G> E>
  requires HasPayoffs<G>
class Engine<G, E> : public detail::PayoffEngine<G, E> {
 public:
  using detail::PayoffEngine<G, E>::PayoffEngine;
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

/// `Engine::solve_line` with a new engine.
template <CheckedGame G>
Result<MoveOf<G>> solve_line(const G& game, const PositionOf<G>& position,
                             const Limits& limits = {}, const Options& options = {}) {
  return Engine<G>(game, options).solve_line(position, limits);
}

/// `Engine::solve_weak` with a new engine.
template <CheckedGame G>
Result<MoveOf<G>> solve_weak(const G& game, const PositionOf<G>& position,
                             const Limits& limits = {}, const Options& options = {}) {
  return Engine<G>(game, options).solve_weak(position, limits);
}

}  // namespace damier
