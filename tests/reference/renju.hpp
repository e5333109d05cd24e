// Renju's forbidden cells, word for word from the rules, on a plain string.
#pragma once

#include <damier/core/cell.hpp>
#include <set>
#include <string>
#include <vector>

namespace reference {

using damier::Cell;

// `X` is black, and `.` empty.
class RenjuBoard {
 public:
  explicit RenjuBoard(std::vector<std::string> rows) : rows_(std::move(rows)) {}

  bool is_forbidden(Cell cell) const {
    const RenjuBoard after = with(cell);
    if (after.has_run(cell, 5, 5)) return false;
    if (after.has_run(cell, 6, 99)) return true;
    std::size_t fours = 0;
    int threes = 0;
    for (const Cell step : steps()) {
      fours += after.fours(cell, step).size();
      bool real = false;
      for (int away = -4; away <= 4; ++away) {
        const Cell next = along(cell, step, away);
        real =
            real || (after.at(next) == '.' && after.with(next).is_straight_four(cell, next, step) &&
                     !after.with(next).has_run(next, 5, 5) && !after.is_forbidden(next));
      }
      threes += real ? 1 : 0;
    }
    return fours > 1 || threes > 1;
  }

 private:
  static std::vector<Cell> steps() { return {{0, 1}, {1, 0}, {1, 1}, {1, -1}}; }
  static Cell along(Cell cell, Cell step, int away) {
    return {cell.row + away * step.row, cell.column + away * step.column};
  }

  char at(Cell cell) const {
    const auto row = static_cast<std::size_t>(cell.row);
    const auto column = static_cast<std::size_t>(cell.column);
    return row < rows_.size() && column < rows_[0].size() ? rows_[row][column] : '#';
  }

  RenjuBoard with(Cell cell) const {
    RenjuBoard copy = *this;
    copy.rows_[static_cast<std::size_t>(cell.row)][static_cast<std::size_t>(cell.column)] = 'X';
    return copy;
  }

  // The black stones in an unbroken line with `cell`, by their distance from it.
  std::set<int> run(Cell cell, Cell step) const {
    std::set<int> stones;
    for (const int way : {-1, 1}) {
      for (int away = 0; at(along(cell, step, away)) == 'X'; away += way) stones.insert(away);
    }
    return stones;
  }

  bool has_run(Cell cell, std::size_t least, std::size_t most) const {
    std::size_t found = 0;
    for (const Cell step : steps())
      found += run(cell, step).size() >= least && run(cell, step).size() <= most ? 1 : 0;
    return found > 0;
  }

  // Each set of four stones, `cell` among them, that one more turns into exactly five.
  std::set<std::set<int>> fours(Cell cell, Cell step) const {
    std::set<std::set<int>> found;
    for (int away = -4; away <= 4; ++away) {
      if (at(along(cell, step, away)) != '.') continue;
      std::set<int> stones = with(along(cell, step, away)).run(cell, step);
      if (stones.size() == 5 && stones.erase(away) == 1) found.insert(stones);
    }
    return found;
  }

  bool is_straight_four(Cell cell, Cell added, Cell step) const {
    const std::set<int> stones = run(cell, step);
    const auto completes = [&](int away) {
      const Cell end = along(cell, step, away);
      return at(end) == '.' && with(end).run(cell, step).size() == 5;
    };
    bool holds_added = false;
    for (const int away : stones) holds_added = holds_added || along(cell, step, away) == added;
    return stones.size() == 4 && holds_added && completes(*stones.begin() - 1) &&
           completes(*stones.rbegin() + 1);
  }

  std::vector<std::string> rows_;
};

}  // namespace reference
