// N-in-a-row: the console game and the subcommands, with the Gomocup protocol.
#include "in_a_row.hpp"

#include <damier/cli/program.hpp>
#include <damier/console/in_a_row.hpp>
#include <damier/protocols/gomocup.hpp>

int main(int argc, char** argv) {
  using namespace damier;
  Program<InARow> program = in_a_row_program();
  program.view = [](const auto& game, const auto& options, const auto&) {
    return console_view(game, options);
  };
  program.language = Language::french;
  program.numbered_moves = [](const InARow& game) {
    return game.rules().gravity ? game.columns() : 0;
  };
  program.subcommands = {
      protocol_subcommand("gomocup", "Speaks the Gomocup protocol", speak_gomocup)};

  std::vector<std::string> words(argv, argv + argc);
  // Gomocup's managers pass no arguments, want this name, and give each engine one core.
  if (std::filesystem::path(argv[0]).filename().string().starts_with("pbrain-")) {
    if (std::ranges::count(words, "--threads") == 0)
      words.insert(words.begin() + 1, {"--threads", "1"});
    words.insert(words.begin() + 1, "gomocup");
  }
  return run_program(program, words);
}
