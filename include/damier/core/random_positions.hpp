// Positions to measure a search on.
#pragma once

#include <damier/core/checked_game.hpp>
#include <damier/core/detail/defaults.hpp>
#include <damier/core/random.hpp>
#include <vector>

namespace damier {

/// Each comes after `plies` random moves, or fewer where play cannot go on. The play keeps clear
/// of the game's end, and of any win that `bounds` can see.
template <CheckedGame G>
std::vector<PositionOf<G>> random_positions(const G& game, int count, int plies,
                                            std::uint64_t seed = 1) {
  Random random(seed);
  std::vector<PositionOf<G>> positions;
  const auto is_open = [&](const PositionOf<G>& position) {
    if (hooks_of(game).payoffs()) return !game.outcome(position);
    return !game.outcome(position) && !is_win(detail::bounds(game, position, draw).lower);
  };
  for (; count > 0; --count) {
    PositionOf<G> position = game.start();
    for (int played = 0, tries = 0; played < plies && tries < 20 * plies && !game.outcome(position);
         ++tries) {
      PositionOf<G> child = game.apply(position, random.pick(game.legal_moves(position)));
      if (hooks_of(game).plausible_moves || hooks_of(game).chance)
        child = game.apply(position, detail::plausible_move(game, position, random));
      if (!is_open(child)) continue;
      position = child;
      ++played;
    }
    positions.push_back(position);
  }
  return positions;
}

}  // namespace damier
