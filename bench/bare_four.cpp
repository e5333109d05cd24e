// The program of Connect Four from its bare rules, with one more subcommand to judge what it
// learns.
#include "reference/bare_four.hpp"

#include <damier/cli/program.hpp>
#include <damier/games/in_a_row.hpp>

namespace {

using BareGame = damier::Trainable<BareFour<6, 7>>;

// Each line starts with the columns played, as in Pons's test sets. The bundled game is the judge.
int count_mistakes(const BareGame& game, const damier::Settings& settings,
                   const damier::OptionValues& values) {
  const damier::InARow rules({.rows = 6, .columns = 7, .align = 4, .gravity = true});
  damier::Engine judge(rules);
  damier::Engine player(game, settings.options);
  int positions = 0;
  int mistakes = 0;
  values.read("FILE", [&](std::istream& input) {
    damier::detail::LineReader reader(input);
    while (const auto line = reader.next()) {
      const std::string played(line->substr(0, line->find(' ')));
      const auto solve = [&](const std::string& columns) {
        auto position = rules.start();
        for (const auto move : parse_moves(rules, position, columns))
          position = rules.apply(position, move);
        return judge.solve_weak(position).score;
      };
      const damier::Score result = solve(played);
      auto position = BareGame::start();
      for (const char column : played) position = BareGame::apply(position, column - '1');
      player.clear();
      const int chosen = player.search(position, settings.limits).line.front();
      mistakes += -solve(played + BareGame::format_move(chosen)) == result ? 0 : 1;
      ++positions;
    }
    return 0;
  });
  std::cout << mistakes << " of " << positions << " moves change the result\n";
  return 0;
}

}  // namespace

int main(int argc, char** argv) {
  return damier::run_program<BareGame>(
      {.make = [](const damier::OptionValues&) { return BareFour<6, 7>{}; },
       .subcommands = {{"mistakes",
                        "Counts the chosen moves that change the result",
                        count_mistakes,
                        {{"FILE", "FILE", "Positions, one a line"}}}}},
      argc, argv);
}
