// `standings`: the table of a tournament, and its page, from files of its rows.
#pragma once

#include <damier/referee/pairing.hpp>
#include <damier/report/seat_standings.hpp>
#include <deque>

namespace damier::detail::app {

inline constexpr std::size_t most_contests = 100;

// Names each bad row, and returns the exit status. `read` returns those of one file.
inline int read_results(const Arguments& arguments,
                        const std::function<std::vector<std::string>(std::istream&)>& read) {
  int status = 0;
  for (const std::string& file : arguments.files) {
    for (const std::string& fault : read_named(file, std::cref(read))) {
      warn(std::string(file).append(": ").append(fault));
      status = bad_line_status;
    }
  }
  return status;
}

// For a game with seats. Each set of rules has its own table.
inline int run_seat_standings(const Arguments& arguments) {
  std::map<std::string, SeatStandings> contests;
  const int status = read_results(arguments, [&](std::istream& input) {
    return read_seat_rows(input, [&](const SeatRow& row) {
      if (contests.size() == most_contests && !contests.contains(row.rules))
        throw InputError("past the limit of 100 sets of rules");
      contests[row.rules].add(row);
    });
  });
  if (contests.empty()) contests[""];
  std::optional<TextTable> rows;
  if (arguments.tsv) rows.emplace(SeatStandings().columns(true), true);
  for (const char* gap = ""; const auto& [rules, standings] : contests) {
    if (!rows && contests.size() > 1)
      std::cout << std::exchange(gap, "\n") << printable(rules) << '\n';
    rows ? standings.add_rows_to(*rows, true) : standings.print();
  }
  flush_output();
  return status;
}

class StandingsCommand {
 public:
  StandingsCommand(const AnyProgram& program, const Arguments& arguments)
      : program_(program), arguments_(arguments) {}

  int run() {
    if (program_.code.has_seats) {
      refuse_page_of_seats(true, arguments_);
      return run_seat_standings(arguments_);
    }
    if (!arguments_.match.html.empty())
      require_writable(arguments_.match.html, arguments_.overwrite);
    const int status = read_results(arguments_, [&](std::istream& input) {
      return read_game_rows(input, [&](const GameRow& row) { add(row); });
    });
    if (contests_.empty()) contest_of({});
    show();
    return status;
  }

 private:
  // The games under one set of rules. Results under other rules say nothing of them.
  struct Contest {
    std::string rules;
    std::unique_ptr<ReportPage> page;
    Standings standings{};
  };

  void add(GameRow row) {
    if (!row.discs) recount_discs(row);
    Contest& contest = contest_of(row);
    const Standings::Counted counted = contest.standings.add(row, [&] { return can_repeat(row); });
    row.number = counted.number;
    if (contest.page) contest.page->add(row, counted.repeats);
  }

  Contest& contest_of(const GameRow& row) {
    const std::string rules = rules_of(row);
    const auto found = std::ranges::find(contests_, rules, &Contest::rules);
    if (found != contests_.end()) return *found;
    if (contests_.size() == most_contests) throw InputError("past the limit of 100 sets of rules");
    return contests_.emplace_back(Contest{
        rules, page_for(page_path(contests_.size()), rules, arguments_.overwrite,
                        [this](const GameRow& any) { return replay_of(game_of(any), any); })});
  }

  fs::path page_path(std::size_t contest) const {
    const std::string& path = arguments_.match.html;
    return path.empty() ? fs::path() : numbered(path, static_cast<int>(contest) + 1);
  }

  void show() {
    std::optional<TextTable> rows;
    if (arguments_.tsv) rows.emplace(Standings().columns(true), true);
    for (std::size_t index = 0; index < contests_.size(); ++index) {
      const auto& [rules, page, standings] = contests_[index];
      if (standings.repeats() > 0) {
        warn(std::to_string(standings.repeats()) +
             " games repeat an earlier one move for move, and count as no evidence");
      }
      if (page) page->write(standings);
      if (page && index > 0) warn("the page of " + rules + " is " + page_path(index).string());
      if (rows) {
        for (const Standings::Entry& entry : standings.ranked())
          rows->add(standings.cells(entry, true));
        continue;
      }
      if (contests_.size() > 1) std::cout << (index > 0 ? "\n" : "") << printable(rules) << '\n';
      standings.print();
    }
    flush_output();
  }

  // As this program writes them, if it knows them.
  std::string rules_of(const GameRow& row) {
    try {
      game_of(row);
      return rules_cell(*setup_);
    } catch (const InputError&) {
      return row.rules;
    }
  }

  // A game that this program cannot judge is taken at its word.
  bool can_repeat(const GameRow& row) {
    const AnyGame* game = nullptr;
    try {
      game = &game_of(row);
      return !game->hooks().chance &&
             ends_the_game(*game, damier::parse_moves(*game, game->start(), row.moves));
    } catch (const InputError&) {
      return game == nullptr;
    }
  }

  // Under the row's rules; or, if it has none, those of the command line.
  const AnyGame& game_of(const GameRow& row) {
    if (setup_ && rules_ == row.rules) return setup_->game;
    const std::string name = printable(program_.name) + ' ';
    if (!row.rules.empty() && !(row.rules + ' ').starts_with(name))
      throw InputError("it is a game of " + in_quotes(row.rules));
    setup_.emplace(set_up(program_, arguments_,
                          {.rules = row.rules.substr(std::min(name.size(), row.rules.size()))}));
    rules_ = row.rules;
    return setup_->game;
  }

  // A row of version 1 has no discs, so they are counted from its moves, if this game allows those.
  void recount_discs(GameRow& row) {
    try {
      const AnyGame& game = game_of(row);
      const AnyPosition last =
          apply_all(game, game.start(), damier::parse_moves(game, game.start(), row.moves));
      if (row.reason != "rules" || game.outcome(last)) count_discs(game, last, row);
    } catch (const InputError&) {
      return;
    }
  }

  const AnyProgram& program_;
  const Arguments& arguments_;
  std::optional<Setup> setup_;
  std::string rules_;
  std::deque<Contest> contests_;
};

}  // namespace damier::detail::app
