// The standings of a match in a game with seats: each engine's mean payoff, with its interval.
#pragma once

#include <damier/play/mean.hpp>
#include <damier/report/seat_rows.hpp>
#include <damier/report/standings.hpp>

namespace damier::detail::app {

// Of the games under one set of rules. Those of a round share their dice, so they count as one
// measurement.
class SeatStandings {
 public:
  // Throws `InputError` for a game that is already counted.
  void add(const SeatRow& row) {
    if (entries_.size() >= most_engines &&
        !std::ranges::all_of(row.names, [&](const auto& name) { return entries_.contains(name); }))
      throw InputError("past the limit of 1000 engines");
    const Key128 play = hash_fields(row.names, row.reason, row.moves);
    if (!rows_.insert(hash_fields(row.number, row.round, play)).second)
      throw InputError("game " + std::to_string(row.number) + " is already counted");
    if (rules_.empty()) rules_ = row.rules;
    for (const std::string& name : std::set(row.names.begin(), row.names.end()))
      ++entries_[name].games;
    if (row.payoffs.empty()) ++entries_[row.names[row.forfeiter]].forfeits;
    for (std::size_t seat = 0; seat < row.payoffs.size(); ++seat)
      rounds_[row.round][row.names[seat]].add(row.payoffs[seat]);
    if (const auto winner = row.payoffs.size() > 1 ? sole_winner(row.payoffs) : std::nullopt)
      ++entries_[row.names[*winner]].wins;
  }

  std::size_t games() const { return rows_.size(); }

  std::vector<Column> columns(bool for_a_file) const {
    std::vector<std::string> names;
    names.reserve(entries_.size());
    for (const auto& [name, entry] : entries_) names.push_back(name);
    std::vector<Column> columns{{"rank", 4},      {"engine", -widest(names)},
                                {"games", 5},     {"wins", 5},
                                {"forfeits", 8},  {"mean", 10},
                                {"mean_low", 10}, {"mean_high", 10},
                                {"lead", 10},     {"lead_low", 10},
                                {"lead_high", 10}};
    if (for_a_file) columns.push_back({"rules"});
    return columns;
  }

  // Best first.
  void add_rows_to(const TextTable& table, bool for_a_file) const {
    std::vector<std::pair<std::string, Entry>> ranked;
    ranked.reserve(entries_.size());
    for (const auto& [name, entry] : entries_) ranked.emplace_back(name, measured(name));
    const auto standing = [](const Entry& entry) {
      return std::pair(entry.forfeits, -entry.mean.value());
    };
    std::ranges::sort(ranked, {}, [&](const auto& pair) {
      return std::tuple(standing(pair.second), alphabetical_key(pair.first), pair.first);
    });
    for (std::size_t place = 0, rank = 1; const auto& [name, entry] : ranked) {
      if (++place > 1 && standing(entry) != standing(ranked[place - 2].second)) rank = place;
      std::vector<std::string> cells{std::to_string(rank), for_a_file ? name_as_cell(name) : name};
      for (const int count : {entry.games, entry.wins, entry.forfeits})
        cells.push_back(std::to_string(count));
      add_interval(cells, entry.mean);
      add_interval(cells, entry.lead);
      cells.push_back(name_as_cell(rules_));
      table.add(cells);
    }
  }

  // For people.
  void print() const {
    add_rows_to({columns(false), false}, false);
    std::cout
        << "A mean is the payoff of one seat. A lead is over the other engines, with the same "
           "dice. Both have 95% intervals.\n";
    if (std::ranges::any_of(entries_, [](const auto& pair) { return pair.second.forfeits > 0; }))
      std::cout << "A forfeit gives no payoffs, so fewer forfeits rank first.\n";
  }

 private:
  struct Entry {
    int games = 0;
    int wins = 0;
    int forfeits = 0;
    Mean mean{};
    Mean lead{};
  };

  Entry measured(const std::string& name) const {
    Entry entry = entries_.at(name);
    for (const auto& [round, means] : rounds_) {
      const auto own = means.find(name);
      if (own == means.end()) continue;
      entry.mean.add(own->second.value());
      Mean others;
      for (const auto& [other, mean] : means) {
        if (other != name) others.add(mean.value());
      }
      if (others.count() > 0) entry.lead.add(own->second.value() - others.value());
    }
    return entry;
  }

  static void add_interval(std::vector<std::string>& cells, const Mean& mean) {
    const auto text = [](double value) {
      return format_value(value, std::abs(value) < 100 ? 4 : 1);
    };
    const std::optional<double> margin = mean.margin();
    cells.insert(cells.end(), {mean.count() > 0 ? text(mean.value()) : "-",
                               margin ? text(mean.value() - *margin) : "-",
                               margin ? text(mean.value() + *margin) : "-"});
  }

  std::map<std::string, Entry> entries_;
  std::map<std::string, std::map<std::string, Mean>> rounds_;  // Each engine's payoffs in each.
  std::set<Key128> rows_;
  std::string rules_;
};

// What such a match shows while it runs, as `Scoreboard` does for two players.
class SeatScoreboard {
 public:
  SeatScoreboard(const std::vector<std::string>& names, std::size_t seats, int games, bool tsv)
      : table_(columns_for(names, seats, tsv), tsv), games_(std::max(games, 1)), tsv_(tsv) {}

  void add(const SeatRow& row) {
    progress_.clear();
    standings_.add(row);
    table_.add(cells_of(row, tsv_));
    if (!row.fault.empty())
      warn("game " + std::to_string(row.number) + ": " + row.names[row.forfeiter] +
           " forfeits: " + row.fault);
    progress_.show(static_cast<double>(standings_.games()) / games_);
  }

  void finish(bool stopped) {
    progress_.clear();
    if (stopped) warn(unfinished_note(standings_.games(), static_cast<std::size_t>(games_)));
    if (tsv_) return;
    std::cout << '\n';
    standings_.print();
  }

 private:
  // People see no more than the reason.
  static std::vector<Column> columns_for(const std::vector<std::string>& names, std::size_t seats,
                                         bool tsv) {
    std::vector<Column> columns;
    for (const std::string& name : seat_columns(seats)) {
      columns.push_back({name, name.starts_with("seat_") ? -widest(names) : 7});
      if (!tsv && name == "reason") break;
    }
    return columns;
  }

  TextTable table_;
  SeatStandings standings_;
  Progress progress_;
  int games_;
  bool tsv_;
};

}  // namespace damier::detail::app
