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

inline constexpr Bitboard edges = 0xff818181818181ff;
inline constexpr Bitboard beside_corners = 0x42c300000000c342;

// How promising a move is, from the position after it: the fewer replies, the smaller the tree.
// The weights were tuned for the fewest nodes in endings of self-play.
DAMIER_DETAIL_INLINE int move_priority(Bitboard mover, Bitboard replier, Bitboard replies,
                                       int square) {
  const Bitboard empty = ~(mover | replier);
  const Bitboard placed = bit(square);
  // The last move of a region is worth having.
  const Bitboard holes = ~(empty << 1 | empty >> 1 | empty << 8 | empty >> 8);
  const int odd_left = std::popcount(empty & (Bitboard{0x0f0f0f0f} << (square & 36))) % 2;
  const int for_replier = 16 * std::popcount(replies) + 24 * std::popcount(replies & corners) +
                          12 * std::popcount(replies & holes) +
                          4 * std::popcount(replies & beside_corners) +
                          4 * std::popcount(around(mover) & empty) + 8 * odd_left;
  return 3 * std::popcount(mover & edges) + 12 * std::popcount(placed & corners) - for_replier;
}

}  // namespace damier::detail::reversi
