// Shares a game's clock out among its moves.
#pragma once

#include <algorithm>
#include <damier/core/detail/defaults.hpp>
#include <damier/search/limits.hpp>
#include <utility>

namespace damier {

/// Tightens the limits of one move, when `left` must last for about `moves` more.
inline Limits within_clock(Limits limits, Seconds left, int moves) {
  // Something is kept back for the cost of passing moves to and fro; but not all, or the last moves
  // would get no search.
  const Seconds usable = std::max({0.97 * left - Seconds(0.01), 0.3 * left, Seconds(0)});
  const Seconds share = usable / std::max(moves, 1);
  // A depth that has begun may run well past the share, since half a depth is worth little.
  const Seconds hard = moves <= 1 ? usable : std::min(3.5 * share, 0.4 * usable);
  limits.time = std::min(limits.time.value_or(hard), hard);
  if (moves > 1) {
    limits.flexible = limits.flexible || !limits.soft_time;
    limits.soft_time = std::min(limits.soft_time.value_or(share), 0.85 * share);
  }
  return limits;
}

/// The same, when `increment` is added to the clock after each move.
inline Limits within_clock(Limits limits, Seconds left, int moves, Seconds increment) {
  if (increment <= Seconds(0)) return within_clock(std::move(limits), left, moves);
  // Later increments count towards the share, but cannot be spent before they come.
  limits = within_clock(std::move(limits), left + std::max(moves - 1, 0) * increment, moves);
  return within_clock(std::move(limits), 0.8 * left, 1);
}

namespace detail {

// The last moves of a game cost nothing, since the solver has already seen them.
template <class G>
int moves_to_think_about(const G& game, const PositionOf<G>& position) {
  return std::clamp((moves_left(game, position) - 10) / 2, 2, 22);
}

}  // namespace detail
}  // namespace damier
