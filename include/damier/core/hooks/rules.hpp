// The hooks that say more of the rules.
#pragma once

#include <concepts>
#include <damier/core/game.hpp>

namespace damier {

/// `Score max_margin()`: says that `outcome` is a final margin, of at most this size, and that
/// evaluations estimate it in the same unit. The limit is `largest_margin`. Without it, only the
/// sign of `outcome` counts, and a quicker win is a better one.
template <class G>
concept HasMargin = requires(const G game) {
  { game.max_margin() } -> std::same_as<Score>;
};

/// `int moves_left(Position)`: the most moves that the game can still last, passes aside. It tells
/// `search` when to hand over to the solver, and the solver which `Tuning` applies.
template <class G>
concept HasMovesLeft = requires(const G game, const PositionOf<G> position) {
  { game.moves_left(position) } -> std::same_as<int>;
};

}  // namespace damier
