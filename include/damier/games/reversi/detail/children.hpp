// The positions after up to eight moves, made and ranked together.
#pragma once

#include <array>
#include <cstring>
#include <damier/games/reversi/detail/heuristic.hpp>
#include <damier/games/reversi/detail/lanes.hpp>

namespace damier::detail::reversi {

struct Brood {
  static constexpr std::size_t most = 8;
  static constexpr std::int16_t spent = INT16_MIN;

  // As each child's side to move sees it.
  alignas(64) std::array<Bitboard, most> own;
  std::array<Bitboard, most> other;
  std::array<Bitboard, most> moves;
  // The priority, and then in three bits the place, counted backwards.
  std::array<std::int16_t, most> ranks;

  // The place of the best child that has not been taken.
  DAMIER_DETAIL_INLINE std::size_t take_best() {
    std::int16_t best = spent;
    for (const std::int16_t rank : ranks) best = rank > best ? rank : best;
    for (std::int16_t& rank : ranks) rank = rank == best ? spent : rank;
    return static_cast<std::size_t>(~best & 7);
  }
};

// Fills the brood from the first of `moves`.
template <class Set>
void breed_moves(Set set, Bitboard own, Bitboard other, Bitboard moves, Brood& brood) {
  brood.ranks.fill(Brood::spent);
  for (std::size_t i = 0; i < Brood::most && moves != 0; ++i, moves &= moves - 1) {
    const int square = std::countr_zero(moves);
    const Bitboard flipped = flips(set, own, other, square);
    const Bitboard mover = brood.other[i] = own ^ flipped ^ bit(square);
    const Bitboard replier = brood.own[i] = other ^ flipped;
    const Bitboard replies = brood.moves[i] = legal_squares(set, replier, mover);
    brood.ranks[i] = static_cast<std::int16_t>(8 * move_priority(mover, replier, replies, square) +
                                               7 - static_cast<int>(i));
  }
}

#ifdef DAMIER_DETAIL_X86
[[DAMIER_DETAIL_FOR_AVX512]] inline void breed_moves(Avx512 /*set*/, Bitboard own, Bitboard other,
                                                     Bitboard moves, Brood& brood) {
  using namespace lanes;
  const Boards squares = widen(list(moves));
  const Boards placed = spread(1) << squares;
  const Boards flipped = lanes::flips(spread(own), spread(other), squares);
  const Boards mover = spread(own) ^ flipped ^ placed;
  const Boards replier = spread(other) ^ flipped;
  const Boards replies = lanes::legal_squares(replier, mover);

  // As in `move_priority`.
  const Boards empty = ~(mover | replier);
  const Boards sideways = ((mover << 1) & ~column_a) | ((mover >> 1) & ~column_h);
  const Boards frontier = (sideways | (sideways | mover) << 8 | (sideways | mover) >> 8) & empty;
  const Numbers odd_left = count(empty & (spread(0x0f0f0f0f) << (squares & 36))) & 1;
  const Boards holes = ~(empty << 1 | empty >> 1 | empty << 8 | empty >> 8);
  const Numbers dozens =
      (count(replies & corners) << 1) + count(replies & holes) - count(placed & corners);
  const Numbers threes = (dozens << 2) - count(mover & edges);
  const Numbers loss = (count(replies) << 4) + (threes << 1) + threes + (odd_left << 3) +
                       ((count(replies & beside_corners) + count(frontier)) << 2);
  const Numbers ranks = Numbers{7, 6, 5, 4, 3, 2, 1, 0} - (loss << 3);

  const auto used =
      static_cast<__mmask8>(_bzhi_u32(255, static_cast<unsigned>(std::popcount(moves))));
  const __m128i narrow =
      _mm512_mask_cvtepi64_epi16(_mm_set1_epi16(Brood::spent), used, __m512i(ranks));
  std::memcpy(&brood.own, &replier, sizeof(replier));
  std::memcpy(&brood.other, &mover, sizeof(mover));
  std::memcpy(&brood.moves, &replies, sizeof(replies));
  std::memcpy(&brood.ranks, &narrow, sizeof(narrow));
}
#endif

// Without any moves, the one child is that of a pass.
DAMIER_DETAIL_INLINE void breed(Bitboard own, Bitboard other, Bitboard moves, Brood& brood) {
  if (moves != 0) [[likely]] {
    with_kernels([=, &brood](auto set) { breed_moves(set, own, other, moves, brood); });
    return;
  }
  brood.ranks.fill(7);
  brood.own[0] = other;
  brood.other[0] = own;
  brood.moves[0] = legal_squares(other, own);
}

}  // namespace damier::detail::reversi
