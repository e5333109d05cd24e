// N-in-a-row at the console.
#pragma once

#include <damier/console/options.hpp>
#include <damier/games/in_a_row.hpp>
#include <string>

namespace damier {

/// The view for `play_console`. It puts the last move in `( )`, and the winning line in `[ ]`.
inline ConsoleView<InARow> console_view(const InARow& game, const ConsoleOptions& options) {
  const auto draw_board = [game, colour = options.colour](const InARow::Position& position,
                                                          std::optional<int> last) {
    const std::vector<Cell> line = game.winning_line(position);
    return detail::in_a_row::draw_board(game.rules(), [&](Cell cell) {
      const char stone = game.piece_at(position, cell);
      if (stone == '.') return std::string(" . ");
      std::string_view frame = game.move_at(cell) == last ? "()" : "  ";
      if (detail::contains(line, cell)) frame = "[]";
      return frame[0] +
             detail::paint_piece(detail::owner_of(stone), detail::to_upper(stone), colour) +
             frame[1];
    });
  };
  const std::string help = game.rules().gravity ? detail::messages::column_help.in(options.language)
                                                : detail::messages::cell_help.in(options.language);
  return {.sides = {"X", "O"}, .help = help, .draw = draw_board};
}

}  // namespace damier
