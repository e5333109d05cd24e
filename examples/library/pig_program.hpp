// Pig's options, for its own program and for the page.
#pragma once

#include <damier/app/program.hpp>

#include "pig.hpp"

struct CountedPig : Pig {
  std::vector<damier::PageCounter> page_counters(Position p) const {
    const int mover = static_cast<int>(p.mover);
    const int own = p.own + (outcome(p) ? p.turn : 0);
    return {{"at stake", p.turn}, {"goal", goal}, {"", own, mover}, {"", p.other, 1 - mover}};
  }
};

template <class Game>
damier::Program<Game> pig_program() {
  const auto make = [](const damier::OptionValues& values) {
    Game game;
    game.goal = values.number("--goal", 1, 10'000).value_or(100);
    return game;
  };
  const auto describe = [](const Pig& game) {
    return std::string("goal=").append(std::to_string(game.goal));
  };
  return {.options = {{"--goal", "N", "The points that win (default 100)"}},
          .make = make,
          .describe = describe};
}
