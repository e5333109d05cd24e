// How a game's grid should be pictured.
#pragma once

#include <damier/core/detail/grid_text.hpp>

namespace damier {

/// The game's own, or else what suits the way in which random play changes its grid.
template <HasGrid G>
BoardStyle board_style_of(const G& game) {
  if (const auto own = hooks_of(game).board_style) return *own;
  Random random;
  bool turned = false;
  PositionOf<G> position = game.start();
  for (int ply = 0; ply < 20 && !game.outcome(position); ++ply) {
    const PositionOf<G> before = position;
    position = game.apply(before, detail::random_move(game, before, random));
    for (const Cell cell : detail::changed_cells(game, before, position)) {
      if (!detail::owner_of(game, game.piece_at(position, cell))) return BoardStyle::squares;
      turned = turned || detail::owner_of(game, game.piece_at(before, cell));
    }
  }
  if (turned) return BoardStyle::discs;
  return detail::labels_of(game) == detail::Labels::columns ? BoardStyle::drop : BoardStyle::stones;
}

}  // namespace damier
