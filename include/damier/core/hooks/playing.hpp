// The hooks that make play stronger. None of them changes a proved value.
#pragma once

#include <concepts>
#include <damier/core/detail/inheritance.hpp>
#include <damier/core/game.hpp>
#include <damier/core/random.hpp>

namespace damier {

/// `SomeEvaluator evaluator()`: a faster form of `evaluate`, with the same values.
/// See evaluator.hpp.
template <class G>
concept HasEvaluator = !DAMIER_DETAIL_STALE(evaluator, detail::KeepsEvaluation) &&
                       requires(const G game) { game.evaluator(); };

/// `plausible_moves(Position)`: some of the legal moves, at least one, chosen by rule of thumb.
/// Used only under `Pruning::selective`, so never in a proof.
template <class G>
concept HasPlausibleMoves = !DAMIER_DETAIL_STALE(plausible_moves, detail::KeepsRules) &&
                            requires(const G game, const PositionOf<G> position) {
                              { game.plausible_moves(position) } -> detail::RangeOf<MoveOf<G>>;
                            };

/// `Move random_move(Position, Random&)`: a legal move for a rollout of `mcts`.
/// Without it, one of `legal_moves` is drawn.
template <class G>
concept HasRandomMove = !DAMIER_DETAIL_STALE(random_move, detail::KeepsRules) &&
                        requires(const G game, const PositionOf<G> position, Random random) {
                          { game.random_move(position, random) } -> std::same_as<MoveOf<G>>;
                        };

}  // namespace damier
