#include "common/standings.hpp"

#include <algorithm>
#include <iostream>

#include "common/files.hpp"

namespace app {
namespace {

using damier::detail::format_fixed;

constexpr std::size_t most_engines = 1000;

int widest(const std::vector<std::string>& names) {
  std::size_t width = 6;
  for (const std::string& name : names) width = std::max(width, name.size());
  return static_cast<int>(width);
}

std::vector<Column> game_columns(const std::vector<std::string>& names, bool tsv) {
  std::vector<Column> columns{{"game", 5},
                              {"first", -widest(names)},
                              {"second", -widest(names)},
                              {"result", 7},
                              {"reason", -7}};
  if (tsv) columns.push_back({"moves"});
  return columns;
}

std::string rounded(double elo) {
  return damier::detail::format_signed(static_cast<int>(std::lround(elo)));
}

}  // namespace

void Standings::add(const GameRow& row) {
  tallies_[row.first][row.second].add(row.result);
  tallies_[row.second][row.first].add(-row.result);
  if (row.reason != "rules") ++forfeits_[row.result < 0 ? row.first : row.second];
}

std::vector<std::string> Standings::read(std::istream& input) {
  return read_game_rows(input, [&](const GameRow& row) {
    const auto is_new = [&](const std::string& name) { return !tallies_.contains(name); };
    if (tallies_.size() >= most_engines && (is_new(row.first) || is_new(row.second)))
      throw damier::InputError("past the limit of 1000 engines");
    if (!numbers_.insert(row.number).second)
      throw damier::InputError("game " + std::to_string(row.number) + " is already counted");
    add(row);
  });
}

damier::Tally Standings::tally(const std::string& player, const std::string& opponent) const {
  damier::Tally sum;
  for (const auto& [name, tally] : tallies_.at(player)) {
    if (opponent.empty() || name == opponent)
      sum = {sum.wins + tally.wins, sum.draws + tally.draws, sum.losses + tally.losses};
  }
  return sum;
}

void Standings::print(bool tsv) const {
  std::vector<std::string> names;
  names.reserve(tallies_.size());
  for (const auto& [name, against] : tallies_) names.push_back(name);
  std::ranges::sort(
      names, {}, [&](const std::string& name) { return std::pair(-tally(name).points(), name); });
  std::vector<Column> columns{{"rank", 4},     {"engine", -widest(names)},
                              {"games", 5},    {"wins", 5},
                              {"draws", 5},    {"losses", 6},
                              {"forfeits", 8}, {"percent", 7},
                              {"elo", 5},      {"elo_low", 7},
                              {"elo_high", 8}};
  for (std::size_t rank = 1; rank <= names.size() && !tsv; ++rank)
    columns.push_back({"vs " + std::to_string(rank), 6});
  const Table table(columns, tsv);
  int rank = 0;
  for (const std::string& name : names) {
    const damier::Tally total = tally(name);
    const damier::Elo elo = damier::elo(total);
    std::vector<std::string> cells{std::to_string(++rank), name};
    for (const int count : {total.games(), total.wins, total.draws, total.losses,
                            forfeits_.contains(name) ? forfeits_.at(name) : 0}) {
      cells.push_back(std::to_string(count));
    }
    cells.insert(cells.end(), {format_fixed(100 * total.points() / total.games(), 1),
                               rounded(elo.estimate), rounded(elo.low), rounded(elo.high)});
    for (const std::string& other : names)
      cells.push_back(other == name ? "-" : format_fixed(tally(name, other).points(), 1));
    table.add(cells);
  }
}

Scoreboard::Scoreboard(const std::vector<std::string>& names, int games, bool tsv)
    : table_(game_columns(names, tsv), tsv), games_(games), tsv_(tsv) {}

void Scoreboard::add(const GameRow& row, const std::string& message) {
  progress_.clear();

  table_.add({std::to_string(row.number), row.first, row.second, format_result(row.result),
              row.reason, row.moves});
  if (!message.empty())
    warn("game " + std::to_string(row.number) + ": " + (row.result < 0 ? row.first : row.second) +
         " loses: " + message);
  standings_.add(row);
  progress_.show(static_cast<double>(++played_) / games_);
}

void Scoreboard::finish() {
  progress_.clear();
  if (tsv_) return;
  std::cout << '\n';
  standings_.print(false);
}

std::vector<std::string> distinct_names(std::vector<std::string> names) {
  std::set<std::string> taken;
  for (std::string& name : names) {
    const std::string plain(damier::detail::trim(damier::detail::printable(name)));
    name = plain.empty() ? "unnamed" : plain;
    for (int copy = 2; !taken.insert(name).second; ++copy)
      name = plain + " #" + std::to_string(copy);
  }
  return names;
}

int run_standings(const Arguments& arguments) {
  Standings standings;
  int status = 0;
  for (const std::string& file : arguments.files) {
    const auto read = [&](std::istream& input) { return standings.read(input); };
    for (const std::string& fault : file == "-" ? read(std::cin) : read_with(file, read)) {
      warn(std::string(file).append(": ").append(fault));
      status = bad_line_status;
    }
  }
  standings.print(arguments.tsv);
  return status;
}

}  // namespace app
