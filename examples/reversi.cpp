// Reversi: the console game, the subcommands, GTP and NBoard.
#include <damier/console/reversi.hpp>
#include <damier/games/reversi/trained.hpp>
#include <damier/protocols/gtp.hpp>
#include <damier/protocols/nboard.hpp>

#include "commands/commands.hpp"

namespace {

using damier::PatternReversi;

app::Setup<PatternReversi> set_up_reversi(const app::Arguments& arguments) {
  const std::string& weights = arguments.engine.weights;
  const PatternReversi game =
      weights.empty() ? damier::trained_reversi()
                      : app::read_bytes_with(
                            weights, [](std::string_view file) { return PatternReversi(file); });
  const auto cells = [](const PatternReversi::Position& position) {
    const std::string board = damier::detail::reversi::format_board(position);
    return app::letter_grid(8, 8, [&](int row, int column) {
      return board[8 * static_cast<std::size_t>(row) + static_cast<std::size_t>(column)];
    });
  };
  const auto speak = arguments.command == "gtp" ? damier::speak_gtp<PatternReversi>
                                                : damier::speak_nboard<PatternReversi>;
  return {.game = game,
          .name = "Reversi",
          .view = [=](const auto& options) { return damier::console_view(game, options); },
          .cells = cells,
          .mistake = 6,
          .speak = [=](const auto& settings) { speak(game, settings, std::cin, std::cout); }};
}

}  // namespace

int main(int argc, char** argv) {
  return app::run_game<PatternReversi>(app::ProgramKind::reversi, "reversi", set_up_reversi,
                                       {argv + 1, argv + argc});
}
