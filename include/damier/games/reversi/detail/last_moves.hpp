// The last few moves of a game, unrolled: no move list, no table, and no `Position`.
// As in the generic solver, a score that reaches `target` is a lower bound, and any other an upper.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <damier/core/score.hpp>
#include <damier/games/reversi/detail/kernels.hpp>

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
      const int down =
          below != 0 ? static_cast<int>(place) - static_cast<int>(std::bit_width(below)) : 0;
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

template <int Empties>
Score solve_few(Bitboard own, Bitboard other, Bitboard odd, Score target, std::uint64_t& nodes);

// The best of the mover's moves, or `-infinite_score` without any.
template <int Empties>
DAMIER_DETAIL_INLINE Score best_move(Bitboard own, Bitboard other, Bitboard odd, Score target,
                                     std::uint64_t& nodes) {
  const Bitboard empty = ~(own | other);
  // With very few squares, it is cheaper to try each than to generate the legal ones.
  constexpr bool generated = Empties > 3;
  Bitboard left = generated ? kernels::legal_squares(own, other) : empty;
  Score best = -infinite_score;
  while (left != 0) {
    const Bitboard preferred = Empties > 2 && (left & odd) != 0 ? left & odd : left;
    const int square = std::countr_zero(preferred);
    const SquareFacts& facts = square_facts[static_cast<std::size_t>(square)];
    left ^= bit(square);
    const Bitboard flipped = kernels::flips(own, other, square);
    if (!generated && flipped == 0) continue;
    ++nodes;
    if constexpr (Empties == 2) {
      best = std::max(best, -solve_last(other ^ flipped, empty ^ bit(square)));
    } else {
      best = std::max(best, -solve_few<Empties - 1>(other ^ flipped, own ^ flipped ^ bit(square),
                                                    odd ^ facts.quadrant, 1 - target, nodes));
    }
    if (best >= target) break;
  }
  return best;
}

template <int Empties>
Score solve_few(Bitboard own, Bitboard other, Bitboard odd, Score target, std::uint64_t& nodes) {
  if (const Score score = best_move<Empties>(own, other, odd, target, nodes);
      score != -infinite_score)
    return score;
  const Score reply = best_move<Empties>(other, own, odd, 1 - target, nodes);
  return reply != -infinite_score ? -reply : final_margin(own, other);
}

// For a board with from one to `Most` empty squares.
template <int Most>
Score solve_last_moves(Bitboard own, Bitboard other, Score target, std::uint64_t& nodes) {
  const Bitboard empty = ~(own | other);
  if constexpr (Most == 1) {
    return solve_last(own, empty);
  } else {
    if (std::popcount(empty) < Most) return solve_last_moves<Most - 1>(own, other, target, nodes);
    return solve_few<Most>(own, other, odd_quadrants(empty), target, nodes);
  }
}

}  // namespace damier::detail::reversi
