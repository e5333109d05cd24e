// Discs that can never be flipped.
#pragma once

#include <damier/games/reversi/detail/kernels_portable.hpp>

namespace damier::detail::reversi {

// The squares whose whole line along one axis is filled. `step` moves one square up that axis, and
// `top` and `bottom` are where such a step, or its opposite, leaves the board.
template <int Step, Bitboard Top, Bitboard Bottom, class Word>
DAMIER_DETAIL_INLINE constexpr Word full_lines(const Word& filled) {
  constexpr Bitboard top2 = Top | (Top >> Step);
  constexpr Bitboard top4 = top2 | (top2 >> (2 * Step));
  constexpr Bitboard bottom2 = Bottom | (Bottom << Step);
  constexpr Bitboard bottom4 = bottom2 | (bottom2 << (2 * Step));
  Word up = filled & (Top | (filled >> Step));
  Word down = filled & (Bottom | (filled << Step));
  up = up & (top2 | (up >> (2 * Step)));
  down = down & (bottom2 | (down << (2 * Step)));
  up = up & (top4 | (up >> (4 * Step)));
  down = down & (bottom4 | (down << (4 * Step)));
  return up & down;
}

// A disc is stable if, on each axis, it lies in a full line, or beside the edge or a stable disc of
// its colour.
template <class Word>
class Stability {
 public:
  DAMIER_DETAIL_INLINE constexpr Stability(const Word& discs, const Word& filled)
      : discs_(discs),
        across_(full_lines<1, column_h, column_a>(filled) | (column_a | column_h)),
        along_(full_lines<8, row_8, row_1>(filled) | (row_1 | row_8)),
        falling_(full_lines<9, (row_8 | column_h), (row_1 | column_a)>(filled) | edges),
        rising_(full_lines<7, (row_8 | column_a), (row_1 | column_h)>(filled) | edges) {}

  DAMIER_DETAIL_INLINE constexpr Word first() const {
    return discs_ & across_ & along_ & falling_ & rising_;
  }

  // A shift that wraps round lands on the border, which is safe on that axis anyway.
  DAMIER_DETAIL_INLINE constexpr Word grow(const Word& stable) const {
    return discs_ & (across_ | (stable << 1) | (stable >> 1)) &
           (along_ | (stable << 8) | (stable >> 8)) & (falling_ | (stable << 9) | (stable >> 9)) &
           (rising_ | (stable << 7) | (stable >> 7));
  }

 private:
  static constexpr Bitboard row_1 = 0xff;
  static constexpr Bitboard row_8 = row_1 << 56;

  Word discs_;
  Word across_;
  Word along_;
  Word falling_;
  Word rising_;
};

// Some of the stable discs among `discs`.
constexpr Bitboard stable_discs(Bitboard discs, Bitboard filled) {
  const Stability stability(discs, filled);
  Bitboard stable = stability.first();
  for (Bitboard before = 0; stable != before;) stable = stability.grow(before = stable);
  return stable;
}

// Fewer, in a fixed time.
template <int Rounds, class Word>
DAMIER_DETAIL_INLINE Word stable_discs_within(const Word& discs, const Word& filled) {
  const Stability stability(discs, filled);
  Word stable = stability.first();
  for (int round = 0; round < Rounds; ++round) stable = stability.grow(stable);
  return stable;
}

}  // namespace damier::detail::reversi
