// The referee's end of the line protocol.
#pragma once

#include <damier/games/in_a_row.hpp>
#include <damier/games/reversi.hpp>

#include "referee/outsider.hpp"

namespace app {

// A move is a line that does not start with `>`. But a program that does not end its prompts leaves
// its move at the end of one, where it must be told from an echo, a count or a label.
template <class G>
class LineClient {
 public:
  using Position = damier::PositionOf<G>;
  using Move = damier::MoveOf<G>;

  LineClient(const G& game, const OutsiderTerms& terms, damier::Player side)
      : game_(game), outsider_(terms, "00"), side_(side) {
    // Its first prompt shows that it has started. One without any gets a second.
    const auto deadline = Clock::now() + std::chrono::seconds(1);
    while (Clock::now() < deadline && process().unfinished_line().empty() &&
           !process().has_ended() && !process().receive(soon())) {
      if (terms.stop.stop_requested()) break;
    }
    outsider_.send(side == damier::Player::first ? "o h" : "h o");
  }

  Move choose(const Position& position, const std::vector<Move>& moves) {
    outsider_.allow(outsider_.terms().move_time);
    for (; told_ < moves.size(); known_ = game_.apply(known_, moves[told_++])) {
      if (game_.to_move(known_) != side_ && !is_pass(moves[told_]))
        outsider_.send(last_sent_ = write(moves[told_]));
    }
    if (const Move first = *game_.legal_moves(position).begin(); is_pass(first)) return first;
    return damier::parse_move(game_, position, await_move(position));
  }

 private:
  static Clock::time_point soon() { return Clock::now() + std::chrono::milliseconds(5); }
  Process& process() { return outsider_.process(); }

  static bool is_pass([[maybe_unused]] Move move) {
    return std::same_as<G, damier::Reversi> && move == damier::Reversi::pass;
  }

  std::string write(Move move) const {
    if constexpr (std::same_as<G, damier::Reversi>)
      return damier::detail::reversi::format_row_column(move);
    return game_.format_move(move);
  }

  bool is_legal(const Position& position, const std::string& text) const {
    try {
      damier::parse_move(game_, position, text);
      return true;
    } catch (const damier::InputError&) {
      return false;
    }
  }

  // The two numbers that end a prompt's line, unless they are the echo of our move.
  std::optional<std::string> move_after_prompt(std::string_view line) const {
    const std::size_t start = line.find_last_not_of("0123456789 \t") + 1;
    const auto numbers = damier::detail::split_words(line.substr(start));
    if (numbers.size() != 2) return std::nullopt;
    std::string text = std::string(numbers[0]).append(" ").append(numbers[1]);
    return text == last_sent_ ? std::nullopt : std::optional(text);
  }

  // A move on a prompt's line is only taken once the program has fallen silent at its next prompt,
  // or has gone on to a further move.
  std::string await_move(const Position& position) {
    if (held_) return *std::exchange(held_, std::nullopt);
    std::optional<std::string> candidate;
    while (Clock::now() < outsider_.deadline() && !outsider_.terms().stop.stop_requested()) {
      const auto line = process().receive(std::min(soon(), outsider_.deadline()));
      if (!line) {
        if (process().has_ended() || (candidate && !process().unfinished_line().empty())) break;
        continue;
      }
      const std::string text(damier::detail::trim(*line));
      if (text.empty()) continue;
      const std::optional<std::string> found = text.front() == '>' ? move_after_prompt(text) : text;
      if (found && candidate && moves_again(position, *candidate, *found)) {
        held_ = found;
        break;
      }
      if (text.front() != '>') return text;
      if (found && !(candidate && is_legal(position, *candidate))) candidate = found;
    }
    if (!candidate || (!is_legal(position, *candidate) && process().unfinished_line().empty()))
      outsider_.give_up();
    return *candidate;
  }

  // Whether `second` can follow `first`, with our pass between.
  bool moves_again(const Position& position, const std::string& first,
                   const std::string& second) const {
    if (!is_legal(position, first)) return false;
    const Position next = game_.apply(position, damier::parse_move(game_, position, first));
    if (game_.outcome(next)) return false;
    const Move reply = *game_.legal_moves(next).begin();
    return is_pass(reply) && is_legal(game_.apply(next, reply), second);
  }

  const G& game_;
  Outsider outsider_;
  damier::Player side_;
  Position known_ = game_.start();
  std::size_t told_ = 0;
  std::string last_sent_;
  std::optional<std::string> held_;
};

}  // namespace app
