// Reads a file of positions, one a line, in constant memory.
#pragma once

#include <damier/core/lines.hpp>
#include <deque>
#include <istream>
#include <optional>
#include <string>

namespace damier::detail::app {

struct PositionLine {
  std::size_t number = 0;
  std::string text;
};

class PositionLines {
 public:
  // `columns` is `Program::numbered_moves`, or 0.
  PositionLines(std::istream& input, int columns) : reader_(input), columns_(columns) {}

  // The next line that is not a comment.
  std::optional<PositionLine> next();

  // The line without any score. Throws `InputError` for `7 2`, which may be two moves or a move and
  // a score, unless the lines around it tell.
  std::string position_in(const std::string& text);

 private:
  std::optional<PositionLine> read();

  LineReader reader_;
  int columns_;
  std::deque<PositionLine> ahead_;
  std::size_t lines_read_ = 0;
  bool scores_seen_ = false;
  bool spaced_moves_seen_ = false;
};

enum class Form : std::uint8_t { plain, scored, spaced, either };

inline constexpr std::size_t lines_that_tell = 100;

inline Form form_of(std::string_view text, int columns) {
  const auto words = split_words(text, ",;");
  if (columns == 0 || words.size() < 2) return Form::plain;
  const auto is_column = [&](std::string_view word) {
    const int number = parse_integer(word).value_or(0);
    return number >= 1 && number <= columns && word.front() != '+';
  };
  if (words.size() > 2 || !parse_integer(words[1]))
    return is_column(words[0]) ? Form::spaced : Form::plain;
  return is_column(words[0]) && is_column(words[1]) ? Form::either : Form::scored;
}

inline std::string first_word(std::string_view text) {
  return std::string(split_words(text, ",;").front());
}

// For a position on its own, where `7 2` is two moves.
inline std::string without_score(const std::string& text, int columns) {
  return form_of(text, columns) == Form::scored ? first_word(text) : text;
}

inline std::optional<PositionLine> PositionLines::read() {
  while (auto line = reader_.next_or_too_long()) {
    if (is_comment(*line)) continue;
    if (++lines_read_ <= lines_that_tell) {
      scores_seen_ = scores_seen_ || form_of(*line, columns_) == Form::scored;
      spaced_moves_seen_ = spaced_moves_seen_ || form_of(*line, columns_) == Form::spaced;
    }
    return PositionLine{reader_.number(), std::move(*line)};
  }
  return std::nullopt;
}

inline std::optional<PositionLine> PositionLines::next() {
  if (ahead_.empty()) return read();
  PositionLine line = std::move(ahead_.front());
  ahead_.pop_front();
  return line;
}

inline std::string PositionLines::position_in(const std::string& text) {
  if (text == LineReader::too_long) throw InputError("it is longer than the limit of 1 MB");
  if (form_of(text, columns_) != Form::either) return without_score(text, columns_);
  while (lines_read_ < lines_that_tell) {
    auto line = read();
    if (!line) break;
    ahead_.push_back(std::move(*line));
  }
  if (scores_seen_ != spaced_moves_seen_) return scores_seen_ ? first_word(text) : text;
  throw InputError(in_quotes(text) +
                   " may be two moves, or a move and its score, and the file's other lines "
                   "do not tell: write the moves alone, without spaces");
}

}  // namespace damier::detail::app
