// What the commands need to know of a game beyond its rules.
#pragma once

#include <damier/console/options.hpp>
#include <damier/core/notation.hpp>
#include <functional>
#include <string>
#include <vector>

#include "common/arguments.hpp"
#include "common/position_lines.hpp"

namespace app {

template <class G>
struct Setup {
  G game;
  std::string name;
  std::string rules{};  // For a record.
  std::function<damier::ConsoleView<G>(const damier::ConsoleOptions&)> view{};
  // The letter on each cell, row by row: `X` for the first player, `O`, `#` or `.`.
  std::function<std::vector<std::string>(const damier::PositionOf<G>&)> cells{};
  damier::Score mistake = 0;  // A loss of this much is marked in a review.
  int gravity_columns = 0;    // See `PositionLines`.
  std::function<void(const damier::Settings&)> speak{};  // The protocol that the command names.

  damier::PositionOf<G> position(const Arguments& arguments) const {
    try {
      return damier::parse_position(game, position_text(arguments));
    } catch (const damier::InputError& error) {
      throw damier::InputError(std::string("--position: ") + error.what());
    }
  }

  std::string position_text(const Arguments& arguments) const {
    return without_score(arguments.position.value_or(""), gravity_columns);
  }

  std::string move_of(const damier::Result<damier::MoveOf<G>>& result) const {
    return result.move ? game.format_move(*result.move) : "-";
  }
};

template <class G>
using SetupMaker = Setup<G> (*)(const Arguments&);

// For `Setup::cells`.
inline std::vector<std::string> letter_grid(
    int rows, int columns, const std::function<char(int row, int column)>& letter) {
  std::vector<std::string> grid;
  for (int row = 0; row < rows; ++row) {
    grid.emplace_back();
    for (int column = 0; column < columns; ++column) grid.back() += letter(row, column);
  }
  return grid;
}

}  // namespace app
