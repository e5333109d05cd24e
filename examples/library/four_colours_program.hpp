// The options of Reversi for three or four, for its own program and for the page.
#pragma once

#include <damier/app/program.hpp>

#include "four_colours.hpp"

template <class Game>
damier::Program<Game> four_colours_program() {
  const auto make = [](const damier::OptionValues& values) {
    return FourColours{values.number("--colours", 3, 4).value_or(4)};
  };
  const auto describe = [](const FourColours& game) {
    return std::string("colours=").append(std::to_string(game.colours));
  };
  return {.options = {{"--colours", "N", "The players: 3 or 4 (the default)"}},
          .make = make,
          .describe = describe};
}
