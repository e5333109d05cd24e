// Reversi with AVX-512, one board to each of eight lanes. Near the end of a game the processor
// guesses most branches wrongly, so it pays to work on many boards at once, with no branch at all.
#pragma once

#include <damier/core/detail/lanes.hpp>
#include <damier/games/reversi/detail/kernels_portable.hpp>

#ifdef DAMIER_DETAIL_X86

namespace damier::detail::reversi::lanes {

// The numbers of the first eight squares, one to a lane, in the order of these bytes.
DAMIER_DETAIL_LANES Lanes list(Bitboard squares, long long order = 0x0706050403020100) {
  constexpr Lanes::Words first_of_eight{0, 8, 16, 24, 32, 40, 48, 56};
  const auto all = __m512i(first_of_eight * column_a + 0x0706050403020100);
  const __m128i bytes =
      _mm512_maskz_extracti32x4_epi32(15, _mm512_maskz_compress_epi8(squares, all), 0);
  return wrap(_mm512_maskz_cvtepu8_epi64(255, _mm_shuffle_epi8(bytes, _mm_cvtsi64_si128(order))));
}

// The number of a lone bit. No bit gives 64, where no move flips anything.
DAMIER_DETAIL_INLINE Lanes square_of(const Lanes& bit) { return count(bit - 1); }

constexpr Bitboard seven_steps(int square, int step) {
  Bitboard ray = 0;
  for (int distance = 1; distance < 8; ++distance) ray |= bit(square + distance * step);
  return ray;
}

// Along one axis, both ways: the run of `other` beside the square, if it ends in `own`, and that
// end. A ray may wrap round the board, since `other` then lacks the edge that it would cross.
template <int Step>
DAMIER_DETAIL_INLINE Lanes bracket(const Lanes& own, const Lanes& other, const Lanes& squares) {
  constexpr Bitboard from_a1 = seven_steps(0, Step);
  constexpr Bitboard from_h8 = seven_steps(63, -Step);
  const Lanes up = shift_up(from_a1, squares);
  const Lanes stops = up & ~other;
  const Lanes reach_up = up & (stops ^ (stops - 1));
  const Lanes down = shift_down(from_h8, squares ^ 63);
  const Lanes reach_down = down & ~shift_down(~bit(63), leading_zeros(down & ~other));
  return choose(meet(reach_up, own), reach_up) | choose(meet(reach_down, own), reach_down);
}

DAMIER_DETAIL_INLINE Lanes flips(const Lanes& own, const Lanes& other, const Lanes& squares) {
  const Lanes inner = other & inner_columns;
  return other & ((bracket<1>(own, inner, squares) | bracket<8>(own, other, squares)) |
                  (bracket<9>(own, inner, squares) | bracket<7>(own, inner, squares)));
}

// The squares just past a run of `other` that starts beside `own`, both ways along one axis.
template <int Step>
DAMIER_DETAIL_INLINE Lanes past_runs(const Lanes& own, const Lanes& other) {
  const Lanes pairs_up = other & (other << Step);
  const Lanes pairs_down = pairs_up >> Step;
  Lanes up = other & (own << Step);
  Lanes down = other & (own >> Step);
  up = up | (other & (up << Step));
  down = down | (other & (down >> Step));
  DAMIER_DETAIL_UNROLL
  for (int round = 0; round < 2; ++round) {
    up = up | (pairs_up & (up << 2 * Step));
    down = down | (pairs_down & (down >> 2 * Step));
  }
  return (up << Step) | (down >> Step);
}

DAMIER_DETAIL_INLINE Lanes legal_squares(const Lanes& own, const Lanes& other) {
  const Lanes inner = other & inner_columns;
  return ((past_runs<1>(own, inner) | past_runs<8>(own, other)) |
          (past_runs<9>(own, inner) | past_runs<7>(own, inner))) &
         ~(own | other);
}

// The empty squares go to the winner.
DAMIER_DETAIL_INLINE Lanes final_margin(const Lanes& own, const Lanes& other) {
  const Lanes lead = count(own) - count(other);
  const Lanes empties = count(~(own | other));
  return choose(less(lead, 0), lead - empties, choose(any(lead), lead + empties));
}

// The final margin of the side to move, if no square but this one can be played.
DAMIER_DETAIL_INLINE Lanes last_margin(const Lanes& own, const Lanes& other, const Lanes& square) {
  const Lanes by_own = count(flips(own, other, square));
  const Lanes by_other = count(flips(other, own, square));
  const Lanes lead = count(own) - count(other);
  return choose(any(by_own), lead + 1 + (by_own << 1),
                choose(any(by_other), lead - 1 - (by_other << 1), final_margin(own, other)));
}

// The same, with two squares left or fewer.
DAMIER_DETAIL_INLINE Lanes margin_of_last_two(const Lanes& own, const Lanes& other) {
  const Lanes empty = ~(own | other);
  const std::array bits{lowest_bit(empty), lowest_bit(empty & (empty - 1))};
  const std::array squares{square_of(bits[0]), square_of(bits[1])};
  const std::array by_own{flips(own, other, squares[0]), flips(own, other, squares[1])};
  const __mmask8 moves = any(by_own[0] | by_own[1]);
  const Lanes player = choose(moves, own, other);
  const Lanes waiter = choose(moves, other, own);
  const Lanes none = Lanes() - 100;
  Lanes best = none;
  DAMIER_DETAIL_UNROLL
  for (std::size_t first = 0; first < 2; ++first) {
    const Lanes flipped = choose(moves, by_own[first], flips(other, own, squares[first]));
    const Lanes margin =
        0 - last_margin(waiter ^ flipped, player ^ flipped ^ bits[first], squares[1 - first]);
    best = choose(any(flipped) & less(best, margin), margin, best);
  }
  best = choose(less(none, best), best, final_margin(player, waiter));
  return choose(moves, best, 0 - best);
}

}  // namespace damier::detail::reversi::lanes

#endif
