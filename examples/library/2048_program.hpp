// 2048's options, for its own program and for the page.
#pragma once

#include <damier/app/program.hpp>

#include "2048.hpp"

template <class Game>
damier::Program<Game> program_of_2048() {
  const auto make = [](const damier::OptionValues& values) {
    const auto [rows, columns] = values.size("--size", "4");
    if (std::min(rows, columns) < 2 || std::max(rows, columns) > 4)
      throw damier::InputError("--size: " + values.text("--size") + " has a side outside 2 to 4");
    return Game2048{static_cast<std::size_t>(rows), static_cast<std::size_t>(columns)};
  };
  const auto describe = [](const Game2048& game) {
    return std::string("size=")
        .append(std::to_string(game.height))
        .append("x")
        .append(std::to_string(game.width));
  };
  return {
      .options = {{"--size", "N|ROWSxCOLUMNS", "The board, with sides from 2 to 4 (default 4)"}},
      .make = make,
      .describe = describe};
}
