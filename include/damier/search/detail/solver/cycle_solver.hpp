// Solves a game with repetition, by searches and by the two proofs of a draw in cycles.hpp.
#pragma once

#include <damier/search/detail/child_ranking.hpp>
#include <damier/search/detail/solver/cycles.hpp>

namespace damier::detail {

template <class G>
class CycleSolver {
 public:
  using Position = PositionOf<G>;
  using Move = MoveOf<G>;
  // A search without forward pruning, after these earlier positions.
  using Search =
      std::function<Result<Move>(const Position&, const Limits&, const EarlierPositions&)>;

  CycleSolver(const G& game, const Options& options, EarlierPositions earlier, Search search)
      : game_(game), options_(options), earlier_(std::move(earlier)), search_(std::move(search)) {}

  std::vector<Result<Move>> solve(const Position& position, int count, const Limits& limits,
                                  Proof proof,
                                  const std::function<void(const Result<Move>&)>& report) {
    std::vector<Result<Move>> solved =
        count == 1 || earlier_.outcome(game_, position)
            ? std::vector{solve_repeating(position, limits, proof == Proof::line)}
            : solve_children(position, count, limits, proof == Proof::line);
    if (!std::ranges::all_of(solved, &Result<Move>::exact)) {
      solved.resize(1);
      solved.front().exact = false;
    }
    for (Result<Move>& result : solved) {
      if (proof == Proof::sign) result.score = result.exact ? sign(result.score) : 0;
      if (report && result.exact) report(result);
    }
    return solved;
  }

 private:
  // To its children, the position itself is an earlier one.
  std::vector<Result<Move>> solve_children(const Position& position, int count,
                                           const Limits& limits, bool whole_line) {
    earlier_.add(game_, position);
    auto solved = rank_by_children(game_, position, INT32_MAX, limits,
                                   [&](const Position& child, const Limits& left) {
                                     return solve_repeating(child, left, whole_line);
                                   });
    // A move that is not proved may belong anywhere in the ranking.
    if (std::ranges::all_of(solved, &Result<Move>::exact))
      solved.resize(std::min(solved.size(), static_cast<std::size_t>(count)));
    return solved;
  }

  Result<Move> solve_repeating(const Position& position, const Limits& limits, bool whole_line) {
    if (earlier_.draws(game_, position)) return {.score = draw, .exact = true};
    const Stopwatch stopwatch;
    Result<Move> result = solve_with_cycles(position, limits);
    if (whole_line && result.exact && result.score != draw) complete_line(position, result);
    result.time = stopwatch.elapsed();
    return result;
  }

  // A short search, then retrograde analysis, then a long search. Each search may suggest a draw.
  Result<Move> solve_with_cycles(const Position& position, Limits limits) {
    const bool limited = limits.nodes || limits.time;
    const Stopwatch stopwatch;
    const auto left = [&](std::uint64_t most_nodes) {
      return Limits{
          .nodes = std::min(limits.nodes.value_or(most_nodes), most_nodes),
          .time = limits.time ? std::optional(*limits.time - stopwatch.elapsed()) : std::nullopt,
          .stop = limits.stop};
    };
    Result<Move> result = search_in_full(position, left(50'000));
    prove_any_draw(position, left(1'000'000), result);
    if (result.exact) return result;
    if (auto solved = solve_backwards(game_, position, earlier_, left(UINT64_MAX), options_))
      return *solved;
    // Without a limit it gives up in the end, and sooner with a table too small for a long search.
    const auto patience = 1'000'000 * std::clamp<std::uint64_t>(options_.table_megabytes, 1, 20);
    result = search_in_full(position, left(limited ? UINT64_MAX : patience));
    if (!limited) prove_any_draw(position, left(patience), result);
    if (result.exact || limited || limits.stop.stop_requested()) return result;
    throw std::length_error(
        "the game has cycles, so a draw is only proved by listing every position, which would pass "
        "the limit of " +
        std::to_string(most_reachable(options_)) + "; neither side can force a win within " +
        std::to_string(result.depth) + " plies");
  }

  // `limits` has a number of nodes, which many short searches share.
  void prove_any_draw(const Position& position, const Limits& limits, Result<Move>& result) {
    if (result.exact || result.score != draw) return;
    const Stopwatch stopwatch;
    const std::uint64_t share = limits.nodes.value_or(0) / 50;
    std::uint64_t spent = 0;
    const auto search_one = [&](const Position& any) -> std::optional<Result<Move>> {
      if (identity_of(game_, any) == identity_of(game_, position)) return result;
      if (spent + share > limits.nodes || limits.stop.stop_requested() ||
          (limits.time && stopwatch.elapsed() >= *limits.time))
        return std::nullopt;
      Result<Move> found = search_in_full(any, {.nodes = share, .stop = limits.stop});
      spent += found.nodes + 1;
      return found;
    };
    const auto holds = [&](Player side) {
      return holds_draw(game_, position, earlier_, side, search_one);
    };
    result.exact = holds(Player::first) && holds(Player::second);
    result.nodes += spent;
    if (result.exact) result.line.resize(1);
  }

  Result<Move> search_in_full(const Position& position, const Limits& limits) {
    return search_(position, limits, earlier_);
  }

  // The table can cut a search's line short.
  void complete_line(Position position, Result<Move>& result) {
    for (std::size_t ply = 0; !game_.outcome(position); ++ply) {
      if (ply == result.line.size())
        result.line.push_back(search_in_full(position, {}).line.front());
      position = game_.apply(position, result.line[ply]);
    }
  }

  const G& game_;
  const Options& options_;
  EarlierPositions earlier_;
  Search search_;
};

}  // namespace damier::detail
