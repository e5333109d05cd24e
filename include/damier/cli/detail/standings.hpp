// The standings of a tournament, with its cross table.
#pragma once

#include <algorithm>
#include <damier/cli/detail/game_rows.hpp>
#include <damier/cli/detail/text_table.hpp>
#include <damier/core/key.hpp>
#include <damier/play/elo.hpp>
#include <map>
#include <set>
#include <string>
#include <vector>

namespace damier::detail::cli {

inline constexpr std::size_t most_engines = 1000;

inline int widest(const std::vector<std::string>& names) {
  std::size_t width = 6;
  for (const std::string& name : names) width = std::max(width, name.size());
  return static_cast<int>(width);
}

class Standings {
 public:
  // Where a game's moves have been seen before.
  struct Repeat {
    int of = 0;  // The number of that game, or 0.
    bool same_players = false;
  };

  // With `discounts_repeats`, a game that the same players repeat counts for the score, but not for
  // the Elo and its interval.
  explicit Standings(bool discounts_repeats = false) : discounts_repeats_(discounts_repeats) {}

  // Throws `InputError` for a game that is already counted.
  Repeat add(const GameRow& row) {
    const auto is_new = [&](const std::string& name) { return !entries_.contains(name); };
    if (entries_.size() >= most_engines && (is_new(row.first) || is_new(row.second)))
      throw InputError("past the limit of 1000 engines");
    if (!numbers_.insert(row.number).second)
      throw InputError("game " + std::to_string(row.number) + " is already counted");
    const Repeat repeat = note_moves(row);
    const std::array sides{&entries_[row.first], &entries_[row.second]};
    for (std::size_t side = 0; side < 2; ++side) {
      Entry& own = *sides[side];
      const int result = side == 0 ? row.result : -row.result;
      own.total.add(result);
      if (!repeat.same_players || !discounts_repeats_) own.distinct.add(result);
      own.points_against[sides[1 - side]] += (result + 1) / 2.0;
      own.discs += row.discs ? (*row.discs)[side] : 0;
      own.repeats += repeat.of != 0 ? 1 : 0;
    }
    if (row.reason != "rules") ++entries_[row.loser()].forfeits;
    has_discs_ = has_discs_ || row.discs;
    return repeat;
  }

  bool has(int number) const { return numbers_.contains(number); }
  std::size_t games() const { return numbers_.size(); }
  // The games with the same players and moves as an earlier one.
  int repeats() const { return repeats_; }

  std::string tie_rule() const {
    return std::string("A win is 1 point and a draw 0.5. Ties go to ") +
           (has_discs_ ? "more discs, then to " : "") + "fewer forfeits, then by name.";
  }

  // Best first.
  std::vector<std::string> names() const {
    std::vector<std::string> names;
    names.reserve(entries_.size());
    for (const auto& [name, entry] : entries_) names.push_back(name);
    std::ranges::sort(names, {}, [&](const std::string& name) {
      const Entry& entry = entries_.at(name);
      return std::tuple(-entry.total.points(), -entry.discs, entry.forfeits, name);
    });
    return names;
  }

  // With `every` column, that of discs is there even in a game without any.
  std::vector<Column> columns(bool every) const {
    std::vector<Column> columns{{"rank", 4},     {"engine", -widest(names())},
                                {"games", 5},    {"wins", 5},
                                {"draws", 5},    {"losses", 6},
                                {"forfeits", 8}, {"percent", 7},
                                {"elo", 5},      {"elo_low", 7},
                                {"elo_high", 8}, {"points", 6},
                                {"repeats", 7}};
    if (has_discs_ || every) columns.push_back({"discs", 6});
    return columns;
  }

  std::vector<std::string> cells(std::size_t rank, const std::string& name, bool every) const {
    const auto rounded = [](double elo) {
      return format_signed(static_cast<int>(std::lround(elo)));
    };
    const Entry& entry = entries_.at(name);
    const Tally& total = entry.total;
    const Elo lead = elo(entry.distinct);
    std::vector<std::string> cells{std::to_string(rank), name};
    for (const int count : {total.games(), total.wins, total.draws, total.losses, entry.forfeits})
      cells.push_back(std::to_string(count));
    cells.insert(cells.end(), {format_fixed(100 * total.points() / total.games(), 1),
                               rounded(lead.estimate), rounded(lead.low), rounded(lead.high),
                               format_fixed(total.points(), 1), std::to_string(entry.repeats)});
    if (has_discs_ || every) cells.push_back(has_discs_ ? std::to_string(entry.discs) : "");
    return cells;
  }

  // Nothing, if the two have not met.
  std::optional<double> points_of(const std::string& name, const std::string& against) const {
    const auto& points = entries_.at(name).points_against;
    const auto found = points.find(&entries_.at(against));
    return found == points.end() ? std::nullopt : std::optional(found->second);
  }

  void print(bool tsv) const {
    const std::vector<std::string> ranked = names();
    const std::size_t opponents = tsv ? 0 : ranked.size();
    std::vector<Column> heads = columns(tsv);
    for (std::size_t rank = 1; rank <= opponents; ++rank)
      heads.push_back({"vs " + std::to_string(rank), 6});
    const TextTable table(heads, tsv);
    for (std::size_t rank = 0; rank < ranked.size(); ++rank) {
      std::vector<std::string> row = cells(rank + 1, ranked[rank], tsv);
      if (tsv) row[1] = name_as_cell(row[1]);
      for (std::size_t other = 0; other < opponents; ++other) {
        const double points = points_of(ranked[rank], ranked[other]).value_or(0);
        row.push_back(other == rank ? "-" : format_fixed(points, 1));
      }
      table.add(row);
    }
    if (!tsv) std::cout << tie_rule() << '\n';
  }

 private:
  struct Entry {
    Tally total;
    Tally distinct;
    long long discs = 0;
    int forfeits = 0;
    int repeats = 0;
    std::map<const Entry*, double> points_against;
  };

  // A forfeit repeats nothing.
  Repeat note_moves(const GameRow& row) {
    if (row.reason != "rules" || row.moves.empty()) return {};
    const auto [first, fresh] = first_played_.try_emplace(hash_fields(row.moves), row.number);
    const bool same_players =
        !meetings_.insert(hash_fields(row.first, row.second, row.moves)).second;
    repeats_ += same_players ? 1 : 0;
    return {fresh ? 0 : first->second, same_players};
  }

  bool discounts_repeats_;
  std::map<std::string, Entry> entries_;
  std::set<int> numbers_;
  std::map<Key128, int> first_played_;
  std::set<Key128> meetings_;
  int repeats_ = 0;
  bool has_discs_ = false;
};

}  // namespace damier::detail::cli
