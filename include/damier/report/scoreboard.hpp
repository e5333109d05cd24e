// What a match or a tournament shows while it runs: each row as it comes, a progress bar, and at
// the end the standings.
#pragma once

#include <damier/report/page.hpp>
#include <damier/report/standings.hpp>

namespace damier::detail::app {

class Scoreboard {
 public:
  // Any page must outlive it. `with_dice`, a game that comes twice is no repeat.
  Scoreboard(const std::vector<std::string>& names, int games, bool tsv, ReportPage* page,
             bool with_dice = false)
      : names_(names), page_(page), games_(std::max(games, 1)), with_dice_(with_dice) {
    if (tsv) {
      std::cout << header_line();
      flush_output();
      return;
    }
    table_.emplace(std::vector<Column>{{"game", 5},
                                       {"first", -widest(names)},
                                       {"second", -widest(names)},
                                       {"result", 7},
                                       {"reason", -7},
                                       {"note"}},
                   false);
  }

  bool has(int number) const { return standings_.has(number); }

  void add(const GameRow& row) {
    progress_.clear();
    const int repeats = standings_.add(row, [&] { return !with_dice_; }).repeats;
    if (table_) {
      table_->add({std::to_string(row.number), row.first, row.second, format_result(row.result),
                   row.reason, note_on(row, repeats)});
    } else {
      std::cout << line_of(row);
      flush_output();
    }
    if (!row.fault.empty())
      warn("game " + std::to_string(row.number) + ": " + row.loser() + " loses: " + row.fault);
    if (page_ != nullptr) page_->add(row, repeats);
    progress_.show(static_cast<double>(standings_.games()) / games_);
  }

  // `planned` counts the games of every shard.
  void finish(int planned, bool stopped) {
    progress_.clear();
    standings_.expect(names_, static_cast<std::size_t>(planned));
    if (stopped && !table_ && !standings_.unfinished().empty()) warn(standings_.unfinished());
    if (page_ != nullptr) page_->write(standings_);
    if (!table_) return;
    std::cout << '\n';
    standings_.print();
  }

  void warn_of_repeats() const {
    if (standings_.repeats() == 0) return;
    warn(
        std::to_string(standings_.repeats()) + " of the " + std::to_string(standings_.games()) +
        " games repeat an earlier one move for move, and count as no evidence: give more openings");
  }

 private:
  std::optional<TextTable> table_;  // For people.
  Standings standings_;
  std::vector<std::string> names_;
  ReportPage* page_;
  Progress progress_;
  int games_;
  bool with_dice_;
};

// Names that are safe to print, and all different.
inline std::vector<std::string> distinct_names(std::vector<std::string> names) {
  std::set<std::string> taken;
  for (std::string& name : names) {
    const std::string plain(trim(printable(name)));
    name = plain.empty() ? "unnamed" : plain;
    for (int copy = 2; !taken.insert(name).second; ++copy)
      name = plain + " #" + std::to_string(copy);
  }
  return names;
}

}  // namespace damier::detail::app
