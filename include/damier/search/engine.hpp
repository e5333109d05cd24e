// The engine: search and solve for any game.
#pragma once

#include <damier/core/checked_game.hpp>
#include <damier/core/evaluator.hpp>
#include <damier/search/detail/child_ranking.hpp>
#include <damier/search/detail/iterative_deepening.hpp>
#include <damier/search/detail/solver/cycles.hpp>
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
    if constexpr (HasRepetition<G>) {
      if (hooks_of(game_).repetitions > 0)
        return solve_lines_repeating(position, count, limits, proof, report);
    }
    return analyse(position, limits, options_,
                   [&](auto& analysis) { return analysis.solve(count, proof, report); });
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
  std::vector<Result<Move>> solve_lines_repeating(const Position& position, int count,
                                                  const Limits& limits, Proof proof,
                                                  const Report& report) {
    std::vector<Result<Move>> solved =
        count == 1 || earlier_.outcome(game_, position)
            ? std::vector{solve_repeating(position, limits, proof == Proof::line)}
            : solve_children(position, count, limits, proof == Proof::line);
    if (!std::ranges::all_of(solved, &Result<Move>::exact)) {
      solved.resize(1);
      solved.front().exact = false;
    }
    for (Result<Move>& result : solved) {
      if (proof == Proof::sign) result.score = result.exact ? detail::sign(result.score) : 0;
      if (report && result.exact) report(result);
    }
    return solved;
  }

  // To its children, the position itself is an earlier one.
  std::vector<Result<Move>> solve_children(const Position& position, int count,
                                           const Limits& limits, bool whole_line) {
    const EarlierPositions before = earlier_;
    EarlierPositions after = before;
    after.add(game_, position);
    set_earlier(after);
    try {
      auto solved = detail::rank_by_children(game_, position, INT32_MAX, limits,
                                             [&](const Position& child, const Limits& left) {
                                               return solve_repeating(child, left, whole_line);
                                             });
      set_earlier(before);
      // A move that is not proved may belong anywhere in the ranking.
      if (std::ranges::all_of(solved, &Result<Move>::exact))
        solved.resize(std::min(solved.size(), static_cast<std::size_t>(count)));
      return solved;
    } catch (...) {
      set_earlier(before);
      throw;
    }
  }

  Result<Move> solve_repeating(const Position& position, const Limits& limits, bool whole_line) {
    if (earlier_.draws(game_, position)) return {.score = draw, .exact = true};
    const detail::Stopwatch stopwatch;
    Result<Move> result = solve_with_cycles(position, limits);
    if (whole_line && result.exact && result.score != draw) complete_line(position, result);
    result.time = stopwatch.elapsed();
    return result;
  }

  // A short search, then retrograde analysis, then a long search. Each search may suggest a draw.
  Result<Move> solve_with_cycles(const Position& position, Limits limits) {
    const bool limited = limits.nodes || limits.time;
    const detail::Stopwatch stopwatch;
    const auto left = [&](std::uint64_t most_nodes) {
      return Limits{
          .nodes = std::min(limits.nodes.value_or(most_nodes), most_nodes),
          .time = limits.time ? std::optional(*limits.time - stopwatch.elapsed()) : std::nullopt,
          .stop = limits.stop};
    };
    Result<Move> result = search_in_full(position, left(50'000));
    prove_any_draw(position, left(1'000'000), result);
    if (result.exact) return result;
    if (auto solved =
            detail::solve_backwards(game_, position, earlier_, left(UINT64_MAX), options_))
      return *solved;
    result = search_in_full(position, left(limited ? UINT64_MAX : 20'000'000));
    if (!limited) prove_any_draw(position, left(20'000'000), result);
    if (result.exact || limited || limits.stop.stop_requested()) return result;
    throw std::length_error(
        "the game has cycles, so a draw is only proved by listing every position, which " +
        std::string(detail::has_margin(game_)
                        ? "cannot be done with margins"
                        : "would pass the limit of " +
                              std::to_string(detail::most_reachable(options_))) +
        "; neither side can force a win within " + std::to_string(result.depth) + " plies");
  }

  // `limits` has a number of nodes, which many short searches share.
  void prove_any_draw(const Position& position, const Limits& limits, Result<Move>& result) {
    if (result.exact || result.score != draw) return;
    const detail::Stopwatch stopwatch;
    const std::uint64_t share = limits.nodes.value_or(0) / 50;
    std::uint64_t spent = 0;
    const auto search_one = [&](const Position& any) -> std::optional<Result<Move>> {
      if (detail::identity_of(game_, any) == detail::identity_of(game_, position)) return result;
      if (spent + share > limits.nodes || limits.stop.stop_requested() ||
          (limits.time && stopwatch.elapsed() >= *limits.time))
        return std::nullopt;
      Result<Move> found = search_in_full(any, {.nodes = share, .stop = limits.stop});
      spent += found.nodes + 1;
      return found;
    };
    const auto holds = [&](Player side) {
      return detail::holds_draw(game_, position, earlier_, side, search_one);
    };
    result.exact = holds(Player::first) && holds(Player::second);
    result.nodes += spent;
    if (result.exact) result.line.resize(1);
  }

  Result<Move> search_in_full(const Position& position, const Limits& limits) {
    Options options = options_;
    options.pruning = Pruning::safe;
    return search_lines(position, 1, {}, limits, options, {}).front();
  }

  // Among all the moves, if none is given.
  std::vector<Result<Move>> search_lines(const Position& position, int count,
                                         const std::vector<Move>& moves, const Limits& limits,
                                         const Options& options, const LinesReport& report) {
    return analyse(position, limits, options, [&](auto& analysis) {
      analysis.keep_to(moves);
      return analysis.search(count, report);
    });
  }

  // The table can cut a search's line short.
  void complete_line(Position position, Result<Move>& result) {
    for (std::size_t ply = 0; !game_.outcome(position); ++ply) {
      if (ply == result.line.size())
        result.line.push_back(search_in_full(position, {}).line.front());
      position = game_.apply(position, result.line[ply]);
    }
  }

  template <class Task>
  auto analyse(const Position& position, const Limits& limits, const Options& options, Task task) {
    table_.begin_search();
    const auto run = [&]<class Rules, class Resolved>(const Rules& rules,
                                                      const PositionOf<Rules>& root,
                                                      const Resolved& evaluator) {
      detail::IterativeDeepening<Rules, Resolved> analysis(
          {rules, evaluator, table_, options, earlier_}, root, limits);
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
