// The results of a tournament: a row for each game, and a cross table.
#pragma once

#include <damier/play/elo.hpp>
#include <istream>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "common/game_rows.hpp"
#include "common/system.hpp"
#include "common/table.hpp"

namespace app {

class Standings {
 public:
  void add(const GameRow& row);

  // Adds the rows of a file. Returns a message for each line that had to be left out.
  std::vector<std::string> read(std::istream& input);

  // Of `player` against `opponent`, or against all.
  damier::Tally tally(const std::string& player, const std::string& opponent = {}) const;

  void print(bool tsv) const;

 private:
  std::map<std::string, std::map<std::string, damier::Tally>> tallies_;
  std::map<std::string, int> forfeits_;
  std::set<int> numbers_;
};

// Shows a running tournament: each row as it comes, a progress bar, and at the end the standings.
class Scoreboard {
 public:
  Scoreboard(const std::vector<std::string>& names, int games, bool tsv);

  void add(const GameRow& row, const std::string& message);
  void finish();

 private:
  Table table_;
  Standings standings_;
  Progress progress_;
  int games_;
  int played_ = 0;
  bool tsv_;
};

// Names that are safe to print, and all different.
std::vector<std::string> distinct_names(std::vector<std::string> names);

int run_standings(const Arguments& arguments);

}  // namespace app
