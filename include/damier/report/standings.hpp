// The standings of a tournament, with its cross table.
#pragma once

#include <algorithm>
#include <damier/core/key.hpp>
#include <damier/play/ratings.hpp>
#include <damier/report/game_rows.hpp>
#include <damier/report/text_table.hpp>
#include <map>
#include <set>
#include <string>
#include <vector>

namespace damier::detail::app {

inline constexpr std::size_t most_engines = 1000;

inline int widest(const std::vector<std::string>& names) {
  std::size_t width = 6;
  for (const std::string& name : names) width = std::max(width, name.size());
  return static_cast<int>(width);
}

inline std::string unfinished_note(std::size_t played, std::size_t planned) {
  return "unfinished: " + std::to_string(played) + " of " + counted(planned, "game");
}

// To put names in the order of the alphabet, whatever their case and their Latin-1 accents.
inline std::string alphabetical_key(std::string_view name) {
  constexpr std::string_view plain = "aaaaaaaceeeeiiiidnooooo*ouuuuyts";
  std::string key = lower_case(name);
  for (std::size_t at = 0; (at = key.find('\xc3', at)) != std::string::npos && at + 1 < key.size();)
    key.replace(at, 2, 1, plain[static_cast<unsigned char>(key[at + 1]) % plain.size()]);
  return key;
}

// Of the games under one set of rules.
class Standings {
 public:
  struct Counted {
    int number = 0;   // The row's own, unless a game of another match has taken that.
    int repeats = 0;  // The number of an earlier game with the same moves, or 0.
  };

  struct Entry {
    std::string name;
    Tally total{};
    long long discs = 0;
    int forfeits = 0;
    int repeats = 0;
    Elo lead{};
    std::size_t rank = 0;  // From 1. Those that nothing parts share one.
    double merit = 0;      // What the rank goes by first.
  };

  // Those that are to play, and how many games. Without this, the games so far are all there are.
  void expect(std::vector<std::string> names, std::size_t games) {
    expected_ = std::move(names);
    planned_ = games;
  }

  // Empty once all the games are in.
  std::string unfinished() const {
    return games() < planned_ ? unfinished_note(games(), planned_) : "";
  }

  // Those that have not played yet.
  std::vector<std::string> waiting() const {
    std::vector<std::string> names = expected_;
    std::erase_if(names, [&](const std::string& name) { return places_.contains(name); });
    return names;
  }

  // Throws `InputError` for a game that is already counted. Only a game without dice whose moves
  // are all there can be seen to repeat another, which `can_repeat` tells.
  Counted add(const GameRow& row, const std::function<bool()>& can_repeat = {}) {
    const auto is_new = [&](const std::string& name) { return !places_.contains(name); };
    if (entries_.size() >= most_engines && (is_new(row.first) || is_new(row.second)))
      throw InputError("past the limit of 1000 engines");
    if (!rows_
             .insert(
                 hash_fields(row.number, row.first, row.second, row.result, row.reason, row.moves))
             .second)
      throw InputError("game " + std::to_string(row.number) + " is already counted");
    Counted counted{has(row.number) ? free_number() : row.number};
    numbers_.insert(counted.number);

    bool is_evidence = true;
    if (row.reason == "rules" && !row.moves.empty()) {
      const auto [first, fresh] = first_played_.try_emplace(hash_fields(row.moves), counted.number);
      const bool met = !played_by_.insert(hash_fields(row.first, row.second, row.moves)).second;
      if (!fresh && (!can_repeat || can_repeat())) counted.repeats = first->second;
      is_evidence = !met || counted.repeats == 0;
    }
    repeats_ += is_evidence ? 0 : 1;

    const std::array sides{place_of(row.first), place_of(row.second)};
    for (std::size_t side = 0; side < 2; ++side) {
      const int result = side == 0 ? row.result : -row.result;
      Entry& own = entries_[sides[side]];
      own.total.add(result);
      own.discs += row.discs ? (*row.discs)[side] : 0;
      own.repeats += counted.repeats != 0 ? 1 : 0;
      Record& against = records_[{sides[side], sides[1 - side]}];
      against.all.add(result);
      if (is_evidence) against.distinct.add(result);
    }
    if (row.reason != "rules") ++entries_[place_of(row.loser())].forfeits;
    has_discs_ = has_discs_ || row.discs;
    if (rules_.empty()) rules_ = row.rules;
    return counted;
  }

  bool has(int number) const { return numbers_.contains(number); }
  std::size_t games() const { return numbers_.size(); }
  // The games with the same players and moves as an earlier one.
  int repeats() const { return repeats_; }
  // As the rows state them.
  const std::string& rules() const { return rules_; }

  // Points rank fairly only where all have met each other equally often.
  bool is_round_robin() const {
    const std::vector<Meeting> all = meetings(&Record::all);
    const auto games_of = [](const Meeting& meeting) { return meeting.tally.games(); };
    return 2 * all.size() == entries_.size() * (entries_.size() - 1) &&
           std::ranges::adjacent_find(all, std::not_equal_to{}, games_of) == all.end();
  }

  std::string ranking_rule() const {
    std::string rule = "A win is 1 point and a draw 0.5. ";
    if (!is_round_robin())
      rule +=
          "Not all have met equally often, so the ranks go by Elo, which weighs the opponents. ";
    const std::vector<std::size_t> groups = linked_groups(entries_.size(), meetings(&Record::all));
    if (std::ranges::any_of(groups, [](std::size_t group) { return group > 0; }))
      rule += "Engines that no chain of games links cannot be compared. ";
    return rule + "Ties go to " + (has_discs_ ? "more discs, then to " : "") +
           "fewer forfeits; those still level share a rank.";
  }

  // A sentence for each engine that only a tie-break puts above the next.
  std::vector<std::string> tie_breaks(const std::vector<Entry>& ranked) const {
    std::vector<std::string> lines;
    for (std::size_t place = 1; place < ranked.size(); ++place) {
      const Entry& above = ranked[place - 1];
      const Entry& below = ranked[place];
      if (above.merit != below.merit || above.rank == below.rank) continue;
      const bool by_discs = above.discs != below.discs;
      lines.push_back(above.name + " and " + below.name + " are level on " +
                      (is_round_robin() ? "points" : "Elo") + "; " + above.name + " has " +
                      (by_discs ? "more discs, " : "fewer forfeits, ") +
                      std::to_string(by_discs ? above.discs : above.forfeits) + " to " +
                      std::to_string(by_discs ? below.discs : below.forfeits) + ".");
    }
    return lines;
  }

  // Best first. A repeated game counts for the score, but makes no interval narrower.
  std::vector<Entry> ranked() const {
    const std::vector<Elo> all = ratings(entries_.size(), meetings(&Record::all));
    const std::vector<Elo> distinct =
        repeats_ == 0 ? all : ratings(entries_.size(), meetings(&Record::distinct));
    std::vector<Entry> ranked = entries_;
    const bool by_points = is_round_robin();
    for (std::size_t place = 0; place < ranked.size(); ++place) {
      const double lead = all[place].estimate;
      ranked[place].lead = {lead, std::min(distinct[place].low, lead),
                            std::max(distinct[place].high, lead)};
      ranked[place].merit = by_points ? ranked[place].total.points() : std::round(100 * lead);
    }
    const auto standing = [](const Entry& entry) {
      return std::tuple(-entry.merit, -entry.discs, entry.forfeits);
    };
    std::ranges::sort(ranked, {}, [&](const Entry& entry) {
      return std::tuple(standing(entry), alphabetical_key(entry.name), entry.name);
    });
    for (std::size_t place = 0; place < ranked.size(); ++place) {
      const bool level = place > 0 && standing(ranked[place]) == standing(ranked[place - 1]);
      ranked[place].rank = level ? ranked[place - 1].rank : place + 1;
    }
    return ranked;
  }

  // With `every` column, that of discs is there even in a game without any.
  std::vector<Column> columns(bool every) const {
    std::vector<std::string> names(entries_.size());
    std::ranges::transform(entries_, names.begin(), &Entry::name);
    std::vector<Column> columns{{"rank", 4},     {"engine", -widest(names)},
                                {"games", 5},    {"wins", 5},
                                {"draws", 5},    {"losses", 6},
                                {"forfeits", 8}, {"percent", 7},
                                {"elo", 5},      {"elo_low", 7},
                                {"elo_high", 8}, {"points", 6},
                                {"repeats", 7}};
    if (has_discs_ || every) columns.push_back({"discs", 6});
    if (every) columns.push_back({"rules"});
    return columns;
  }

  std::vector<std::string> cells(const Entry& entry, bool every) const {
    const auto rounded = [](double elo) {
      return format_signed(static_cast<int>(std::lround(elo)));
    };
    const Tally& total = entry.total;
    const Elo& lead = entry.lead;
    std::vector<std::string> cells{std::to_string(entry.rank),
                                   every ? name_as_cell(entry.name) : entry.name};
    for (const int count : {total.games(), total.wins, total.draws, total.losses, entry.forfeits})
      cells.push_back(std::to_string(count));
    cells.insert(cells.end(), {format_fixed(100 * total.points() / total.games(), 1),
                               rounded(lead.estimate), rounded(lead.low), rounded(lead.high),
                               format_fixed(total.points(), 1), std::to_string(entry.repeats)});
    if (has_discs_ || every) cells.push_back(has_discs_ ? std::to_string(entry.discs) : "");
    if (every) cells.push_back(name_as_cell(rules_));
    return cells;
  }

  // Nothing, if the two have not met.
  std::optional<double> points_of(const Entry& entry, const Entry& against) const {
    const auto found = records_.find({places_.at(entry.name), places_.at(against.name)});
    return found == records_.end() ? std::nullopt : std::optional(found->second.all.points());
  }

  // For people, with the cross table.
  void print() const {
    const std::vector<Entry> entries = ranked();
    if (!unfinished().empty()) std::cout << unfinished() << "; the ranks may still change\n";
    std::vector<Column> heads = columns(false);
    for (std::size_t rank = 1; rank <= entries.size(); ++rank)
      heads.push_back({"vs " + std::to_string(rank), 6});
    const TextTable table(heads, false);
    for (const Entry& entry : entries) {
      std::vector<std::string> row = cells(entry, false);
      for (const Entry& other : entries) {
        const std::optional<double> points = points_of(entry, other);
        row.push_back(points && &other != &entry ? format_fixed(*points, 1) : "-");
      }
      table.add(row);
    }
    for (const std::string& name : waiting()) std::cout << name << " has not played yet.\n";
    std::cout << ranking_rule() << '\n';
    for (const std::string& line : tie_breaks(entries)) std::cout << line << '\n';
  }

 private:
  // One engine's against another.
  struct Record {
    Tally all;
    Tally distinct;
  };

  std::size_t place_of(const std::string& name) {
    const auto [found, fresh] = places_.try_emplace(name, entries_.size());
    if (fresh) entries_.push_back({name});
    return found->second;
  }

  int free_number() {
    while (has(last_free_)) ++last_free_;
    return last_free_;
  }

  std::vector<Meeting> meetings(Tally Record::* games) const {
    std::vector<Meeting> all;
    for (const auto& [pair, record] : records_) {
      if (pair.first < pair.second) all.push_back({pair.first, pair.second, record.*games});
    }
    return all;
  }

  std::vector<Entry> entries_;
  std::map<std::string, std::size_t> places_;
  std::map<std::pair<std::size_t, std::size_t>, Record> records_;
  std::set<Key128> rows_;
  std::set<int> numbers_;
  std::map<Key128, int> first_played_;
  std::set<Key128> played_by_;
  std::string rules_;
  std::vector<std::string> expected_;
  std::size_t planned_ = 0;
  int last_free_ = 1;
  int repeats_ = 0;
  bool has_discs_ = false;
};

}  // namespace damier::detail::app
