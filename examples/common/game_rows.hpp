// The file of a tournament's results: a header, and a row for each game.
#pragma once

#include <functional>
#include <istream>
#include <string>
#include <vector>

namespace app {

struct GameRow {
  int number = 0;
  std::string first;
  std::string second;
  int result = 0;  // For the first.
  std::string reason;
  std::string moves;
};

// A name in a file of columns: text to a spreadsheet, and the same name when read back.
std::string name_as_cell(const std::string& name);

// `1-0`, `0-1` or `1/2-1/2`.
std::string format_result(int result);

// Calls `visit` for each row. Returns a message for each row that is bad, or for
// which `visit` throws `InputError`. The file may have been through a spreadsheet: a header gives
// the order of the columns, and what stands between them.
std::vector<std::string> read_game_rows(std::istream& input,
                                        const std::function<void(const GameRow&)>& visit);

}  // namespace app
