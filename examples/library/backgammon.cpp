// Backgammon's program.
#include "backgammon.hpp"

#include <damier/cli/program.hpp>

int main(int argc, char** argv) {
  const damier::Program<damier::Trainable<Backgammon>> program{
      .make = [](const damier::OptionValues&) { return Backgammon{}; },
      .view =
          [](const Backgammon&, const damier::ConsoleOptions&, const damier::OptionValues&) {
            return damier::ConsoleView<damier::Trainable<Backgammon>>{
                .sides = {"X", "O"},
                .help = "A move is each checker's way, as in: 24/18 13/8, bar/22 or 6/off",
                .pass = Backgammon::Move{}};
          }};
  return damier::run_program(program, argc, argv);
}
