// Plays Kalah at the console; or, given `measure`, shows what each hook gains.
#include "kalah.hpp"

#include <damier/console/console.hpp>
#include <damier/console/terminal.hpp>
#include <damier/testing/check_game.hpp>
#include <iomanip>
#include <iostream>

namespace {

template <class G>
void measure(const char* step) {
  G game;
  const auto searched = damier::search(game, game.start(), {.depth = 14});
  game.seeds = 2;
  const auto solved = damier::solve(game, game.start(), {.nodes = 10'000'000});
  std::cout << std::setw(8) << step << std::setw(12) << searched.nodes << std::setw(9)
            << searched.time.count() << std::setw(12) << solved.nodes << std::setw(9)
            << solved.time.count() << std::setw(9)
            << (solved.exact ? std::to_string(solved.score) : "unsolved") << '\n';
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc == 1) {
    damier::play_console(kalah::Kalah{}, damier::for_this_terminal());
    return 0;
  }
  if (argv[1] != std::string("measure")) throw damier::InputError("usage: kalah [measure]");
  if (const auto fault = damier::check_game(kalah::Kalah{}, {.games = 20}))
    throw std::runtime_error(fault->message);
  std::cout << std::fixed << std::setprecision(3)
            << "    hook    depth 14  seconds     solving  seconds    value\n";
  measure<kalah::Scored>("evaluate");
  measure<kalah::Keyed>("key");
  measure<kalah::Ordered>("priority");
  measure<kalah::Bounded>("bounds");
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
