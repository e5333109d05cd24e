// N-in-a-row's options, for its own program, the referee and the page.
#pragma once

#include <damier/cli/setup.hpp>
#include <damier/games/in_a_row.hpp>
#include <damier/games/in_a_row/book.hpp>
#include <damier/protocols/in_a_row_files.hpp>

inline damier::Program<damier::InARow> in_a_row_program() {
  using damier::InARow;
  const auto make = [](const damier::OptionValues& values) {
    const bool gravity = values.has("--gravity");
    const auto [rows, columns] = values.size("--size", gravity ? "6x7" : "15");
    const int align = values.number("--align", 1, 1000).value_or(gravity ? 4 : 5);
    return InARow({rows, columns, align, gravity, values.has("--exact"), values.has("--renju"),
                   values.has("--rows-up")});
  };
  const auto describe = [](const InARow& game) {
    return game.describe_rules() + (game.rules().rows_up ? " rows-up" : "");
  };
  return {.name = "in_a_row",
          .description = "N-in-a-row: gomoku, renju, Connect Four, tic-tac-toe.",
          .options = {{"--size", "N|RxC", "Rows and columns"},
                      {"--align", "N", "Stones in a line that win (default 5, or 4 with gravity)"},
                      {"--gravity", "", "Stones drop, as in Connect Four"},
                      {"--exact", "", "A longer line does not win"},
                      {"--renju", "", "Black may make no overline, double four or double three",
                       "--gravity --exact"},
                      {"--rows-up", "", "Row 1 is at the bottom, not at the top"}},
          .make = make,
          .describe = describe,
          .mistake = 150,
          .formats = damier::in_a_row_formats(),
          .book = [](const InARow& game) { return damier::in_a_row_book(game.rules()); }};
}
