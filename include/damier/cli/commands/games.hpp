// `games`: lists the games of a file, or writes them in another format.
#pragma once

#include <damier/app/game_files.hpp>
#include <damier/app/game_writers.hpp>
#include <damier/report/game_rows.hpp>
#include <damier/report/text_table.hpp>

namespace damier::detail::app {

inline std::string result_cell(const AnyGame& game, const PlayedGame<AnyGame>& played) {
  if (const std::optional<GameResult> result = result_of(game, played))
    return format_result(result->sign);
  const auto payoffs = game.payoffs(apply_all(game, played.start, played.moves));
  return payoffs ? format_payoffs(*payoffs) : "*";
}

inline int run_games(const AnyProgram& program, const Arguments& arguments) {
  const std::string& name = arguments.files[0];
  const auto write = arguments.to.empty() ? nullptr : writer_for(program, lower_case(arguments.to));
  std::optional<TextTable> table;
  int status = 0;
  const auto complain = [&](const std::string& message) {
    warn(name + ": " + message);
    status = bad_line_status;
  };
  const auto print = [&](const FiledGame& game) {
    const StoredGame<AnyGame>& stored = game.stored;
    const std::string place = "game " + std::to_string(game.number) + ": ";
    if (!stored.refusal.empty()) {
      complain(game.why_skipped());
      return;
    }
    if (!stored.warning.empty()) warn(name + ": " + place + stored.warning);
    if (!stored.played.damage.empty())
      complain(stored.played.damage + "; the moves before it are kept");
    if (write) {
      try {
        std::cout << write(game) + '\n';
      } catch (const InputError& error) {
        complain(place + error.what());
      }
      flush_output();
      return;
    }
    if (!table) {
      table.emplace(std::vector<Column>{{"game", 5},
                                        {"first", -20},
                                        {"second", -20},
                                        {"result", -7},
                                        {"plies", 5},
                                        {"title"}},
                    arguments.tsv);
    }
    table->add({std::to_string(game.number), name_as_cell(stored.players[0]),
                name_as_cell(stored.players[1]), result_cell(game.setup.game, stored.played),
                std::to_string(stored.played.moves.size()), name_as_cell(stored.title)});
  };
  const GameFile file = open_games(name);
  with_error_source(name,
                    [&] { for_chosen_games(program, arguments, arguments.choice, file, print); });
  return status;
}

}  // namespace damier::detail::app
