// The standings of a tournament, with its cross table.
#pragma once

#include <algorithm>
#include <damier/cli/detail/arguments.hpp>
#include <damier/cli/detail/game_rows.hpp>
#include <damier/cli/detail/system.hpp>
#include <damier/cli/detail/text_table.hpp>
#include <damier/core/detail/files.hpp>
#include <damier/core/key.hpp>
#include <damier/play/elo.hpp>
#include <iostream>
#include <istream>
#include <map>
#include <set>
#include <string>
#include <vector>

namespace damier::detail::cli {

class Standings {
 public:
  // A game that repeats another counts for the score, but not for the Elo and its interval.
  void add(const GameRow& row, bool repeats = false);

  // Adds the rows of a file. Returns a message for each line that had to be left out.
  std::vector<std::string> read(std::istream& input);

  // Of the rows read, those with the same players and moves as an earlier one.
  int repeats_read() const { return repeats_read_; }

  void print(bool tsv) const;

 private:
  struct Entry {
    Tally total;
    Tally distinct;
    int forfeits = 0;
    std::map<const Entry*, double> points_against;
  };

  std::map<std::string, Entry> entries_;
  std::set<int> numbers_;
  std::set<Key128> games_read_;
  int repeats_read_ = 0;
};

inline constexpr std::size_t most_engines = 1000;

inline int widest(const std::vector<std::string>& names) {
  std::size_t width = 6;
  for (const std::string& name : names) width = std::max(width, name.size());
  return static_cast<int>(width);
}

inline std::string rounded(double elo) { return format_signed(static_cast<int>(std::lround(elo))); }

inline void Standings::add(const GameRow& row, bool repeats) {
  const auto count = [&](Entry& own, const Entry& other, int result) {
    own.total.add(result);
    if (!repeats) own.distinct.add(result);
    own.points_against[&other] += (result + 1) / 2.0;
  };
  Entry& first = entries_[row.first];
  Entry& second = entries_[row.second];
  count(first, second, row.result);
  count(second, first, -row.result);
  if (row.reason != "rules") ++(row.result < 0 ? first : second).forfeits;
}

inline std::vector<std::string> Standings::read(std::istream& input) {
  return read_game_rows(input, [&](const GameRow& row) {
    const auto is_new = [&](const std::string& name) { return !entries_.contains(name); };
    if (entries_.size() >= most_engines && (is_new(row.first) || is_new(row.second)))
      throw InputError("past the limit of 1000 engines");
    if (!numbers_.insert(row.number).second)
      throw InputError("game " + std::to_string(row.number) + " is already counted");
    if (row.reason == "rules" && !row.moves.empty() &&
        !games_read_.insert(hash_fields(row.first, row.second, row.moves)).second)
      ++repeats_read_;
    add(row);
  });
}

inline void Standings::print(bool tsv) const {
  std::vector<std::string> names;
  names.reserve(entries_.size());
  for (const auto& [name, entry] : entries_) names.push_back(name);
  std::ranges::sort(names, {}, [&](const std::string& name) {
    return std::pair(-entries_.at(name).total.points(), name);
  });
  std::vector<const Entry*> ranked;
  ranked.reserve(names.size());
  for (const std::string& name : names) ranked.push_back(&entries_.at(name));
  std::vector<Column> columns{{"rank", 4},     {"engine", -widest(names)},
                              {"games", 5},    {"wins", 5},
                              {"draws", 5},    {"losses", 6},
                              {"forfeits", 8}, {"percent", 7},
                              {"elo", 5},      {"elo_low", 7},
                              {"elo_high", 8}};
  for (std::size_t rank = 1; rank <= names.size() && !tsv; ++rank)
    columns.push_back({"vs " + std::to_string(rank), 6});
  const TextTable table(columns, tsv);
  for (std::size_t rank = 0; rank < ranked.size(); ++rank) {
    const Entry& entry = *ranked[rank];
    const Tally& total = entry.total;
    const Elo lead = elo(entry.distinct);
    std::vector<std::string> cells{std::to_string(rank + 1),
                                   tsv ? name_as_cell(names[rank]) : names[rank]};
    for (const int count : {total.games(), total.wins, total.draws, total.losses, entry.forfeits})
      cells.push_back(std::to_string(count));
    cells.insert(cells.end(), {format_fixed(100 * total.points() / total.games(), 1),
                               rounded(lead.estimate), rounded(lead.low), rounded(lead.high)});
    for (std::size_t other = 0; other < ranked.size() && !tsv; ++other) {
      const auto points = entry.points_against.find(ranked[other]);
      cells.push_back(
          other == rank
              ? "-"
              : format_fixed(points == entry.points_against.end() ? 0 : points->second, 1));
    }
    table.add(cells);
  }
}

}  // namespace damier::detail::cli
