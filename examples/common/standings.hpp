// The results of a tournament: a row for each game, and a cross table.
#pragma once

#include <damier/core/key.hpp>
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
  // A game that repeats another counts for the score, but not for the Elo and its interval.
  void add(const GameRow& row, bool repeats = false);

  // Adds the rows of a file. Returns a message for each line that had to be left out.
  std::vector<std::string> read(std::istream& input);

  // Of the rows read, those with the same players and moves as an earlier one.
  int repeats_read() const { return repeats_read_; }

  void print(bool tsv) const;

 private:
  struct Entry {
    damier::Tally total;
    damier::Tally distinct;
    int forfeits = 0;
    std::map<const Entry*, double> points_against;
  };

  std::map<std::string, Entry> entries_;
  std::set<int> numbers_;
  std::set<damier::Key128> games_read_;
  int repeats_read_ = 0;
};

// Shows a running tournament: each row as it comes, a progress bar, and at the end the standings.
class Scoreboard {
 public:
  Scoreboard(const std::vector<std::string>& names, int games, bool tsv);

  void add(const GameRow& row, const std::string& message, bool repeats);
  void finish();

 private:
  Table table_;
  Standings standings_;
  Progress progress_;
  int games_;
  int played_ = 0;
  int repeats_ = 0;
  bool tsv_;
};

// Names that are safe to print, and all different.
std::vector<std::string> distinct_names(std::vector<std::string> names);

int run_standings(const Arguments& arguments);

}  // namespace app
