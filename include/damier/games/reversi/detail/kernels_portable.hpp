// Reversi's move generation in plain 64-bit arithmetic.
// Bit 0 is a1, bit 7 is h1 and bit 63 is h8.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <damier/core/detail/compiler.hpp>

namespace damier::detail::reversi {

using Bitboard = std::uint64_t;

inline constexpr Bitboard corners = 0x8100000000000081;
inline constexpr Bitboard edges = 0xff818181818181ff;
inline constexpr Bitboard inner_columns = 0x7e7e7e7e7e7e7e7e;
inline constexpr Bitboard column_a = 0x0101010101010101;
inline constexpr Bitboard column_h = column_a << 7;

constexpr Bitboard bit(int square) { return Bitboard{1} << square; }

// A `Word` below is a `Bitboard`, or `Lanes` of them.
constexpr Bitboard count(Bitboard squares) { return static_cast<Bitboard>(std::popcount(squares)); }

// The squares that touch any of the given ones.
template <class Word>
DAMIER_DETAIL_INLINE constexpr Word around(const Word& squares) {
  const Word sideways = ((squares << 1) & ~column_a) | ((squares >> 1) & ~column_h);
  const Word row = sideways | squares;
  return sideways | (row << 8) | (row >> 8);
}

// For each square, the rays to higher bits (east, south, south-east, south-west), then their
// opposites. One square's rays fill one cache line.
alignas(64) inline constexpr auto rays = [] {
  constexpr std::array<std::array<int, 2>, 4> steps{{{0, 1}, {1, 0}, {1, 1}, {1, -1}}};
  std::array<std::array<Bitboard, 8>, 64> table{};
  for (std::size_t square = 0; square < 64; ++square) {
    for (std::size_t ray = 0; ray < 8; ++ray) {
      const int down = steps[ray % 4][0] * (ray < 4 ? 1 : -1);
      const int right = steps[ray % 4][1] * (ray < 4 ? 1 : -1);
      int row = static_cast<int>(square / 8) + down;
      int column = static_cast<int>(square % 8) + right;
      for (; row >= 0 && row < 8 && column >= 0 && column < 8; row += down, column += right) {
        table[square][ray] |= bit(8 * row + column);
      }
    }
  }
  return table;
}();

namespace portable {

// The squares just past a run of `other` that starts beside `own`, both ways along one axis.
constexpr Bitboard past_runs(Bitboard own, Bitboard other, int step) {
  Bitboard up = other & (own << step);
  Bitboard down = other & (own >> step);
  for (int length = 2; length <= 6; ++length) {
    up |= other & (up << step);
    down |= other & (down >> step);
  }
  return (up << step) | (down >> step);
}

constexpr Bitboard legal_squares(Bitboard own, Bitboard other) {
  const Bitboard inner = other & inner_columns;  // Keeps a run from wrapping round an edge.
  return (past_runs(own, inner, 1) | past_runs(own, other, 8) | past_runs(own, inner, 9) |
          past_runs(own, inner, 7)) &
         ~(own | other);
}

constexpr Bitboard flips_along(Bitboard own, Bitboard other, std::size_t square, std::size_t axis) {
  const auto& ray = rays[square];
  const Bitboard above = ray[axis] & ~other;
  const Bitboard upper_end = above & (0 - above) & own;
  const Bitboard below = ray[axis + 4] & ~other;
  const Bitboard lower_end = std::bit_floor(below | 1) & below & own;
  return ((upper_end - (upper_end != 0 ? 1 : 0)) & ray[axis]) |
         ((0 - 2 * lower_end) & ray[axis + 4]);
}

constexpr Bitboard flips(Bitboard own, Bitboard other, int square) {
  Bitboard flipped = 0;
  for (std::size_t axis = 0; axis < 4; ++axis)
    flipped |= flips_along(own, other, static_cast<std::size_t>(square), axis);
  return flipped;
}

}  // namespace portable
}  // namespace damier::detail::reversi
