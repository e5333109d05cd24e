// Discs that can never be flipped.
#pragma once

#include <damier/games/reversi/detail/kernels_portable.hpp>

namespace damier::detail::reversi {

// The squares whose whole line along one axis is filled. `step` moves one square up that axis, and
// `top` and `bottom` are where such a step, or its opposite, leaves the board.
template <int Step, Bitboard Top, Bitboard Bottom>
constexpr Bitboard full_lines(Bitboard filled) {
  constexpr Bitboard top2 = Top | (Top >> Step);
  constexpr Bitboard top4 = top2 | (top2 >> (2 * Step));
  constexpr Bitboard bottom2 = Bottom | (Bottom << Step);
  constexpr Bitboard bottom4 = bottom2 | (bottom2 << (2 * Step));
  Bitboard up = filled & (Top | (filled >> Step));
  Bitboard down = filled & (Bottom | (filled << Step));
  up &= top2 | (up >> (2 * Step));
  down &= bottom2 | (down << (2 * Step));
  up &= top4 | (up >> (4 * Step));
  down &= bottom4 | (down << (4 * Step));
  return up & down;
}

// Some of the stable discs among `discs`: those that, on each axis, lie in a full line or beside
// the edge or a stable disc of their colour.
constexpr Bitboard stable_discs(Bitboard discs, Bitboard filled) {
  constexpr Bitboard row_1 = 0xff;
  constexpr Bitboard row_8 = row_1 << 56;
  constexpr Bitboard border = row_1 | row_8 | column_a | column_h;
  const Bitboard across = full_lines<1, column_h, column_a>(filled) | column_a | column_h;
  const Bitboard along = full_lines<8, row_8, row_1>(filled) | row_1 | row_8;
  const Bitboard falling = full_lines < 9, row_8 | column_h, row_1 | column_a > (filled) | border;
  const Bitboard rising = full_lines < 7, row_8 | column_a, row_1 | column_h > (filled) | border;
  Bitboard stable = discs & across & along & falling & rising;
  // A shift that wraps round lands on the border, which is safe on that axis anyway.
  for (Bitboard before = 0; stable != before;) {
    before = stable;
    stable = discs & (across | (stable << 1) | (stable >> 1)) &
             (along | (stable << 8) | (stable >> 8)) & (falling | (stable << 9) | (stable >> 9)) &
             (rising | (stable << 7) | (stable >> 7));
  }
  return stable;
}

}  // namespace damier::detail::reversi
