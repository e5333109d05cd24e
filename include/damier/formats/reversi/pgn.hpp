// Reversi in PGN, and numbered transcripts, which are PGN without tags.
//
// Most writers leave passes out, so a move's number says nothing of its colour, and is not read.
#pragma once

#include <damier/formats/reversi/draft.hpp>
#include <map>
#include <string>

namespace damier::detail::reversi {

// Row 8 first; `p` is black, and `P` white.
inline Reversi::Position read_fen(std::string_view fen) {
  const auto words = split_words(fen);
  std::string squares;
  for (const std::string_view row : split_words(words.empty() ? "" : words[0], "/")) {
    std::string letters;
    for (const char c : row.substr(0, 9)) {
      if (c == 'p' || c == 'P') letters += c == 'p' ? 'X' : 'O';
      if (is_digit(c)) letters.append(static_cast<std::size_t>(c - '0'), '-');
    }
    if (letters.size() != 8 || squares.size() == 64)
      throw InputError("the FEN " + in_quotes(fen) + " is not eight rows of eight");
    squares.insert(0, letters);
  }
  return Reversi::parse_position(squares.append(" ").append(words.size() > 1 ? words[1] : "b"));
}

template <class G>
class PgnReader {
 public:
  explicit PgnReader(const std::function<void(const StoredGame<G>&)>& visit) : visit_(visit) {}

  void read(std::string_view text) {
    const std::vector<NumberedLine> lines = lines_of(text);
    for (const NumberedLine& line : lines) {
      line_ = line.number;
      on_last_line_ = &line == &lines.back();
      // A game that was cut within a comment must not swallow the next.
      if (line.text.starts_with("[Event ")) {
        in_comment_ = false;
        variations_ = 0;
      }
      for (rest_ = line.text; !(rest_ = trim(rest_)).empty();) read_token();
    }
    if (draft_ && !draft_->is_over() && (in_comment_ || variations_ > 0))
      draft_->cut_short("a comment");
    finish();
  }

 private:
  std::string_view take(std::size_t length) {
    const std::string_view taken = rest_.substr(0, length);
    rest_.remove_prefix(taken.size());
    return taken;
  }

  void read_token() {
    const char first = rest_.front();
    if (in_comment_ || first == '{') {
      in_comment_ = take(1) != "}";
    } else if (first == '(' || variations_ > 0) {
      variations_ += (first == '(' ? 1 : 0) - (take(1) == ")" ? 1 : 0);
    } else if (first == '[') {
      read_tag();
    } else if (is_digit(first) || first == '*') {
      read_number();
    } else if (first == '$' || first == '!' || first == '?' || first == ',' || first == '.') {
      take(rest_.find_first_not_of(first == '$' ? "0123456789" : "", 1));
    } else if (first == ';' || (!draft_ && !starts_with_move(rest_))) {
      rest_ = {};  // A remark, or a title.
    } else if (on_last_line_ && rest_.size() == 1) {
      take(1);
      draft().cut_short("move " + std::to_string(draft().moves_written() + 1));
    } else {
      draft().play(take(lower_case(rest_.substr(0, 4)) == "pass" ? 4 : 2));
    }
  }

  void read_tag() {
    take(1);
    const std::string name = lower_case(trim(take(rest_.find('"'))));
    std::string value;
    // Not every writer escapes a quote, so only one before the bracket ends the value.
    const auto ends = [&] { return rest_[0] == '"' && trim(rest_.substr(1)).starts_with(']'); };
    for (take(1); !rest_.empty() && !ends();) {
      if (rest_.starts_with("\\\"") || rest_.starts_with("\\\\")) take(1);
      value += take(1);
    }
    take(rest_.find(']'));
    const bool is_cut = take(1).empty() && on_last_line_;
    // Some writers give a tag twice. Among tags alone, only the first one's return is a new game.
    if (draft_ && (draft_->has_moves() || (name == first_tag_ && tags_.size() > 1))) finish();
    if (tags_.empty()) first_tag_ = name;
    if (is_cut) {
      draft().cut_short("a tag");
      return;
    }
    tags_.try_emplace(name, value);
    try {
      draft();
      if (name == "result") draft().state_result(parse_result(trim(value)));
      if (name == "fen") draft().set_start(read_fen(value));
      if (name == "variant" && lower_case(value).find("anti") != std::string::npos)
        throw InputError("anti-Othello is not supported");
    } catch (const InputError& error) {
      draft().refuse(error.what());
    }
  }

  // A move's number, or the result.
  void read_number() {
    const std::string_view number = take(rest_.find_first_not_of("0123456789-/*"));
    if (number.find_first_of("-*") != std::string_view::npos) {
      const std::optional<GameResult> result = parse_result(number);
      // Draughts writes its moves so, and no discs are counted before a move.
      if (draft_ && !draft_->has_moves() && after_number_ && result && result->lead)
        draft_->play(number);
      if (draft_) draft_->state_result(result);
      finish(true);
      return;
    }
    if (on_last_line_ && rest_.empty() && draft_) return;  // It may be `1` cut from `16.`.
    after_number_ = true;
    take(rest_.find_first_not_of(".):"));
    const bool another = number == "1" && numbered_ > 0;
    if (draft_ && draft_->has_moves() && (another || (draft_->is_over() && tags_.empty())))
      finish();
    if (number != "1") ++numbered_;
    if (number == "1") draft();
  }

  Draft<G>& draft() { return draft_ ? *draft_ : draft_.emplace(line_); }

  // A whole game has its result after its moves, though some writers leave that out.
  void warn_of_early_end() {
    if (parse_result(trim(tags_["result"]))) {
      draft_->warn(ends_too_early(printable(tags_["result"]),
                                  static_cast<std::size_t>(draft_->moves_written())));
    } else if (!draft_->has_moves() && !tags_.contains("fen")) {
      draft_->warn("it may be cut short: it has no moves");
    }
  }

  void finish(bool has_its_end = false) {
    if (draft_) {
      if (!has_its_end && !draft_->is_over()) warn_of_early_end();
      visit_(draft_->finish({tags_["black"], tags_["white"]},
                            tags_[tags_["event"] == "?" ? "site" : "event"], tags_["date"]));
    }
    draft_.reset();
    tags_.clear();
    numbered_ = 0;
    after_number_ = false;
  }

  const std::function<void(const StoredGame<G>&)>& visit_;
  std::string_view rest_;  // Of the line.
  std::size_t line_ = 0;
  bool on_last_line_ = false;
  bool in_comment_ = false;
  int variations_ = 0;  // Those that are open.
  int numbered_ = 0;    // The numbers after 1 so far.
  std::optional<Draft<G>> draft_;
  bool after_number_ = false;  // The game has had a move's number.
  std::map<std::string, std::string> tags_;
  std::string first_tag_;
};

// Chess and draughts have the same tags and numbers, so some game must also start as Reversi does.
inline bool is_pgn(std::string_view text) {
  const bool looks_so = std::ranges::any_of(lines_of(text), [](const NumberedLine& line) {
    const bool tag = line.text.size() > 1 && line.text[0] == '[' && is_letter(line.text[1]) &&
                     line.text.find('"') != std::string_view::npos;
    return tag || line.text.starts_with("1.") || line.text.starts_with("1)");
  });
  if (!looks_so) return false;
  const std::string_view front = text.substr(0, text.find("\n[Event ", 1 << 16));
  bool found = false;
  const std::function<void(const StoredGame<Reversi>&)> note = [&](const auto& stored) {
    const PlayedGame<Reversi>& played = stored.played;
    const bool says_anything = !stored.title.empty() || played.result || !played.start_text.empty();
    found = found || !played.moves.empty() || stored.refusal.starts_with("anti") ||
            (stored.refusal.empty() && says_anything);
  };
  PgnReader<Reversi>(note).read(front);
  return found;
}

}  // namespace damier::detail::reversi
