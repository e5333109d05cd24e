// N-in-a-row: the console game, the subcommands and the Gomocup protocol.
#include <damier/console/in_a_row.hpp>
#include <damier/protocols/gomocup.hpp>

#include "commands/commands.hpp"
#include "common/games.hpp"

namespace {

using damier::InARow;

app::Setup<InARow> set_up_in_a_row(const app::Arguments& arguments) {
  const damier::InARowRules rules =
      damier::detail::in_a_row::validated(app::in_a_row_rules(arguments.rules));
  const std::string& weights = arguments.engine.weights;
  const InARow game =
      weights.empty() ? InARow(rules) : app::read_bytes_with(weights, [&](std::string_view file) {
        return InARow(rules, file);
      });
  const auto cells = [=](const InARow::Position& position) {
    return app::letter_grid(rules.rows, rules.columns, [&](int row, int column) {
      return damier::detail::in_a_row::stone_letter(game.stone_at(position, {row, column}));
    });
  };
  return {.game = game,
          .name = "N-in-a-row, " + app::describe_rules(rules),
          .rules = app::describe_rules(rules),
          .view = [=](const auto& options) { return damier::console_view(game, options); },
          .cells = cells,
          .mistake = 150,
          .gravity_columns = rules.gravity ? rules.columns : 0,
          .speak =
              [=](const auto& settings) {
                damier::speak_gomocup(game, settings, std::cin, std::cout);
              }};
}

}  // namespace

int main(int argc, char** argv) {
  std::vector<std::string> words(argv + 1, argv + argc);
  // Gomocup's managers pass no arguments, want this name, and give each engine one core.
  if (std::filesystem::path(argv[0]).filename().string().starts_with("pbrain-")) {
    if (!damier::detail::contains(words, std::string("--threads")))
      words.insert(words.begin(), {"--threads", "1"});
    words.insert(words.begin(), "gomocup");
  }
  return app::run_game<InARow>(app::ProgramKind::in_a_row, "in_a_row", set_up_in_a_row, words);
}
