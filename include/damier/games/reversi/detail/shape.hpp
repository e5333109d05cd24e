// A shape is a list of squares, such as `a1b1c1`. The evaluation lays it on the board in all ways.
#pragma once

#include <cstddef>
#include <damier/games/reversi/detail/kernels.hpp>
#include <string_view>

namespace damier::detail::reversi {

// The square of a shape's digit, under one of the board's eight symmetries.
constexpr int shape_square(std::string_view shape, std::size_t digit, int symmetry) {
  const int column = (shape[2 * digit] - 'a') ^ ((symmetry & 1) != 0 ? 7 : 0);
  const int row = (shape[2 * digit + 1] - '1') ^ ((symmetry & 2) != 0 ? 7 : 0);
  return (symmetry & 4) != 0 ? 8 * column + row : 8 * row + column;
}

constexpr Bitboard shape_squares(std::string_view shape, int symmetry) {
  Bitboard squares = 0;
  for (std::size_t digit = 0; digit < shape.size() / 2; ++digit)
    squares |= bit(shape_square(shape, digit, symmetry));
  return squares;
}

}  // namespace damier::detail::reversi
