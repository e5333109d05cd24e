// The pursuit game's grid, under its classic names.
#pragma once

#include <damier/console/pursuit.hpp>
#include <iostream>
#include <utility>
#include <vector>

// NOLINTBEGIN(readability-identifier-naming): the names are given.
namespace damier::classic {

/// A row of the grid.
using CVLine = std::vector<char>;
/// The grid.
using CMatrix = std::vector<CVLine>;
/// A row and a column.
using CPosition = std::pair<unsigned, unsigned>;

/// The first player.
inline constexpr char kTokenPlayer1 = 'X';
/// The second player.
inline constexpr char kTokenPlayer2 = 'O';
/// A free cell.
inline constexpr char kEmpty = ' ';

/// Clears the terminal. The escape code is written whatever the output is.
inline void clearScreen() { std::cout << detail::clear_screen << std::flush; }

/// Clears the terminal, resets the colour, and prints the grid with each token in its colour.
inline void showMatrix(const CMatrix& matrix) {
  std::cout << detail::pursuit::draw_matrix(matrix, true) << std::flush;
}

}  // namespace damier::classic
// NOLINTEND(readability-identifier-naming)
