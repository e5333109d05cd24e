#include "common/position_lines.hpp"

namespace app {
namespace {

enum class Form : std::uint8_t { plain, scored, spaced, either };

constexpr std::size_t lines_that_tell = 100;

Form form_of(std::string_view text, int columns) {
  const auto words = damier::detail::split_words(text, ",;");
  if (columns == 0 || words.size() < 2) return Form::plain;
  const auto is_column = [&](std::string_view word) {
    const int number = damier::detail::parse_integer(word).value_or(0);
    return number >= 1 && number <= columns && word.front() != '+';
  };
  if (words.size() > 2 || !damier::detail::parse_integer(words[1]))
    return is_column(words[0]) ? Form::spaced : Form::plain;
  return is_column(words[0]) && is_column(words[1]) ? Form::either : Form::scored;
}

std::string first_word(std::string_view text) {
  return std::string(damier::detail::split_words(text, ",;").front());
}

}  // namespace

std::optional<PositionLine> PositionLines::read() {
  while (auto line = reader_.next_or_too_long()) {
    if (damier::detail::is_comment(*line)) continue;
    if (++lines_read_ <= lines_that_tell) {
      scores_seen_ = scores_seen_ || form_of(*line, columns_) == Form::scored;
      spaced_moves_seen_ = spaced_moves_seen_ || form_of(*line, columns_) == Form::spaced;
    }
    return PositionLine{reader_.number(), std::move(*line)};
  }
  return std::nullopt;
}

std::optional<PositionLine> PositionLines::next() {
  if (ahead_.empty()) return read();
  PositionLine line = std::move(ahead_.front());
  ahead_.pop_front();
  return line;
}

std::string PositionLines::position_in(const std::string& text) {
  if (text == damier::detail::LineReader::too_long)
    throw damier::InputError("it is longer than the limit of 1 MB");
  if (form_of(text, columns_) != Form::either) return without_score(text, columns_);
  while (lines_read_ < lines_that_tell) {
    auto line = read();
    if (!line) break;
    ahead_.push_back(std::move(*line));
  }
  if (scores_seen_ != spaced_moves_seen_) return scores_seen_ ? first_word(text) : text;
  throw damier::InputError(damier::detail::in_quotes(text) +
                           " may be two moves, or a move and its score, and the file's other lines "
                           "do not tell: write the moves alone, without spaces");
}

std::string without_score(const std::string& text, int columns) {
  return form_of(text, columns) == Form::scored ? first_word(text) : text;
}

}  // namespace app
