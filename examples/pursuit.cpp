// The thief and the smuggler: the console game and the subcommands.
#include <damier/console/pursuit.hpp>

#include "commands/commands.hpp"
#include "common/games.hpp"

namespace {

using damier::Pursuit;

app::Setup<Pursuit> set_up_pursuit(const app::Arguments& arguments) {
  const Pursuit game = app::make_pursuit(arguments.rules, arguments.engine.seed.value_or(0));
  const auto cells = [=](const Pursuit::Position& position) {
    return app::letter_grid(game.maze().rows(), game.maze().columns(), [&](int row, int column) {
      return game.letter_at(position, {row, column});
    });
  };
  return {.game = game,
          .name = "Pursuit",
          .rules = app::describe_rules(game),
          .view = [=, keys = arguments.keys](
                      const auto& options) { return damier::console_view(game, options, keys); },
          .cells = cells,
          .mistake = 100};
}

}  // namespace

int main(int argc, char** argv) {
  return app::run_game<Pursuit>(app::ProgramKind::pursuit, "pursuit", set_up_pursuit,
                                {argv + 1, argv + argc});
}
