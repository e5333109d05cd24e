// Picks a program's moves out of what it writes under the line protocol.
#pragma once

#include <damier/protocols/client.hpp>
#include <deque>

namespace damier::detail {

// A move is a line that does not start with `>`. But a program that does not end its prompts leaves
// its move at the end of one, where it must be told from an echo, a count or a label.
template <class G>
class LineListener {
 public:
  using Position = PositionOf<G>;
  using Move = MoveOf<G>;

  // A lenient one overlooks a greeting: one first line that is nothing like a move.
  LineListener(const G& game, Outsider& outsider, std::optional<Move> pass, bool lenient)
      : game_(game), outsider_(outsider), pass_(std::move(pass)), lenient_(lenient) {}

  // Sends the kind of game. The time that the program takes to start is not charged to a move.
  void begin(const std::string& players) {
    tell(players_ = players);
    link().await_start(Clock::now() + std::chrono::seconds(1));
  }

  void tell(const std::string& line) {
    outsider_.send(last_told_ = line);
    unechoed_.push_back(line);
  }

  // Throws `Forfeit` unless a legal move comes by the outsider's deadline.
  Move hear(const Position& position) {
    std::optional<Line> line;
    try {
      line = await_move(position);
    } catch (const Forfeit&) {
      if (greeting_) read(position, *greeting_);
      if (doubtful_echo_) read(position, *doubtful_echo_);
      throw;
    }
    const Move move = read(position, *line);
    greeting_.reset();
    echoes_ = echoes_ || doubtful_echo_;
    doubtful_echo_.reset();
    unechoed_.clear();
    return move;
  }

  // Throws `Forfeit` if any line before the deadline, or the end, does not start with `>`.
  void hear_no_move(ClientLink::Clock::time_point deadline, const std::string& because) {
    if (held_) blame(*held_, in_quotes(held_->text) + " does not start with >, " + because);
    while (const std::optional<Line> line = next_line(deadline)) {
      if (!is_echo(*line) && line->text.front() != '>')
        blame(*line, in_quotes(line->text) + " does not start with >, " + because);
    }
  }

 private:
  using Clock = ClientLink::Clock;

  struct Line {
    std::size_t number;
    std::string text;
  };

  ClientLink& link() { return outsider_.link(); }

  [[noreturn]] static void blame(const Line& line, const std::string& fault) {
    throw Forfeit("illegal", "line " + std::to_string(line.number) + " of its output: " + fault);
  }

  Move read(const Position& position, const Line& line) const {
    try {
      return damier::parse_move(game_, position, line.text);
    } catch (const InputError& error) {
      blame(line, error.what() + std::string(is_talk(position, line.text)
                                                 ? ", and any other line must start with >"
                                                 : ""));
    }
  }

  std::optional<Refusal> refusal_of(const Position& position, const std::string& text) const {
    try {
      damier::parse_move(game_, position, text);
      return std::nullopt;
    } catch (const IllegalMove& error) {
      return error.reason();
    } catch (const InputError&) {
      return Refusal::not_legal;
    }
  }

  bool is_legal(const Position& position, const std::string& text) const {
    return !refusal_of(position, text);
  }
  bool is_talk(const Position& position, const std::string& text) const {
    const std::optional<Refusal> refusal = refusal_of(position, text);
    return refusal == Refusal::unreadable || (refusal && split_words(text).size() > 2);
  }

  // The next that is not blank.
  std::optional<Line> next_line(Clock::time_point deadline) {
    while (const auto line = link().receive(deadline)) {
      ++lines_;
      if (!trim(*line).empty()) return Line{lines_, std::string(trim(*line))};
    }
    return std::nullopt;
  }

  // The whole line; or the two numbers that end a prompt's, unless they are the echo of our move.
  std::optional<Line> move_in(const Line& line) const {
    if (line.text.front() != '>') return line;
    const std::size_t start = line.text.find_last_not_of("0123456789 \t") + 1;
    const auto numbers = split_words(std::string_view(line.text).substr(start));
    if (numbers.size() != 2) return std::nullopt;
    const std::string text = std::string(numbers[0]).append(" ").append(numbers[1]);
    return text == last_told_ ? std::nullopt : std::optional(Line{line.number, text});
  }

  // Whether the program has fallen silent at a prompt, or after the game's last move. A prompt that
  // it has shown before is known at once.
  bool stands(const Position& position, const Line& move, int silences) {
    if (silences == 5 && is_legal(position, move.text) &&
        game_.outcome(game_.apply(position, read(position, move))))
      return true;
    const std::string prompt = link().unfinished_line();
    if (prompt.empty() || (silences < 5 && prompt != prompt_)) return false;
    prompt_ = prompt;
    return true;
  }

  // A move on a prompt's line is only taken once the program has reached its next prompt, or has
  // gone on to a further move.
  Line await_move(const Position& position) {
    if (held_) return *std::exchange(held_, std::nullopt);
    std::optional<Line> candidate;
    for (int silences = 0; is_waiting();) {
      const std::optional<Line> line = next_line(Clock::now() + std::chrono::milliseconds(1));
      silences = line ? 0 : silences + 1;
      if (!line && (link().has_ended() || (candidate && stands(position, *candidate, silences))))
        break;
      if (!line || is_echo(*line, &position)) continue;
      const std::optional<Line> found = move_in(*line);
      if (!found || is_greeting(position, *line)) continue;
      if (candidate && moves_again(position, candidate->text, found->text)) {
        held_ = found;
        break;
      }
      if (line->text.front() != '>') return *line;
      if (!candidate || !is_legal(position, candidate->text)) candidate = found;
    }
    if (!candidate || (!is_legal(position, candidate->text) && link().unfinished_line().empty()))
      outsider_.give_up();
    return *candidate;
  }

  bool is_waiting() const {
    return Clock::now() < outsider_.deadline() && !outsider_.terms().limits.stop.stop_requested();
  }

  // A line editor, such as Node's `readline`, writes back what it reads, after any prompt. Until a
  // program has shown that it does so, a line that is a legal move is taken for one.
  bool is_echo(const Line& line, const Position* position = nullptr) {
    const std::string& text = line.text;
    const auto told = std::ranges::find_if(unechoed_, [&](const std::string& any) {
      if (text == any) return true;
      if (text.front() != '>' || text.size() <= any.size() || !text.ends_with(any)) return false;
      const char before = text[text.size() - any.size() - 1];
      return !is_digit(before) && !is_letter(before);
    });
    if (told == unechoed_.end()) return false;
    if (text == players_) echoes_ = true;
    if (text == *told && !echoes_ && position != nullptr) {
      if (is_legal(*position, text)) return false;
      doubtful_echo_ = line;
    }
    if (text == *told) ++echoed_lines_;
    unechoed_.erase(unechoed_.begin(), told + 1);
    return true;
  }

  bool is_greeting(const Position& position, const Line& line) {
    if (!lenient_ || line.number > 1 + echoed_lines_ || line.text.front() == '>' ||
        !is_talk(position, line.text))
      return false;
    greeting_ = line;
    return true;
  }

  // Whether `second` can follow `first`, with our pass between.
  bool moves_again(const Position& position, const std::string& first,
                   const std::string& second) const {
    if (!is_legal(position, first)) return false;
    const Position next = game_.apply(position, damier::parse_move(game_, position, first));
    if (game_.outcome(next)) return false;
    const Move reply = *game_.legal_moves(next).begin();
    return reply == pass_ && is_legal(game_.apply(next, reply), second);
  }

  const G& game_;
  Outsider& outsider_;
  std::optional<Move> pass_;
  bool lenient_;
  std::size_t lines_ = 0;
  std::string last_told_;
  std::string prompt_;
  std::optional<Line> held_;
  std::optional<Line> greeting_;  // These are to blame after all, if no move follows.
  std::optional<Line> doubtful_echo_;
  std::string players_;
  std::deque<std::string> unechoed_;  // What it has been told since its last move.
  std::size_t echoed_lines_ = 0;
  bool echoes_ = false;
};

}  // namespace damier::detail
