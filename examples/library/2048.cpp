// 2048's program.
#include "2048.hpp"

#include <damier/cli/program.hpp>

int main(int argc, char** argv) {
  const damier::Program<damier::Trainable<Game2048>> program{
      .options = {{"--size", "N|ROWSxCOLUMNS", "The board, with sides from 2 to 4 (default 4)"}},
      .make =
          [](const damier::OptionValues& values) {
            const auto [rows, columns] = values.size("--size", "4");
            if (std::min(rows, columns) < 2 || std::max(rows, columns) > 4)
              throw damier::InputError("--size: " + values.text("--size") +
                                       " has a side outside 2 to 4");
            return Game2048{static_cast<std::size_t>(rows), static_cast<std::size_t>(columns)};
          },
      .describe =
          [](const Game2048& game) {
            return std::string("size=")
                .append(std::to_string(game.height))
                .append("x")
                .append(std::to_string(game.width));
          }};
  return damier::run_program(program, argc, argv);
}
