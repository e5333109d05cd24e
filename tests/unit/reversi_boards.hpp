// Reversi positions for tests.
#pragma once

#include <bit>
#include <damier/games/reversi.hpp>

#include "support.hpp"

// Any board, not only those of real games: passes and early ends are then common.
inline Reversi::Position board_with(int empties, Random& random) {
  std::uint64_t filled = ~std::uint64_t{0};
  while (std::popcount(~filled) < empties) filled &= ~(std::uint64_t{1} << random.below(64));
  std::uint64_t own = random.next();
  for (std::size_t thinning = random.below(5); thinning > 0; --thinning) own &= random.next();
  if (random.chance(0.5)) own = ~own;
  return {filled & own, filled & ~own, Player::first};
}
