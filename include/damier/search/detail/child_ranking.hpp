// Ranks moves the plain way, for a search that gives only one: by the result of each child.
#pragma once

#include <damier/core/detail/scoring.hpp>
#include <damier/search/detail/budget.hpp>
#include <damier/search/detail/context.hpp>
#include <damier/search/detail/payoffs/results.hpp>
#include <stdexcept>
#include <vector>

namespace damier::detail {

// The legal ones, each once. Throws `std::invalid_argument` if that is none.
template <class G>
std::vector<MoveOf<G>> legal_among(const G& game, const PositionOf<G>& position,
                                   const std::vector<MoveOf<G>>& moves) {
  std::vector<MoveOf<G>> legal;
  if (!game.outcome(position)) legal = to_vector<G>(game.legal_moves(position));
  std::erase_if(legal, [&](const MoveOf<G>& move) { return !contains(moves, move); });
  if (legal.empty()) throw std::invalid_argument("none of the moves to search is legal");
  return legal;
}

// The best `count` moves of a game that is not over. `judge(child, limits)` gives a `Result`.
template <class G, class Judge>
std::vector<Result<MoveOf<G>>> rank_by_children(const G& game, const PositionOf<G>& position,
                                                int count, const Limits& limits, Judge judge) {
  Budget budget(limits);
  std::vector<Result<MoveOf<G>>> ranked;
  for (MoveOf<G> move : game.legal_moves(position)) {
    const PositionOf<G> child = game.apply(position, move);
    Result<MoveOf<G>>& result = ranked.emplace_back(judge(child, budget.remainder()));
    budget.spend(result.nodes);
    result.move = move;
    result.line.insert(result.line.begin(), move);
    if (hooks_of(game).payoffs()) {
      take_view(result, seat_to_move(game, position));
    } else {
      result.score = Ply(game, position, child).for_parent(result.score);
    }
  }
  if (hooks_of(game).payoffs()) {
    sort_by_value(ranked, [](const Result<MoveOf<G>>& result) { return result.value; });
  } else {
    sort_best_first(ranked, [](const Result<MoveOf<G>>& result) { return result.score; });
  }
  ranked.resize(std::min(ranked.size(), static_cast<std::size_t>(count)));
  for (Result<MoveOf<G>>& result : ranked) {
    result.nodes = budget.nodes();
    result.time = budget.elapsed();
  }
  return ranked;
}

}  // namespace damier::detail
