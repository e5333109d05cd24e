// The options of Pig for up to eight, for its own program and for the page.
#pragma once

#include <damier/app/program.hpp>

#include "party_pig.hpp"

struct CountedPartyPig : PartyPig {
  std::vector<damier::PageCounter> page_counters(const Position& p) const {
    std::vector<damier::PageCounter> counters{{"at stake", p.turn}, {"goal", goal}};
    for (std::size_t seat = 0; seat < seats; ++seat)
      counters.push_back(
          {"", p.kept[seat] + (seat == p.seat && outcome(p) ? p.turn : 0), static_cast<int>(seat)});
    return counters;
  }
};

template <class Game>
damier::Program<Game> party_pig_program() {
  const auto make = [](const damier::OptionValues& values) {
    Game game;
    game.goal = values.number("--goal", 1, 10'000).value_or(game.goal);
    game.seats = static_cast<std::size_t>(values.number("--seats", 1, 8).value_or(game.players()));
    return game;
  };
  return {.options = {{"--goal", "N", "The points that win (default 20)"},
                      {"--seats", "N", "The players, up to 8 (default 3)"}},
          .make = make};
}
