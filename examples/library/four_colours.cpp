// The program of Reversi for three or four.
#include "four_colours.hpp"

#include <damier/cli/program.hpp>

int main(int argc, char** argv) {
  const damier::Program<damier::Trainable<FourColours>> program{
      .options = {{"--colours", "N", "The players: 3 or 4 (the default)"}},
      .make =
          [](const damier::OptionValues& values) {
            return FourColours{values.number("--colours", 3, 4).value_or(4)};
          },
      .describe =
          [](const FourColours& game) {
            return std::string("colours=").append(std::to_string(game.colours));
          }};
  return damier::run_program(program, argc, argv);
}
