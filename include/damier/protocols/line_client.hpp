// The manager's end of the line protocol.
#pragma once

#include <damier/protocols/client.hpp>

namespace damier {
namespace detail {

// A move is a line that does not start with `>`. But a program that does not end its prompts leaves
// its move at the end of one, where it must be told from an echo, a count or a label.
template <class G>
class LineClient {
 public:
  using Position = PositionOf<G>;
  using Move = MoveOf<G>;
  using Writer = std::function<std::string(const Position&, Move)>;

  LineClient(const G& game, std::unique_ptr<ClientLink> to_program, const ClientTerms& terms,
             Player side, std::optional<Move> pass, Writer write)
      : game_(game),
        outsider_(std::move(to_program), terms, "00"),
        side_(side),
        pass_(pass),
        write_(std::move(write)) {
    // Its first prompt shows that it has started. One without any gets a second.
    const auto deadline = Clock::now() + std::chrono::seconds(1);
    while (Clock::now() < deadline && link().unfinished_line().empty() && !link().has_ended() &&
           !link().receive(soon())) {
      if (terms.limits.stop.stop_requested()) break;
    }
    outsider_.send(side == Player::first ? "o h" : "h o");
  }

  Move choose(const Position& position, const std::vector<Move>& moves) {
    outsider_.allow(outsider_.terms().move_time);
    for (; told_ < moves.size(); known_ = game_.apply(known_, moves[told_++])) {
      if (game_.to_move(known_) != side_ && !is_pass(moves[told_]))
        outsider_.send(last_sent_ = write_(known_, moves[told_]));
    }
    if (const Move first = *game_.legal_moves(position).begin(); is_pass(first)) return first;
    return damier::parse_move(game_, position, await_move(position));
  }

 private:
  using Clock = ClientLink::Clock;

  static Clock::time_point soon() { return Clock::now() + std::chrono::milliseconds(5); }
  ClientLink& link() { return outsider_.link(); }
  bool is_pass(Move move) const { return move == pass_; }

  bool is_legal(const Position& position, const std::string& text) const {
    try {
      damier::parse_move(game_, position, text);
      return true;
    } catch (const InputError&) {
      return false;
    }
  }

  // The two numbers that end a prompt's line, unless they are the echo of our move.
  std::optional<std::string> move_after_prompt(std::string_view line) const {
    const std::size_t start = line.find_last_not_of("0123456789 \t") + 1;
    const auto numbers = split_words(line.substr(start));
    if (numbers.size() != 2) return std::nullopt;
    std::string text = std::string(numbers[0]).append(" ").append(numbers[1]);
    return text == last_sent_ ? std::nullopt : std::optional(text);
  }

  // A move on a prompt's line is only taken once the program has fallen silent at its next prompt,
  // or has gone on to a further move.
  std::string await_move(const Position& position) {
    if (held_) return *std::exchange(held_, std::nullopt);
    std::optional<std::string> candidate;
    while (Clock::now() < outsider_.deadline() && !outsider_.terms().limits.stop.stop_requested()) {
      const auto line = link().receive(std::min(soon(), outsider_.deadline()));
      if (!line) {
        if (link().has_ended() || (candidate && !link().unfinished_line().empty())) break;
        continue;
      }
      const std::string text(trim(*line));
      if (text.empty()) continue;
      const std::optional<std::string> found = text.front() == '>' ? move_after_prompt(text) : text;
      if (found && candidate && moves_again(position, *candidate, *found)) {
        held_ = found;
        break;
      }
      if (text.front() != '>') return text;
      if (found && !(candidate && is_legal(position, *candidate))) candidate = found;
    }
    if (!candidate || (!is_legal(position, *candidate) && link().unfinished_line().empty()))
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
  Player side_;
  std::optional<Move> pass_;
  Writer write_;
  Position known_ = game_.start();
  std::size_t told_ = 0;
  std::string last_sent_;
  std::optional<std::string> held_;
};

}  // namespace detail

/// `line`, the console's own protocol. `pass` is the move that goes unwritten, if there is one, and
/// `write` writes the others: see `ConsoleView`.
template <NotatedGame G>
ClientProtocol<G> line_client(
    std::optional<MoveOf<G>> pass,
    const std::function<std::string(const PositionOf<G>&, MoveOf<G>)>& write) {
  auto protocol = detail::protocol_of<G, detail::LineClient<G>>("line", pass, write);
  protocol.check = [](const G&, const ClientTerms& terms, bool with_openings) {
    detail::require_no_options(terms);
    if (with_openings) throw InputError("the line protocol has no way to set an opening");
  };
  return protocol;
}

}  // namespace damier
