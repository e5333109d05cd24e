// `standings`: the table of a tournament, and its page, from files of its rows.
#pragma once

#include <damier/cli/detail/commands/pairing.hpp>

namespace damier::detail::cli {

template <class G>
class StandingsCommand {
 public:
  StandingsCommand(const Program<G>& program, const Arguments& arguments)
      : program_(program), arguments_(arguments) {}

  int run() {
    const auto page = page_for(arguments_, program_.name, arguments_.overwrite,
                               [&](const GameRow& row) { return replay_of(game_of(row), row); });
    Standings standings;
    const auto read = [&](std::istream& input) {
      return read_game_rows(input, [&](GameRow row) {
        if (HasMargin<G> && !row.discs) recount_discs(row);
        const Standings::Repeat repeat = standings.add(row);
        if (page) page->add(row, repeat.of);
      });
    };
    int status = 0;
    for (const std::string& file : arguments_.files) {
      for (const std::string& fault : read_named(file, read)) {
        warn(std::string(file).append(": ").append(fault));
        status = bad_line_status;
      }
    }
    if (standings.repeats() > 0) {
      warn(std::to_string(standings.repeats()) +
           " games repeat an earlier one move for move, so the Elo intervals are too narrow");
    }
    if (page) page->write(standings);
    standings.print(arguments_.tsv);
    return status;
  }

 private:
  // Under the row's rules; or, if it has none, those of the command line.
  const G& game_of(const GameRow& row) {
    if (setup_ && rules_ == row.rules) return setup_->game;
    const std::string name = printable(program_.name) + ' ';
    if (!row.rules.empty() && !(row.rules + ' ').starts_with(name))
      throw InputError("it is a game of " + in_quotes(row.rules));
    setup_.emplace(set_up(program_, arguments_,
                          {.rules = row.rules.substr(std::min(name.size(), row.rules.size()))}));
    rules_ = row.rules;
    return setup_->game;
  }

  // For a row of version 1. One of some other game has no discs.
  void recount_discs(GameRow& row) {
    try {
      const G& game = game_of(row);
      const PositionOf<G> last =
          apply_all(game, game.start(), damier::parse_moves(game, game.start(), row.moves));
      if (row.reason != "rules" || game.outcome(last)) count_discs(game, last, row);
    } catch (const InputError&) {
      return;
    }
  }

  const Program<G>& program_;
  const Arguments& arguments_;
  std::optional<Setup<G>> setup_;
  std::string rules_;
};

}  // namespace damier::detail::cli
