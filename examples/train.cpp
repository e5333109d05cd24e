// Trains a game's weights by self-play.
#include "train/train.hpp"

#include "common/system.hpp"

int main(int argc, char** argv) {
  return app::run_program(
      app::ProgramKind::train, {argv + 1, argv + argc}, [](const app::Arguments& arguments) {
        if (arguments.game != "reversi" && arguments.game != "in_a_row") {
          throw damier::InputError("the game is " + damier::detail::in_quotes(arguments.game) +
                                   ", not reversi or in_a_row");
        }
        std::filesystem::create_directories(arguments.files[0]);
        const auto train = arguments.game == "reversi" ? app::train_reversi : app::train_in_a_row;
        train(
            {.game = arguments.game,
             .folder = arguments.files[0],
             .seed = app::seed_of_folder(arguments.files[0], arguments.game, arguments.engine.seed),
             .generations = arguments.generations,
             .scale = arguments.scale,
             .threads = arguments.engine.threads.value_or(app::core_count()),
             .shard = arguments.shard});
        app::flush_output();
        return 0;
      });
}
