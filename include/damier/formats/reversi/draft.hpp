// A Reversi game as a reader puts it together.
#pragma once

#include <damier/games/reversi.hpp>
#include <damier/play/game_file.hpp>
#include <string>

namespace damier::detail::reversi {

inline std::string start_text_of(const Reversi::Position& start) {
  return start == Reversi::start() ? "" : format_board(start);
}

// After a fault, which becomes the refusal, nothing more is added.
template <class G>
class Draft {
 public:
  explicit Draft(std::size_t line, const Reversi::Position& start = Reversi::start())
      : stored_{.line = line} {
    set_start(start);
  }

  void set_start(const Reversi::Position& start) {
    position_ = start;
    stored_.played.start = start;
    stored_.played.start_text = start_text_of(start);
  }

  // Of two results, the one with a margin says more.
  void state_result(const std::optional<GameResult>& result) {
    if (result && (!stored_.played.result || !stored_.played.result->lead))
      stored_.played.result = result;
  }

  void refuse(const std::string& why) {
    if (stored_.refusal.empty()) stored_.refusal = why;
  }

  void warn(const std::string& warning) {
    if (stored_.played.damage.empty()) stored_.warning = warning;
  }

  // The text ends here, within a word. The moves before that are kept.
  void cut_short(const std::string& where) {
    if (stored_.refusal.empty()) stored_.played.damage = "the game is cut short, within " + where;
  }

  // A pass may be left out, or written after the end.
  void play(std::string_view text, std::optional<Player> player = std::nullopt) {
    if (!stored_.refusal.empty() || (is_pass(text) && is_over())) return;
    if (!is_pass(text) && must_pass(position_)) advance(Reversi::pass);
    ++written_;
    try {
      const Reversi::Move move = Reversi::parse_move(position_, text);
      if (player && player != Reversi::to_move(position_))
        throw InputError(in_quotes(text) + " is played out of turn");
      advance(move);
    } catch (const InputError& error) {
      refuse("move " + std::to_string(written_) + ": " + error.what());
    }
  }

  bool has_moves() const { return written_ > 0; }
  int moves_written() const { return written_; }
  bool is_over() const { return Reversi::outcome(position_).has_value(); }

  StoredGame<G> finish(const std::array<std::string, 2>& players = {}, std::string_view event = "",
                       std::string_view date = "") const {
    StoredGame<G> stored = stored_;
    stored.players = players;
    stored.event = event;
    stored.date = date;
    return with_title(stored);
  }

 private:
  void advance(Reversi::Move move) {
    stored_.played.moves.push_back(move);
    position_ = Reversi::apply(position_, move);
  }

  StoredGame<G> stored_;
  Reversi::Position position_;
  int written_ = 0;
};

}  // namespace damier::detail::reversi
