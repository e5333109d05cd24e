// Small patterns that also tell who can play on each empty square. That depends on whole lines, so
// the discs of a small pattern do not show it.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <damier/games/reversi/detail/shape.hpp>

namespace damier::detail::reversi {

// None is its own mirror image, so each lies on the board in eight ways.
inline constexpr std::array<std::string_view, 4> access_shapes{"a1b1c1d1b2", "c1d1c2d2c3",
                                                               "b2c2d2b3c3", "c2d2e2c3d3"};
inline constexpr std::size_t access_count = 8 * access_shapes.size();

// A square is a digit in base 6. It is empty, and open to nobody (0), the mover (1), the opponent
// (2) or both (3); or it has the mover's disc (4), or the opponent's (5).
inline constexpr std::size_t access_digits = 5;
inline constexpr std::uint32_t access_table_size = 6 * 6 * 6 * 6 * 6;
inline constexpr std::uint32_t access_rows = access_table_size * access_shapes.size();

struct alignas(64) AccessIndices {
  std::array<std::uint16_t, access_count> of;
};

// The square of each digit of each pattern.
inline constexpr auto access_squares = [] {
  std::array<AccessIndices, access_digits> squares{};
  for (std::size_t digit = 0; digit < access_digits; ++digit) {
    for (std::size_t pattern = 0; pattern < access_count; ++pattern) {
      squares[digit].of[pattern] = static_cast<std::uint16_t>(
          shape_square(access_shapes[pattern / 8], digit, static_cast<int>(pattern % 8)));
    }
  }
  return squares;
}();

// What each half of a board's row adds to every index, if its squares have the digit 1.
inline constexpr auto access_of_halves = [] {
  std::array<std::array<AccessIndices, 16>, 16> halves{};
  for (std::size_t pattern = 0; pattern < access_count; ++pattern) {
    for (std::size_t digit = 0, value = 1; digit < access_digits; ++digit, value *= 6) {
      const std::size_t square = access_squares[digit].of[pattern];
      for (std::size_t bits = 0; bits < 16; ++bits) {
        std::uint16_t& index = halves[square / 4][bits].of[pattern];
        index = static_cast<std::uint16_t>(index + (bits >> square % 4) % 2 * value);
      }
    }
  }
  return halves;
}();

template <class Set>
AccessIndices access_of(Set /*set*/, Bitboard own, Bitboard other, Bitboard moves,
                        Bitboard replies) {
  AccessIndices indices{};
  for (Bitboard plane : {own | other, replies, moves | other}) {
    for (std::uint16_t& index : indices.of) index = static_cast<std::uint16_t>(2 * index);
    DAMIER_DETAIL_UNROLL
    for (const auto& half : access_of_halves) {
      const AccessIndices& values = half[plane % 16];
      plane /= 16;
      for (std::size_t i = 0; i < access_count; ++i)
        indices.of[i] = static_cast<std::uint16_t>(indices.of[i] + values.of[i]);
    }
  }
  return indices;
}

#ifdef DAMIER_DETAIL_X86
// Of 32 squares from `first` on, given the squares that have each bit.
[[DAMIER_DETAIL_FOR_AVX512]] inline __m512i access_digits_of(Bitboard fours, Bitboard twos,
                                                             Bitboard ones, int first) {
  __m512i digits = _mm512_maskz_set1_epi16(static_cast<__mmask32>(fours >> first), 4);
  digits = _mm512_mask_set1_epi16(digits, static_cast<__mmask32>(twos >> first), 2);
  return _mm512_mask_add_epi16(digits, static_cast<__mmask32>(ones >> first), digits,
                               _mm512_set1_epi16(1));
}

// Two vectors hold the digit of every square, and a permutation picks one for each pattern.
[[DAMIER_DETAIL_FOR_AVX512]] inline AccessIndices access_of(Avx512 /*set*/, Bitboard own,
                                                            Bitboard other, Bitboard moves,
                                                            Bitboard replies) {
  const __m512i top = access_digits_of(own | other, replies, moves | other, 0);
  const __m512i bottom = access_digits_of(own | other, replies, moves | other, 32);
  __m512i sum = _mm512_setzero_si512();
  DAMIER_DETAIL_UNROLL
  for (std::size_t digit = 0, value = 1; digit < access_digits; ++digit, value *= 6) {
    const __m512i picked =
        _mm512_permutex2var_epi16(top, _mm512_load_si512(&access_squares[digit]), bottom);
    sum = _mm512_add_epi16(
        sum, _mm512_mullo_epi16(picked, _mm512_set1_epi16(static_cast<std::int16_t>(value))));
  }
  AccessIndices indices;
  _mm512_store_si512(&indices, sum);
  return indices;
}
#endif

}  // namespace damier::detail::reversi
