// Reversi: the console game and the subcommands, with its book, GTP, NBoard and players' files.
#include <damier/cli/program.hpp>
#include <damier/console/reversi.hpp>
#include <damier/games/reversi/book.hpp>
#include <damier/games/reversi/trained.hpp>
#include <damier/protocols/gtp.hpp>
#include <damier/protocols/nboard.hpp>
#include <damier/protocols/reversi_files.hpp>

int main(int argc, char** argv) {
  using namespace damier;
  const Program<PatternReversi> program{
      .name = "reversi",
      .description = "Reversi.",
      .make = [](const OptionValues&) { return trained_reversi(); },
      .view = [](const auto& game, const auto& options,
                 const auto&) { return console_view(game, options); },
      .language = Language::french,
      .mistake = 6,
      .subcommands = {protocol_subcommand("gtp", "Speaks GTP", speak_gtp<PatternReversi>),
                      protocol_subcommand("nboard", "Speaks the NBoard protocol",
                                          speak_nboard<PatternReversi>)},
      .formats = reversi_formats<PatternReversi>(),
      .book = [](const auto&) { return reversi_book(); }};
  return run_program(program, argc, argv);
}
