// The size and rules of an N-in-a-row board, and how its cells are numbered.
#pragma once

#include <algorithm>
#include <array>
#include <damier/core/detail/bitboard.hpp>
#include <damier/core/errors.hpp>
#include <damier/core/grid.hpp>
#include <damier/core/score.hpp>
#include <string>

namespace damier {

/// Which N-in-a-row game to play.
struct InARowRules {
  /// The most rows, and the most columns.
  static constexpr int max_side = 31;

  int rows = 15;         ///< The board's height.
  int columns = 15;      ///< The board's width.
  int align = 5;         ///< The stones in a line that win.
  bool gravity = false;  ///< A stone drops to the bottom of its column.
  bool exact = false;    ///< A longer line does not win.
  /// Five in a row, in which a longer line wins only for white, and the first player, black, may
  /// make no such line, no two fours and no two open threes. If it has no other cell, it is a draw.
  bool renju = false;
  bool rows_up =
      false;  ///< Only in the notation: row 1 is at the bottom, as renju players have it.

  friend constexpr bool operator==(const InARowRules&, const InARowRules&) = default;
};

namespace detail::in_a_row {

inline InARowRules validated(const InARowRules& rules) {
  const std::string size = std::to_string(rules.rows) + "x" + std::to_string(rules.columns);
  const int longest = std::max(rules.rows, rules.columns);
  if (std::min(rules.rows, rules.columns) < 1 || longest > InARowRules::max_side) {
    throw InputError("a board of " + size + " is refused: the limit is 1 to " +
                     std::to_string(InARowRules::max_side) + " rows and columns");
  }
  if (rules.align < 1 || rules.align > longest) {
    throw InputError("a line of " + std::to_string(rules.align) + " cannot fit a board of " + size +
                     ": align must be from 1 to " + std::to_string(longest));
  }
  if (rules.renju && (rules.align != 5 || rules.gravity || rules.exact))
    throw InputError(
        "renju is five in a row, without gravity, and has its own rule for longer lines");
  return rules;
}

// Whether a longer line fails to win for this side.
constexpr bool is_exact_for(const InARowRules& rules, Player player) {
  return rules.exact || (rules.renju && player == Player::first);
}

// Steps, as wide as the word that they shift.
using Shifts = std::array<std::uint64_t, 4>;

// Cells are numbered up each column, from the bottom left. A spare cell above each column keeps
// lines from wrapping, so that a step in any direction is one addition, or one shift.
template <std::size_t Words>
struct Geometry : InARowRules {
  using Cells = Bitboard<Words>;

  int stride;                // From one column to the next.
  std::array<int, 4> steps;  // Up, right, and the two diagonals.
  Shifts shifts{};
  Shifts flat_shifts{};  // With a step to the right in place of the one up.
  Cells board;
  Cells bottom;

  explicit Geometry(const InARowRules& rules)
      : InARowRules(rules), stride(rows + 1), steps{1, stride, stride + 1, stride - 1} {
    for (std::size_t way = 0; way < 4; ++way) shifts[way] = static_cast<std::uint64_t>(steps[way]);
    flat_shifts = {shifts[1], shifts[1], shifts[2], shifts[3]};
    for (int column = 0; column < columns; ++column) {
      bottom.set(column * stride);
      for (int height = 0; height < rows; ++height) board.set(column * stride + height);
    }
  }

  bool contains(Cell cell) const {
    return cell.row >= 0 && cell.row < rows && cell.column >= 0 && cell.column < columns;
  }
  int number_of(Cell cell) const { return cell.column * stride + rows - 1 - cell.row; }
  Cell cell_of(int number) const { return {rows - 1 - number % stride, number / stride}; }

  // The cells, and those that touch them.
  Cells widen(const Cells& cells) const {
    const Cells taller = (cells | cells << 1 | cells >> 1) & board;
    return (taller | taller << stride | taller >> stride) & board;
  }

  bool wins(int run, Player player) const {
    return run == align || (run > align && !is_exact_for(*this, player));
  }

  // Gravity leaves only the mirror; a square board also has its diagonals.
  int symmetries() const {
    if (gravity) return 2;
    return rows == columns ? 8 : 4;
  }

  int image_of(int number, int symmetry) const {
    Cell cell = cell_of(number);
    if ((symmetry & 1) != 0) cell.column = columns - 1 - cell.column;
    if ((symmetry & 2) != 0) cell.row = rows - 1 - cell.row;
    if ((symmetry & 4) != 0) std::swap(cell.row, cell.column);
    return number_of(cell);
  }
};

}  // namespace detail::in_a_row
}  // namespace damier
