// The hooks that make play stronger. None of them changes a proved value.
#pragma once

#include <concepts>
#include <damier/core/detail/inheritance.hpp>
#include <damier/core/game.hpp>
#include <damier/core/random.hpp>

namespace damier {

/// `noisy_moves(Position)`: some of the legal moves, perhaps none, after which an evaluation jumps:
/// captures, promotions. A quiescence search plays them out before it trusts an evaluation, unless
/// under `Pruning::minimax`. If every legal move is noisy, one must be played.
template <class G>
concept HasNoisyMoves = !DAMIER_DETAIL_STALE(noisy_moves, detail::KeepsRules) &&
                        requires(const G game, const PositionOf<G> position) {
                          { game.noisy_moves(position) } -> detail::RangeOf<MoveOf<G>>;
                        };

/// What `Pruning::selective` does. Each can be turned off:
/// `static constexpr Techniques techniques{.futility = false};`.
struct Techniques {
  bool reductions = true;        ///< Late moves are searched less deeply, unless they surprise.
  bool futility = true;          ///< Near the horizon, a large lead is taken to hold.
  bool move_counts = true;       ///< Near the horizon, the last moves are skipped.
  bool aspiration = true;        ///< Each depth may start from a window around the last score.
  bool evaluation_order = true;  ///< Moves that raise the evaluation come first.
  bool extensions = true;        ///< Under an evaluator's `Margins`, an only move costs no depth.
};

/// `static constexpr Techniques techniques`: see `Techniques`.
template <class G>
concept HasTechniques = std::same_as<decltype(G::techniques), const Techniques>;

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

/// `float prior(Position, Move)`: how promising a move is, as any positive weight. `mcts` tries the
/// heavier moves more. An evaluator may have it in the game's place.
template <class T, class G = T>
concept HasPrior = requires(const T owner, const PositionOf<G> position, const MoveOf<G> move) {
  { owner.prior(position, move) } -> std::floating_point;
};

/// `Move random_move(Position, Random&)`: a legal move for a rollout of `mcts`.
/// Without it, one of `legal_moves` is drawn.
template <class G>
concept HasRandomMove = !DAMIER_DETAIL_STALE(random_move, detail::KeepsRules) &&
                        requires(const G game, const PositionOf<G> position, Random random) {
                          { game.random_move(position, random) } -> std::same_as<MoveOf<G>>;
                        };

}  // namespace damier
