// Pig's program.
#include "pig.hpp"

#include <damier/cli/program.hpp>

int main(int argc, char** argv) {
  const damier::Program<Pig> program{
      .options = {{"--goal", "N", "The points that win (default 100)"}},
      .make =
          [](const damier::OptionValues& values) {
            return Pig{values.number("--goal", 1, 10'000).value_or(100)};
          },
      .describe =
          [](const Pig& game) { return std::string("goal=").append(std::to_string(game.goal)); }};
  return damier::run_program(program, argc, argv);
}
