// Plain minimax: the reference against which every faster search is tested.
#pragma once

#include <algorithm>
#include <damier/core/checked_game.hpp>
#include <damier/core/detail/scoring.hpp>
#include <damier/core/evaluator.hpp>

namespace damier {

/// Visits every position within `depth` plies, and returns the best score for the side to move.
/// Each side maximises its own score, so one function serves both.
template <CheckedGame G, Evaluator<G> E = DefaultEvaluator>
Score minimax(const G& game, const PositionOf<G>& position, int depth, const E& evaluator = {}) {
  detail::require_scores(game);
  if (const auto outcome = game.outcome(position)) return detail::final_score(game, *outcome);
  if (depth <= 0) {
    const auto guess = detail::resolve_evaluator(game, evaluator)(position);
    return detail::clamp_evaluation(game, static_cast<Score>(guess));
  }
  Score best = -infinite_score;
  for (MoveOf<G> move : game.legal_moves(position)) {
    const PositionOf<G> child = game.apply(position, move);
    const Score score = minimax(game, child, depth - 1, evaluator);
    best = std::max(best, detail::Ply(game, position, child).for_parent(score));
  }
  return best;
}

}  // namespace damier
