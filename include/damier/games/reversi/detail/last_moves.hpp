// The last few moves of a game, unrolled: no move list, no table, and no `Position`.
// They only tell whether the mover reaches a target.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <damier/core/score.hpp>
#include <damier/games/reversi/detail/kernels.hpp>
#include <damier/games/reversi/detail/lanes.hpp>
#include <utility>

namespace damier::detail::reversi {

// The empty squares go to the winner.
constexpr Score final_margin(Bitboard own, Bitboard other) {
  const int lead = std::popcount(own) - std::popcount(other);
  return lead + sign(lead) * std::popcount(~(own | other));
}

inline constexpr std::array<Bitboard, 4> quadrants{0x0f0f0f0f, 0xf0f0f0f0, 0x0f0f0f0f00000000,
                                                   0xf0f0f0f000000000};

// The quadrants with an odd number of empty squares. Whoever starts one may also finish it.
constexpr Bitboard odd_quadrants(Bitboard empty) {
  Bitboard odd = 0;
  for (const Bitboard quadrant : quadrants)
    odd |= std::popcount(empty & quadrant) % 2 != 0 ? quadrant : 0;
  return odd;
}

struct SquareFacts {
  Bitboard neighbours;
  Bitboard quadrant;
  Bitboard falling;  // Its two diagonals.
  Bitboard rising;
};

inline constexpr auto square_facts = [] {
  std::array<SquareFacts, 64> table{};
  for (std::size_t square = 0; square < 64; ++square) {
    const Bitboard self = Bitboard{1} << square;
    table[square] = {around(self), odd_quadrants(self), rays[square][2] | rays[square][6],
                     rays[square][3] | rays[square][7]};
  }
  return table;
}();

// For a move at each place of a full line of eight, given the mover's discs: how many flip.
inline constexpr auto line_flips = [] {
  std::array<std::array<std::uint8_t, 256>, 8> table{};
  for (std::size_t place = 0; place < 8; ++place) {
    for (unsigned own = 0; own < 256; ++own) {
      const unsigned above = own >> (place + 1);
      const unsigned below = own & ((1U << place) - 1);
      const int up = above != 0 ? std::countr_zero(above) : 0;
      const int down = below != 0 ? std::countl_zero(below << (32 - place)) : 0;
      table[place][own] = static_cast<std::uint8_t>(up + down);
    }
  }
  return table;
}();

// The discs flipped by a move on the only empty square. Each multiplication packs a line into a
// byte.
DAMIER_DETAIL_INLINE int count_last_flips(Bitboard own, std::size_t square) {
  const std::size_t row = square / 8;
  const std::size_t column = square % 8;
  return line_flips[column][(own >> (8 * row)) & 0xff] +
         line_flips[row][(((own >> column) & column_a) * 0x0102040810204080) >> 56] +
         line_flips[column][((own & square_facts[square].falling) * column_a) >> 56] +
         line_flips[column][((own & square_facts[square].rising) * column_a) >> 56];
}

// The margin when one square is empty.
DAMIER_DETAIL_INLINE Score solve_last(Bitboard own, Bitboard empty) {
  const auto square = static_cast<std::size_t>(std::countr_zero(empty));
  const int lead = 2 * std::popcount(own) - 63;
  if (const int flipped = count_last_flips(own, square); flipped != 0)
    return lead + 2 * flipped + 1;
  if (const int flipped = count_last_flips(~own ^ empty, square); flipped != 0)
    return lead - 2 * flipped - 1;
  return lead + sign(lead);
}

// With very few squares, it is cheaper to try each than to generate the legal ones.
template <int Empties, class Set>
bool try_each(Set set, Bitboard own, Bitboard other, Bitboard odd, Score target) {
  const Bitboard empty = ~(own | other);
  if constexpr (Empties == 1) {
    return solve_last(own, empty) >= target;
  } else {
    for (bool passed = false;; passed = true) {
      Bitboard any = 0;
      for (Bitboard left = empty; left != 0;) {
        const int square = std::countr_zero(Empties > 2 && (left & odd) != 0 ? left & odd : left);
        left ^= bit(square);
        if ((square_facts[static_cast<std::size_t>(square)].neighbours & other) == 0) continue;
        const Bitboard flipped = flips(set, own, other, square);
        any |= flipped;
        if (flipped != 0 && !try_each<Empties - 1>(set, other ^ flipped,
                                                   own ^ flipped ^ bit(square), 0, 1 - target))
          return !passed;
      }
      if (any != 0) return passed;
      if (passed) return final_margin(own, other) < target;
      std::swap(own, other);
      target = 1 - target;
    }
  }
}

template <class Set>
bool reaches_in_three(Set set, Bitboard own, Bitboard other, Bitboard odd, Score target) {
  return try_each<3>(set, own, other, odd, target);
}

#ifdef DAMIER_DETAIL_X86
// Plays the six orders of the three squares at once. Two lanes side by side share a first move.
[[DAMIER_DETAIL_FOR_AVX512]] inline bool reaches_in_three(Avx512 /*set*/, Bitboard own,
                                                          Bitboard other, Bitboard /*odd*/,
                                                          Score target) {
  const Bitboard empty = ~(own | other);
  const Lanes first = lanes::list(empty, 0x0000020201010000);
  const Lanes second = lanes::list(empty, 0x0201010002000201);
  const Lanes third = lanes::list(empty, 0x0102000100020102);

  Lanes flipped = lanes::flips(own, other, first);
  const bool passes = any(flipped) == 0;
  if (passes) [[unlikely]] {
    std::swap(own, other);
    target = 1 - target;
    flipped = lanes::flips(own, other, first);
    if (any(flipped) == 0) return final_margin(own, other) < target;
  }
  const unsigned first_is_legal = any(flipped);
  const Lanes mine = own ^ flipped ^ shift_up(Lanes(1), first);
  const Lanes theirs = other ^ flipped;

  // The second move is theirs, unless they can play on neither square.
  const Lanes by_them = lanes::flips(theirs, mine, second);
  const Lanes any_reply =
      by_them | wrap(_mm512_maskz_shuffle_epi32(0xffff, raw(by_them), _MM_PERM_BADC));
  flipped = choose(any(any_reply), by_them, lanes::flips(mine, theirs, second));
  const Lanes player = choose(any(any_reply), theirs, mine) ^ flipped ^
                       choose(any(flipped), shift_up(Lanes(1), second));
  const Lanes waiter = choose(any(any_reply), mine, theirs) ^ flipped;

  const Lanes for_waiter = lanes::last_margin(waiter, player, third);
  const Lanes margin = choose(any(any_reply), for_waiter, 0 - for_waiter);

  const unsigned good = _mm512_cmpge_epi64_mask(raw(margin), _mm512_set1_epi64(target));
  const unsigned legal = any(flipped);
  const unsigned replies = any(any_reply);
  const auto either = [](unsigned lanes) { return lanes | lanes >> 1; };
  const unsigned if_they_choose = ~either(legal & ~good);
  const unsigned if_i_choose = either(legal & good) | (~either(legal) & good);
  const unsigned wins = first_is_legal & ((replies & if_they_choose) | (~replies & if_i_choose));
  return ((wins & 0b010101) != 0) != passes;
}
#endif

template <int Empties, class Set>
bool reaches(Set set, Bitboard own, Bitboard other, Bitboard odd, Score target,
             std::uint64_t& nodes) {
  if constexpr (Empties < 3) {
    return try_each<Empties>(set, own, other, odd, target);
  } else if constexpr (Empties == 3) {
    return reaches_in_three(set, own, other, odd, target);
  } else {
    Bitboard left = legal_squares(set, own, other);
    const bool passes = left == 0;
    if (passes) [[unlikely]] {
      std::swap(own, other);
      target = 1 - target;
      left = legal_squares(set, own, other);
      if (left == 0) return final_margin(own, other) < target;
    }
    while (left != 0) {
      const int square = std::countr_zero((left & odd) != 0 ? left & odd : left);
      left ^= bit(square);
      const Bitboard flipped = flips(set, own, other, square);
      const Bitboard quadrant = square_facts[static_cast<std::size_t>(square)].quadrant;
      ++nodes;
      if (!reaches<Empties - 1>(set, other ^ flipped, own ^ flipped ^ bit(square), odd ^ quadrant,
                                1 - target, nodes))
        return !passes;
    }
    return passes;
  }
}

// For a board with from one to `Most` empty squares.
template <int Most, class Set>
bool reaches_in_last_moves(Set set, Bitboard own, Bitboard other, Score target,
                           std::uint64_t& nodes) {
  const Bitboard empty = ~(own | other);
  if constexpr (Most > 1) {
    if (std::popcount(empty) < Most)
      return reaches_in_last_moves<Most - 1>(set, own, other, target, nodes);
  }
  return reaches<Most>(set, own, other, odd_quadrants(empty), target, nodes);
}

}  // namespace damier::detail::reversi
