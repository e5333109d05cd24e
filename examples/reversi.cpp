// Reversi: the console game and the subcommands, with GTP and NBoard.
#include "reversi.hpp"

#include <damier/cli/program.hpp>
#include <damier/console/reversi.hpp>
#include <damier/protocols/gtp.hpp>
#include <damier/protocols/nboard.hpp>

int main(int argc, char** argv) {
  using namespace damier;
  Program<PatternReversi> program = reversi_program();
  program.view = [](const auto& game, const auto& options, const auto&) {
    return console_view(game, options);
  };
  program.subcommands = {
      protocol_subcommand("gtp", "Speaks GTP", speak_gtp<PatternReversi>),
      protocol_subcommand("nboard", "Speaks the NBoard protocol", speak_nboard<PatternReversi>)};
  return run_program(program, argc, argv);
}
