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
    brood.ranks[i] =
        static_cast<std::int16_t>(8 * move_priority(mover, replier, replies, bit(square)) + 7 - i);
  }
}

#ifdef DAMIER_DETAIL_X86
[[DAMIER_DETAIL_FOR_AVX512]] inline void breed_moves(Avx512 /*set*/, Bitboard own, Bitboard other,
                                                     Bitboard moves, Brood& brood) {
  const Lanes squares = lanes::list(moves);
  const Lanes placed = shift_up(Lanes(1), squares);
  const Lanes flipped = lanes::flips(own, other, squares);
  const Lanes mover = own ^ flipped ^ placed;
  const Lanes replier = other ^ flipped;
  const Lanes replies = lanes::legal_squares(replier, mover);
  const Lanes ranks = (move_priority(mover, replier, replies, placed) << 3) +
                      Lanes(Lanes::Words{7, 6, 5, 4, 3, 2, 1, 0});
  const auto used =
      static_cast<__mmask8>(_bzhi_u32(255, static_cast<unsigned>(std::popcount(moves))));
  const __m128i narrow = _mm512_mask_cvtepi64_epi16(_mm_set1_epi16(Brood::spent), used, raw(ranks));
  replier.store(brood.own.data());
  mover.store(brood.other.data());
  replies.store(brood.moves.data());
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
