// A guess at how hard a position is to prove.
#pragma once

#include <cmath>
#include <damier/core/detail/defaults.hpp>

namespace damier::detail {

// Knuth's estimate of the size of the game's tree, from a few random games, as a power of ten.
template <class G>
double tree_size_exponent(const G& game, const PositionOf<G>& root, int rounds) {
  Random random;
  double exponent = 0;
  for (int round = 0; round < rounds; ++round) {
    PositionOf<G> position = root;
    for (int ply = 0; ply < 100 && !game.outcome(position); ++ply) {
      exponent += std::log10(static_cast<double>(game.legal_moves(position).size()));
      position = game.apply(position, random_move(game, position, random));
    }
  }
  return exponent / rounds;
}

}  // namespace damier::detail
