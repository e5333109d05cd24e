// Reversi with AVX-512, one board to each of eight lanes. Near the end of a game the processor
// guesses most branches wrongly, so it pays to work on every move at once, with no branch at all.
#pragma once

#include <damier/core/detail/processor.hpp>
#include <damier/games/reversi/detail/kernels_portable.hpp>

#ifdef DAMIER_DETAIL_X86

#define DAMIER_DETAIL_LANES [[DAMIER_DETAIL_FOR_AVX512]] DAMIER_DETAIL_INLINE

namespace damier::detail::reversi::lanes {

// The compiler's operators work on these lane by lane.
using Boards [[gnu::vector_size(64)]] = Bitboard;
using Numbers [[gnu::vector_size(64)]] = long long;

DAMIER_DETAIL_LANES Boards spread(Bitboard bits) { return Boards{} + bits; }
DAMIER_DETAIL_LANES Numbers count(Boards boards) {
  return Numbers(_mm512_popcnt_epi64(__m512i(boards)));
}
// A bit for each lane in which the two meet.
DAMIER_DETAIL_LANES __mmask8 meet(Boards one, Boards other) {
  return _mm512_test_epi64_mask(__m512i(one), __m512i(other));
}
// `boards | more` in the given lanes.
DAMIER_DETAIL_LANES Boards add_if(__mmask8 lanes, Boards boards, Boards more) {
  return Boards(_mm512_mask_or_epi64(__m512i(boards), lanes, __m512i(boards), __m512i(more)));
}

// The numbers of the squares, a byte each, of the first sixteen.
DAMIER_DETAIL_LANES __m128i list(Bitboard squares) {
  constexpr Boards first_of_eight{0, 8, 16, 24, 32, 40, 48, 56};
  const Boards all = first_of_eight * column_a + 0x0706050403020100;
  return _mm512_maskz_extracti32x4_epi32(15, _mm512_maskz_compress_epi8(squares, __m512i(all)), 0);
}

// The first eight bytes, one to a lane.
DAMIER_DETAIL_LANES Boards widen(__m128i bytes) {
  return Boards(_mm512_maskz_cvtepu8_epi64(255, bytes));
}

constexpr Bitboard seven_steps(int square, int step) {
  Bitboard ray = 0;
  for (int distance = 1; distance < 8; ++distance) ray |= bit(square + distance * step);
  return ray;
}

// Along one axis, both ways: the run of `other` beside the square, if it ends in `own`, and that
// end. A ray may wrap round the board, since `other` then lacks the edge that it would cross.
template <int Step>
DAMIER_DETAIL_LANES Boards bracket(Boards own, Boards other, Boards squares) {
  constexpr Bitboard from_a1 = seven_steps(0, Step);
  constexpr Bitboard from_h8 = seven_steps(63, -Step);
  const Boards up = spread(from_a1) << squares;
  const Boards stops = up & ~other;
  const Boards reach_up = up & (stops ^ (stops - 1));
  const Boards down = spread(from_h8) >> (squares ^ 63);
  const auto zeros = Boards(_mm512_lzcnt_epi64(__m512i(down & ~other)));
  const auto beyond =
      Boards(_mm512_maskz_srlv_epi64(255, __m512i(spread(~bit(63))), __m512i(zeros)));
  const Boards reach_down = down & ~beyond;
  return add_if(meet(reach_down, own), add_if(meet(reach_up, own), Boards{}, reach_up), reach_down);
}

DAMIER_DETAIL_LANES Boards flips(Boards own, Boards other, Boards squares) {
  const Boards inner = other & inner_columns;
  return other & ((bracket<1>(own, inner, squares) | bracket<8>(own, other, squares)) |
                  (bracket<9>(own, inner, squares) | bracket<7>(own, inner, squares)));
}

// The squares just past a run of `other` that starts beside `own`, both ways along one axis.
template <int Step>
DAMIER_DETAIL_LANES Boards past_runs(Boards own, Boards other) {
  const Boards pairs_up = other & (other << Step);
  const Boards pairs_down = pairs_up >> Step;
  Boards up = other & (own << Step);
  Boards down = other & (own >> Step);
  up |= other & (up << Step);
  down |= other & (down >> Step);
  DAMIER_DETAIL_UNROLL
  for (int round = 0; round < 2; ++round) {
    up |= pairs_up & (up << 2 * Step);
    down |= pairs_down & (down >> 2 * Step);
  }
  return (up << Step) | (down >> Step);
}

DAMIER_DETAIL_LANES Boards legal_squares(Boards own, Boards other) {
  const Boards inner = other & inner_columns;
  return ((past_runs<1>(own, inner) | past_runs<8>(own, other)) |
          (past_runs<9>(own, inner) | past_runs<7>(own, inner))) &
         ~(own | other);
}

}  // namespace damier::detail::reversi::lanes

#endif
