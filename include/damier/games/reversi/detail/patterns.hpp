// The patterns of the trained evaluation: groups of squares, each read as a number in base 3.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <damier/games/reversi/detail/access.hpp>
#include <damier/games/reversi/detail/kernels.hpp>
#include <damier/games/reversi/detail/shape.hpp>
#include <string_view>

namespace damier::detail::reversi {

// Each shape has one table of rows, which all its rotations and reflections share.
inline constexpr std::array<std::string_view, 11> shapes{
    "a1b1c1a2b2c2a3b3c3",    // A corner.
    "a1b1c1d1e1a2b2c2d2e2",  // A corner and half an edge.
    "b2a1b1c1d1e1f1g1h1g2",  // An edge and the squares that give its corners away.
    "a1c1d1e1f1h1c2d2e2f2",  // The middle of an edge, and its corners.
    "a2b2c2d2e2f2g2h2",     "a3b3c3d3e3f3g3h3", "a4b4c4d4e4f4g4h4", "a1b2c3d4e5f6g7h8",
    "b1c2d3e4f5g6h7",       "c1d2e3f4g5h6",     "d1e2f3g4h5"};

inline constexpr std::size_t pattern_count = 46;
inline constexpr std::size_t padded_count = 48;  // So that loops become whole vectors.

constexpr std::size_t power_of_three(std::size_t exponent) {
  std::size_t power = 1;
  for (; exponent > 0; --exponent) power *= 3;
  return power;
}

// One number for each pattern: digit 1 for a disc of the side that looks, 2 for an opposing one.
struct alignas(32) Indices {
  std::array<std::uint16_t, padded_count> of;
};

struct Layout {
  std::array<Indices, 65> digit_values{};  // What a square adds to each index; a pass adds nothing.
  std::array<std::uint32_t, padded_count> table_of{};  // Where each pattern's rows start.
  std::uint32_t pattern_rows = 0;
};

inline constexpr Layout layout = [] {
  Layout result;
  std::size_t pattern = 0;
  for (const std::string_view shape : shapes) {
    for (int symmetry = 0; symmetry < 8; ++symmetry) {
      bool seen = false;
      for (int earlier = 0; earlier < symmetry; ++earlier) {
        seen = seen || shape_squares(shape, earlier) == shape_squares(shape, symmetry);
      }
      if (seen) continue;
      for (std::size_t digit = 0; digit < shape.size() / 2; ++digit) {
        const auto square = static_cast<std::size_t>(shape_square(shape, digit, symmetry));
        result.digit_values[square].of[pattern] = static_cast<std::uint16_t>(power_of_three(digit));
      }
      result.table_of[pattern++] = result.pattern_rows;
    }
    result.pattern_rows += static_cast<std::uint32_t>(power_of_three(shape.size() / 2));
  }
  return result;
}();

// After the patterns come three tables of counts: each side's moves, and the empty squares. The
// next is for the state of a quadrant, and the last are those of access.hpp.
inline constexpr std::uint32_t count_table_size = 65;
inline constexpr std::uint32_t quadrant_table = layout.pattern_rows + 3 * count_table_size;
inline constexpr std::uint32_t access_tables = quadrant_table + 17 * 64;
inline constexpr std::size_t row_count = access_tables + access_rows;
inline constexpr std::size_t feature_count = pattern_count + 3 + 4 + access_count;

inline constexpr std::size_t phase_count = 12;

// Phase 0 is the end of the game.
constexpr std::size_t phase_of(int empties) {
  return std::min(static_cast<std::size_t>(std::max(empties - 3, 0) / 4), phase_count - 1);
}

DAMIER_DETAIL_INLINE Indices sum_digit_values(Bitboard squares) {
  // Starting from the first square, or from the zeros of a pass, spares a slow fill.
  Indices sum = layout.digit_values[static_cast<std::size_t>(std::countr_zero(squares))];
  while ((squares &= squares - 1) != 0) {
    const Indices& values =
        layout.digit_values[static_cast<std::size_t>(std::countr_zero(squares))];
    for (std::size_t i = 0; i < sum.of.size(); ++i)
      sum.of[i] = static_cast<std::uint16_t>(sum.of[i] + values.of[i]);
  }
  return sum;
}

// The board as each side sees it, so that one set of weights serves both.
struct Views {
  Indices mover;
  Indices opponent;

  static Views of(Bitboard own, Bitboard other) {
    const Indices mine = sum_digit_values(own);
    const Indices theirs = sum_digit_values(other);
    Views views{};
    for (std::size_t i = 0; i < mine.of.size(); ++i) {
      views.mover.of[i] = static_cast<std::uint16_t>(mine.of[i] + 2 * theirs.of[i]);
      views.opponent.of[i] = static_cast<std::uint16_t>(theirs.of[i] + 2 * mine.of[i]);
    }
    return views;
  }

  DAMIER_DETAIL_INLINE void follow(const Views& before, int move, Bitboard flipped) {
    const Indices turned = sum_digit_values(flipped);
    const Indices placed = layout.digit_values[static_cast<std::size_t>(move)];
    for (std::size_t i = 0; i < turned.of.size(); ++i) {
      mover.of[i] =
          static_cast<std::uint16_t>(before.opponent.of[i] + turned.of[i] + 2 * placed.of[i]);
      opponent.of[i] = static_cast<std::uint16_t>(before.mover.of[i] - turned.of[i] + placed.of[i]);
    }
  }
};

// The number of each row that a position uses.
using Features = std::array<std::uint32_t, feature_count>;

// `moves` are the mover's.
DAMIER_DETAIL_INLINE Features features_of(const Indices& indices, Bitboard own, Bitboard other,
                                          Bitboard moves) {
  Features features;
  for (std::size_t i = 0; i < indices.of.size(); ++i)
    features[i] = layout.table_of[i] + indices.of[i];
  std::uint32_t* next = &features[pattern_count];
  const auto count = [](Bitboard squares) {
    return static_cast<std::uint32_t>(std::popcount(squares));
  };
  const Bitboard empty = ~(own | other);
  const Bitboard replies = legal_squares(other, own);
  *next++ = layout.pattern_rows + count(moves);
  *next++ = layout.pattern_rows + count_table_size + count(replies);
  *next++ = layout.pattern_rows + 2 * count_table_size + count(empty);
  // Who can play in a region, and so who gets its last move, is more than any pattern shows.
  for (const int shift : {0, 4, 32, 36}) {
    const Bitboard quadrant = Bitboard{0x0f0f0f0f} << shift;
    const auto access = [&](Bitboard squares) {
      return 2 * std::min(count(squares & quadrant), 3U) + count(squares & quadrant & corners);
    };
    *next++ = quadrant_table + 64 * count(empty & quadrant) + 8 * access(moves) + access(replies);
  }
  const AccessIndices access =
      with_kernels([&](auto set) { return access_of(set, own, other, moves, replies); });
  for (std::uint32_t i = 0; i < access_count; ++i)
    next[i] = access_tables + i / 8 * access_table_size + access.of[i];
  return features;
}

}  // namespace damier::detail::reversi
