// Counts move sequences: the usual test of a move generator, and of its speed.
#pragma once

#include <cstdint>
#include <damier/core/checked_game.hpp>
#include <damier/core/detail/defaults.hpp>
#include <damier/search/detail/budget.hpp>

namespace damier {
namespace detail {

template <class G>
std::uint64_t count_last_ply(const G& game, const PositionOf<G>& position) {
  return game.outcome(position) ? 1 : game.legal_moves(position).size();
}

template <class G>
std::uint64_t count_leaves(const G& game, const PositionOf<G>& position, int depth) {
  if (depth == 0 || game.outcome(position)) return 1;
  std::uint64_t leaves = 0;
  for (MoveOf<G> move : game.legal_moves(position)) {
    const PositionOf<G> child = game.apply(position, move);
    leaves += depth == 2 ? count_last_ply(game, child) : count_leaves(game, child, depth - 1);
  }
  return leaves;
}

}  // namespace detail

/// The number of move sequences of `depth` plies, from 0 to `max_depth`. A pass is a ply, and a
/// game that ends sooner counts once.
template <CheckedGame G>
std::uint64_t perft(const G& game, const PositionOf<G>& position, int depth) {
  detail::require_range("the depth", depth, 0, max_depth);
  return detail::specialize(game, position, [depth](const auto& rules, const auto& start) {
    return detail::count_leaves(rules, start, depth);
  });
}

}  // namespace damier
