// The hooks of a game with dice, or with seats.
#pragma once

#include <concepts>
#include <damier/core/detail/inheritance.hpp>
#include <damier/core/game.hpp>
#include <limits>
#include <vector>

namespace damier {

class AnyGame;

/// What each seat gets from a game, or can expect. More is better. Of two `Player`s, the first is
/// seat 0, and each gets its margin, or else 1, 0 or -1.
using Payoffs = std::vector<double>;

/// `bool is_chance(Position)`: dice, and not a player, choose the next move. Each roll is an
/// ordinary `Move` of `legal_moves`. There, `to_move` only says whose view the scores take.
template <class G>
concept HasChance =
    !std::same_as<G, AnyGame> && requires(const G game, const PositionOf<G> position) {
      { game.is_chance(position) } -> std::same_as<bool>;
    };

/// `double probability(Position, Move)`: how likely a roll is. Those of one position add up to 1.
/// Without it, they are equally likely.
template <class G>
concept HasProbability =
    requires(const G game, const PositionOf<G> position, const MoveOf<G> move) {
      { game.probability(position, move) } -> std::floating_point;
    };

/// `int players()`: how many of the seats are in use, from seat 0 on. Without it, all are.
template <class G>
concept HasPlayers = HasSeats<G> && requires(const G game) {
  { game.players() } -> std::integral;
};

/// A range that holds payoffs, both ends included.
struct PayoffBounds {
  double lower = -std::numeric_limits<double>::infinity();  ///< No seat gets less,
  double upper = std::numeric_limits<double>::infinity();   ///< and none gets more.
};

/// `PayoffBounds payoff_bounds(Position)`: for a game with seats, what can still come of the
/// position. A search looks no further once a move gets the most, so a puzzle stops at its first
/// perfect solution.
template <class G>
concept HasPayoffBounds = HasSeats<G> && !DAMIER_DETAIL_STALE(payoff_bounds, detail::KeepsRules) &&
                          requires(const G game, const PositionOf<G> position) {
                            { game.payoff_bounds(position) } -> std::same_as<PayoffBounds>;
                          };

/// A game with chance or seats. Its positions are worth expected payoffs, and not a `Score`.
template <class G>
concept HasPayoffs = HasChance<G> || HasSeats<G>;

}  // namespace damier
