// The options of the Royal Game of Ur, for its own program and for the page.
#pragma once

#include <damier/app/program.hpp>

#include "ur.hpp"

template <class Game>
damier::Program<Game> ur_program() {
  const auto make = [](const damier::OptionValues& values) {
    return Ur{values.number("--pieces", 1, 7).value_or(7)};
  };
  const auto describe = [](const Ur& game) {
    return std::string("pieces=").append(std::to_string(game.pieces));
  };
  const auto view = [](const Ur&, const damier::ConsoleOptions&, const damier::OptionValues&) {
    return damier::ConsoleView<Game>{
        .sides = {"X", "o"},
        .help = "A move is enter, or the square that a piece leaves, as in: s5",
        .pass = Ur::pass};
  };
  return {.options = {{"--pieces", "N", "Of each side (default 7)"}},
          .make = make,
          .describe = describe,
          .view = view};
}
