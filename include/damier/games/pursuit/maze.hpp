// The ground of the pursuit game: a grid, its walls, and where the players start.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <damier/core/grid.hpp>
#include <damier/core/lines.hpp>
#include <damier/core/random.hpp>
#include <damier/core/score.hpp>
#include <istream>
#include <optional>
#include <string>
#include <vector>

namespace damier {

/// A grid with walls and two starting cells. Each way to make one throws `InputError` for bad
/// input.
class Maze {
 public:
  /// The most rows, and the most columns.
  static constexpr int max_side = 200;

  /// A grid without walls. The first player starts top right, and the second bottom left.
  static Maze open(int rows, int columns) {
    if (std::min(rows, columns) < 1 || std::max(rows, columns) > max_side || rows * columns < 2) {
      throw InputError("a grid of " + std::to_string(rows) + "x" + std::to_string(columns) +
                       " is refused: the limit is 1 to " + std::to_string(max_side) +
                       " rows and columns, and at least two cells");
    }
    Maze maze;
    maze.rows_.assign(static_cast<std::size_t>(rows),
                      std::string(static_cast<std::size_t>(columns), '.'));
    maze.starts_ = {Cell{0, columns - 1}, Cell{rows - 1, 0}};
    return maze;
  }

  /// A grid with about a third of its cells walled, in which every free cell can reach every other.
  static Maze random(int rows, int columns, std::uint64_t seed) {
    Maze maze = open(rows, columns);
    Random random(seed);
    for (int tries = rows * columns / 2; tries > 0; --tries) {
      const Cell cell{static_cast<int>(random.below(maze.rows_.size())),
                      static_cast<int>(random.below(maze.rows_[0].size()))};
      if (cell != maze.starts_[0] && cell != maze.starts_[1] && maze.can_be_bypassed(cell))
        maze.at(cell) = '#';
    }
    return maze;
  }

  /// One line a row: `#` a wall, `.` or a space a free cell, `X` and `O` the starts (by default the
  /// corners). Blank lines around the maze are ignored, and short rows are filled with free cells.
  static Maze read(std::istream& input) {
    std::size_t first_line = 0;
    const std::vector<std::string> lines = read_rows(input, first_line);
    const auto longest = std::ranges::max(lines, {}, &std::string::size).size();
    Maze maze = open(static_cast<int>(lines.size()), static_cast<int>(longest));
    std::array<bool, 2> placed{};
    const auto fail = [&](Cell cell, const std::string& why) {
      throw InputError("line " + std::to_string(first_line + static_cast<std::size_t>(cell.row)) +
                       ", column " + std::to_string(cell.column + 1) + ": " + why);
    };
    for (std::size_t row = 0; row < lines.size(); ++row) {
      for (std::size_t column = 0; column < lines[row].size(); ++column) {
        const Cell cell{static_cast<int>(row), static_cast<int>(column)};
        const char letter = detail::to_upper(lines[row][column]);
        const std::size_t side = letter == 'X' ? 0 : 1;
        if (letter == 'X' || letter == 'O') {
          if (std::exchange(placed[side], true)) fail(cell, std::string("a second ") + letter);
          maze.starts_[side] = cell;
        } else if (letter == '#') {
          maze.at(cell) = '#';
        } else if (letter != '.' && letter != ' ') {
          fail(cell, describe(std::string_view(lines[row]).substr(column)) +
                         " is not #, ., a space, X or O");
        }
      }
    }
    for (std::size_t side = 0; side < 2; ++side) {
      if (!maze.is_free(maze.starts_[side]))
        fail(maze.starts_[side],
             std::string(1, "XO"[side]) + " would start on a wall: write it on a free cell");
    }
    if (maze.starts_[0] == maze.starts_[1])
      fail(maze.starts_[0], "X and O would start on one cell: write both");
    return maze;
  }

  /// The grid's height.
  int rows() const { return static_cast<int>(rows_.size()); }
  /// The grid's width.
  int columns() const { return static_cast<int>(rows_[0].size()); }
  /// Where a player starts.
  Cell start(Player player) const { return starts_[static_cast<std::size_t>(player)]; }
  /// Whether the cell is on the grid.
  bool contains(Cell cell) const {
    return cell.row >= 0 && cell.row < rows() && cell.column >= 0 && cell.column < columns();
  }
  /// Whether the cell is on the grid and no wall.
  bool is_free(Cell cell) const {
    return contains(cell) &&
           rows_[static_cast<std::size_t>(cell.row)][static_cast<std::size_t>(cell.column)] != '#';
  }

 private:
  Maze() = default;

  char& at(Cell cell) {
    return rows_[static_cast<std::size_t>(cell.row)][static_cast<std::size_t>(cell.column)];
  }

  static std::string describe(std::string_view text) {
    if (text.front() == '\t') return "a tab";
    return detail::in_quotes(
        text.substr(0, std::max<std::size_t>(detail::character_length(text), 1)));
  }

  // Trailing blanks are dropped, so that a maze is the same whether or not an editor strips them.
  static std::vector<std::string> read_rows(std::istream& input, std::size_t& first_line) {
    constexpr std::size_t most = max_side;
    std::vector<std::string> rows;
    detail::LineReader reader(input);
    while (auto line = reader.next()) {
      if (reader.number() > 50 * most)
        detail::fail_at_line(reader.number(), "the file is too long for a maze");
      line->erase(line->find_last_not_of(detail::blanks) + 1);
      if (line->empty()) continue;
      if (rows.empty()) first_line = reader.number();
      if (line->size() > most || reader.number() - first_line >= most) {
        throw InputError("line " + std::to_string(reader.number()) + ", column " +
                         std::to_string(line->size() > most ? most + 1 : 1) +
                         ": past the limit of " + std::to_string(most) + " rows and columns");
      }
      rows.resize(reader.number() - first_line);
      rows.push_back(*line);
    }
    if (rows.empty()) throw InputError("the maze is empty");
    return rows;
  }

  // Whether the cell's free neighbours stay joined among themselves without it.
  bool can_be_bypassed(Cell cell) const {
    std::vector<Cell> ring;
    for (int down = -1; down <= 1; ++down) {
      for (int right = -1; right <= 1; ++right) {
        const Cell neighbour{cell.row + down, cell.column + right};
        if (neighbour != cell && is_free(neighbour)) ring.push_back(neighbour);
      }
    }
    std::size_t joined = 1;
    for (std::size_t from = 0; from < joined && joined < ring.size(); ++from) {
      for (std::size_t to = joined; to < ring.size(); ++to) {
        const bool touches = std::abs(ring[from].row - ring[to].row) <= 1 &&
                             std::abs(ring[from].column - ring[to].column) <= 1;
        if (touches) std::swap(ring[joined++], ring[to]);
      }
    }
    return joined == ring.size();
  }

  std::vector<std::string> rows_;
  std::array<Cell, 2> starts_{};
};

}  // namespace damier
