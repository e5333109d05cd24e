// What the rules alone can tell of a position's value, within a budget.
#pragma once

#include <algorithm>
#include <damier/core/detail/scoring.hpp>

namespace damier::detail {

// Minimax over ranges: a position at the horizon may have any value.
template <class G>
class BruteForce {
 public:
  BruteForce(const G& game, int nodes) : game_(game), budget_(nodes) {}

  // A range that holds the value, if the side to move may only play `moves`.
  template <class Moves>
  Bounds value(const PositionOf<G>& position, const Moves& moves) {
    nodes_left_ = budget_;
    Bounds known;
    for (int depth = 1; depth < 64 && known.lower < known.upper; ++depth) {
      const Bounds found = best_of(position, moves, depth);
      if (nodes_left_ < 0) break;
      known = found;
    }
    return known;
  }

 private:
  template <class Moves>
  Bounds best_of(const PositionOf<G>& position, const Moves& moves, int depth) {
    Bounds best{-infinite_score, -infinite_score};
    for (MoveOf<G> move : moves) {
      if (--nodes_left_ < 0) return {};
      const PositionOf<G> child = game_.apply(position, move);
      const Bounds range = Ply(game_, position, child).for_parent(search(child, depth - 1));
      best = {std::max(best.lower, range.lower), std::max(best.upper, range.upper)};
    }
    return best;
  }

  Bounds search(const PositionOf<G>& position, int depth) {
    if (const auto outcome = game_.outcome(position))
      return {final_score(game_, *outcome), final_score(game_, *outcome)};
    if (depth == 0) return has_margin(game_) ? Bounds{} : Bounds{loss_in(1), win_in(1)};
    return best_of(position, game_.legal_moves(position), depth);
  }

  const G& game_;
  int budget_;
  int nodes_left_ = 0;
};

}  // namespace damier::detail
