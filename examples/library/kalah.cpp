// Kalah's program, with a subcommand of its own that shows what each hook gains.
#include <damier/cli/program.hpp>
#include <iomanip>
#include <iostream>

#include "kalah_program.hpp"
#include "kalah_tables.hpp"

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

int measure_hooks(const kalah::Tabled& /*game*/, const damier::Settings& /*settings*/,
                  const damier::OptionValues& /*values*/) {
  std::cout << std::fixed << std::setprecision(3)
            << "    hook    depth 14  seconds     solving  seconds    value\n";
  measure<kalah::Scored>("evaluate");
  measure<kalah::Keyed>("key");
  measure<kalah::Ordered>("priority");
  measure<kalah::Bounded>("bounds");
  return 0;
}

}  // namespace

int main(int argc, char** argv) {
  auto program = kalah_program<damier::Trainable<kalah::Tabled>, kalah::Tabled>();
  program.subcommands = {{"measure", "Shows what each hook gains", measure_hooks}};
  return damier::run_program(program, argc, argv);
}
