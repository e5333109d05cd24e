// The Royal Game of Ur's program.
#include "ur.hpp"

#include <damier/cli/program.hpp>

int main(int argc, char** argv) {
  const damier::Program<damier::Trainable<Ur>> program{
      .options = {{"--pieces", "N", "Of each side (default 7)"}},
      .make =
          [](const damier::OptionValues& values) {
            return Ur{values.number("--pieces", 1, 7).value_or(7)};
          },
      .describe =
          [](const Ur& game) { return std::string("pieces=").append(std::to_string(game.pieces)); },
      .view =
          [](const Ur&, const damier::ConsoleOptions&, const damier::OptionValues&) {
            return damier::ConsoleView<damier::Trainable<Ur>>{
                .sides = {"X", "o"},
                .help = "A move is enter, or the square that a piece leaves, as in: s5",
                .pass = Ur::pass};
          }};
  return damier::run_program(program, argc, argv);
}
