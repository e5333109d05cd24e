// Reads a file of positions, one a line, in constant memory.
#pragma once

#include <damier/core/lines.hpp>
#include <deque>
#include <istream>
#include <optional>
#include <string>

namespace app {

struct PositionLine {
  std::size_t number = 0;
  std::string text;
};

class PositionLines {
 public:
  // With gravity, `columns` is the board's width: a line may then be moves and a score. Else it is
  // 0.
  PositionLines(std::istream& input, int columns) : reader_(input), columns_(columns) {}

  // The next line that is not a comment.
  std::optional<PositionLine> next();

  // The line without any score. Throws `InputError` for `7 2`, which may be two moves or a move and
  // a score, unless the lines around it tell.
  std::string position_in(const std::string& text);

 private:
  std::optional<PositionLine> read();

  damier::detail::LineReader reader_;
  int columns_;
  std::deque<PositionLine> ahead_;
  std::size_t lines_read_ = 0;
  bool scores_seen_ = false;
  bool spaced_moves_seen_ = false;
};

// For a position on its own, where `7 2` is two moves.
std::string without_score(const std::string& text, int columns);

}  // namespace app
