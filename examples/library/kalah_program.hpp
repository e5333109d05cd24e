// Kalah's options, for its own program and for the page.
#pragma once

#include <damier/app/program.hpp>

#include "kalah.hpp"

struct CountedKalah : kalah::Kalah {
  static std::vector<damier::PageCounter> page_counters(const Position& p) {
    const int mover = static_cast<int>(p.mover);
    return {{"in store", p.pits[6], mover}, {"in store", p.pits[13], 1 - mover}};
  }
};

// `Rules` is the game, and `Game` either that or its `Trainable`.
template <class Game, class Rules = Game>
damier::Program<Game> kalah_program() {
  const auto make = [](const damier::OptionValues& values) {
    Rules game;
    game.seeds = static_cast<std::uint8_t>(values.number("--seeds", 1, 20).value_or(4));
    game.empty_capture = values.has("--empty-capture");
    return game;
  };
  return {.options = {{"--seeds", "N", "In each pit (default 4)"},
                      {"--empty-capture", "",
                       "A last seed is captured even if the pit opposite is empty"}},
          .make = make};
}
