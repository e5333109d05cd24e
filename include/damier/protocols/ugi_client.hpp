// The manager's end of UGI and of UCI, for any game.
#pragma once

#include <damier/protocols/client.hpp>
#include <set>
#include <stdexcept>
#include <string>

namespace damier {
namespace detail {

// The half that needs no rules.
class UgiDialogue {
 public:
  UgiDialogue(std::unique_ptr<ClientLink> link, const ClientTerms& terms,
              const std::string& protocol)
      : outsider_(std::move(link), terms, "quit"),
        uci_(protocol == "uci"),
        clock_(terms.game_time) {
    outsider_.send(protocol);
    std::set<std::string> offered;
    for (std::string line; (line = lower_case(outsider_.receive())) != protocol + "ok";) {
      if (line.starts_with("option name ") && offered.size() < 1000)
        offered.insert(line.substr(12, line.find(" type ") - 12));
    }
    const auto set = [&](const std::string& name, const std::string& value) {
      if (!offered.contains(lower_case(name))) return false;
      outsider_.send("setoption name " + printable(name) + " value " + printable(value));
      return true;
    };
    if (terms.threads) set("Threads", std::to_string(*terms.threads));
    if (terms.megabytes) set("Hash", std::to_string(*terms.megabytes));
    for (const auto& [name, value] : terms.options) {
      if (!set(name, value))
        throw std::domain_error(terms.name + " has no option " + in_quotes(name));
    }
    outsider_.send(protocol + "newgame\nisready");
    outsider_.await("readyok");
  }

  std::string best_move(const std::string& moves, std::size_t seat) {
    const Stopwatch stopwatch;
    outsider_.allow(outsider_.terms().move_time);
    outsider_.send("position startpos" + (moves.empty() ? "" : " moves " + moves) + "\ngo" +
                   limits(seat));
    const std::string reply = outsider_.await("bestmove");
    if (clock_) *clock_ = std::max(*clock_ - stopwatch.elapsed(), Seconds(0.001));
    return reply.substr(0, reply.find_first_of(blanks));
  }

 private:
  static std::string milliseconds(Seconds time) {
    return format_fixed(std::max(1000 * time.count(), 1.0), 0);
  }

  std::string limits(std::size_t seat) const {
    const Limits& limits = outsider_.terms().limits;
    std::string text;
    if (limits.depth) text += " depth " + std::to_string(*limits.depth);
    if (limits.nodes) text += " nodes " + std::to_string(*limits.nodes);
    if (limits.time) text += " movetime " + milliseconds(*limits.time);
    if (clock_)
      text += (uci_ ? " wtime " : " p1time ") + milliseconds(*clock_) +
              (uci_ ? " btime " : " p2time ") + milliseconds(*clock_);
    if (clock_ && seat > 1)
      text += " p" + std::to_string(seat + 1) + "time " + milliseconds(*clock_);
    return text;
  }

  Outsider outsider_;
  bool uci_;
  std::optional<Seconds> clock_;
};

template <class G>
class UgiClient {
 public:
  UgiClient(const G& game, std::unique_ptr<ClientLink> link, const ClientTerms& terms,
            Player /*side*/, const std::string& protocol)
      : game_(game), dialogue_(std::move(link), terms, protocol) {}

  MoveOf<G> choose(const PositionOf<G>& position, const std::vector<MoveOf<G>>& moves) {
    return damier::parse_move(
        game_, position,
        dialogue_.best_move(format_moves(game_, moves), seat_to_move(game_, position)));
  }

 private:
  const G& game_;
  UgiDialogue dialogue_;
};

}  // namespace detail

/// `ugi`, or with that prefix `uci`. The engine is told every term. An option that it does not
/// offer throws `std::domain_error`.
template <NotatedGame G>
ClientProtocol<G> ugi_client(const std::string& prefix = "ugi") {
  auto protocol = detail::protocol_of<G, detail::UgiClient<G>>(prefix, prefix);
  protocol.check = {};
  return protocol;
}

}  // namespace damier
