// Trains a game's weights by self-play.
#include <damier/cli/detail/entry.hpp>

#include "train/train.hpp"

int main(int argc, char** argv) {
  const app::Usage usage{.kind = app::Usage::Kind::trainer,
                         .name = "train",
                         .description = "Trains a game's weights by self-play.",
                         .options = {{"GAME", "", "reversi or in_a_row"},
                                     {"FOLDER", "", "Holds the games and the weights"},
                                     {"--generations", "N", "Stops after this one"},
                                     {"--scale", "N", "Multiplies the number of games"}}};
  return app::run_with_arguments(
      usage, {argv + 1, argv + argc}, [](const app::Arguments& arguments) {
        const std::string game = arguments.own.text("GAME");
        const std::string folder = arguments.own.text("FOLDER");
        if (game != "reversi" && game != "in_a_row")
          throw damier::InputError("the game is " + damier::detail::in_quotes(game) +
                                   ", not reversi or in_a_row");
        const int generations = arguments.own.number("--generations", 1, 1000).value_or(0);
        const double scale =
            damier::detail::parse_decimal(arguments.own.text("--scale", "1")).value_or(-1);
        if (scale < 0 || scale > 100)
          throw damier::InputError(
              "--scale: " + damier::detail::in_quotes(arguments.own.text("--scale")) +
              " is not a number within the limits, 0 to 100");
        std::filesystem::create_directories(folder);
        const auto train = game == "reversi" ? app::train_reversi : app::train_in_a_row;
        train({.game = game,
               .folder = folder,
               .seed = app::seed_of_folder(folder, game, arguments.engine.seed),
               .generations = generations,
               .scale = scale,
               .threads = arguments.engine.threads.value_or(app::core_count()),
               .shard = arguments.shard});
        app::flush_output();
        return 0;
      });
}
