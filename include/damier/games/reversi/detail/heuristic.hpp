// Rules of thumb for Reversi: an evaluation that needs no training, and a move order.
#pragma once

#include <bit>
#include <damier/core/score.hpp>
#include <damier/games/reversi/detail/kernels.hpp>
#include <damier/games/reversi/detail/stability.hpp>

namespace damier::detail::reversi {

// One side's assets, in sixteenths of a disc.
inline int assets(Bitboard own, Bitboard other, Bitboard moves) {
  constexpr Bitboard x_squares = 0x0042000000004200;
  const Bitboard empty = ~(own | other);
  const Bitboard exposed = own & around(corners & empty);  // These give a corner away.
  return 20 * std::popcount(moves) + 40 * std::popcount(moves & corners) +
         9 * std::popcount(around(other) & empty) + 90 * std::popcount(own & corners) +
         14 * std::popcount(stable_discs(own, own | other)) - 20 * std::popcount(exposed) -
         50 * std::popcount(exposed & x_squares);
}

// A guess at the final margin, in discs.
inline Score estimate_margin(Bitboard own, Bitboard other, Bitboard moves) {
  return (assets(own, other, moves) - assets(other, own, legal_squares(other, own))) / 16;
}

// How promising a move is, from the position after it: the fewer replies, the smaller the tree.
DAMIER_DETAIL_INLINE int move_priority(Bitboard mover, Bitboard replier, Bitboard replies,
                                       int square) {
  const Bitboard empty = ~(mover | replier);
  const int corner = static_cast<int>((corners >> square) & 1);
  // The last move of a quadrant is worth having.
  const int odd_left = std::popcount(empty & (Bitboard{0x0f0f0f0f} << (square & 36))) % 2;
  return -16 * (std::popcount(replies) + std::popcount(replies & corners)) -
         4 * std::popcount(around(mover) & empty) + 12 * corner - 6 * odd_left;
}

}  // namespace damier::detail::reversi
