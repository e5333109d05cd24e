// What a match or a tournament shows while it runs.
#pragma once

#include <damier/cli/detail/standings.hpp>

namespace damier::detail::cli {

// Shows a running tournament: each row as it comes, a progress bar, and at the end the standings.
class Scoreboard {
 public:
  Scoreboard(const std::vector<std::string>& names, int games, bool tsv);

  void add(const GameRow& row, const std::string& message, bool repeats);
  void finish();
  // Says so, if games have repeated each other.
  void warn_of_repeats() const;

 private:
  TextTable table_;
  Standings standings_;
  Progress progress_;
  int games_;
  int played_ = 0;
  int repeats_ = 0;
  bool tsv_;
};

inline std::vector<Column> game_columns(const std::vector<std::string>& names, bool tsv) {
  std::vector<Column> columns{{"game", 5},
                              {"first", -widest(names)},
                              {"second", -widest(names)},
                              {"result", 7},
                              {"reason", -7}};
  if (tsv) columns.push_back({"moves"});
  return columns;
}

inline Scoreboard::Scoreboard(const std::vector<std::string>& names, int games, bool tsv)
    : table_(game_columns(names, tsv), tsv), games_(games), tsv_(tsv) {}

inline void Scoreboard::add(const GameRow& row, const std::string& message, bool repeats) {
  progress_.clear();
  const auto name = [&](const std::string& text) { return tsv_ ? name_as_cell(text) : text; };

  table_.add({std::to_string(row.number), name(row.first), name(row.second),
              format_result(row.result), row.reason, row.moves});
  if (!message.empty())
    warn("game " + std::to_string(row.number) + ": " + (row.result < 0 ? row.first : row.second) +
         " loses: " + message);
  standings_.add(row, repeats);
  repeats_ += repeats ? 1 : 0;
  progress_.show(static_cast<double>(++played_) / games_);
}

inline void Scoreboard::finish() {
  progress_.clear();
  if (tsv_) return;
  std::cout << '\n';
  standings_.print(false);
}

inline void Scoreboard::warn_of_repeats() const {
  if (repeats_ > 0) {
    warn(
        std::to_string(repeats_) + " of the " + std::to_string(played_) +
        " games repeat an earlier one move for move, and count as no evidence: give more openings");
  }
}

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

}  // namespace damier::detail::cli
