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

inline constexpr Bitboard beside_corners = 0x42c300000000c342;

// How promising a move is, from the position after it: the fewer replies, the smaller the tree.
// The weights were tuned for the fewest nodes in endings of self-play. The result has a sign.
template <class Word>
DAMIER_DETAIL_INLINE Word move_priority(const Word& mover, const Word& replier, const Word& replies,
                                        const Word& placed) {
  const Word empty = ~(mover | replier);
  // The last move of a region is worth having.
  const Word holes = ~(empty << 1 | empty >> 1 | empty << 8 | empty >> 8);
  const Word dozens =
      (count(replies & corners) << 1) + count(replies & holes) - count(placed & corners);
  const Word threes = (dozens << 2) - count(mover & edges);
  const Word fours =
      (count(replies) << 2) + count(replies & beside_corners) + count(around(mover) & empty);
  return 0 - (fours << 2) - (threes << 1) - threes;
}

}  // namespace damier::detail::reversi
