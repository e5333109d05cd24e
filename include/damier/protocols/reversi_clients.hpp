// The manager's end of GTP and of the NBoard protocol, for Reversi.
#pragma once

#include <damier/protocols/client.hpp>
#include <damier/protocols/ggf.hpp>

namespace damier {
namespace detail::reversi {

// Engines differ on passes, so none is sent or asked for.
class GtpClient {
 public:
  GtpClient(const Reversi& /*game*/, std::unique_ptr<ClientLink> link, const ClientTerms& terms,
            Player /*side*/)
      : outsider_(std::move(link), terms, "quit") {
    ask("boardsize 8");
    ask("clear_board");
  }

  int choose(const Reversi::Position& position, const std::vector<int>& moves) {
    if (must_pass(position)) return Reversi::pass;
    outsider_.allow(outsider_.terms().move_time);
    for (; told_ < moves.size(); ++told_) {
      if (moves[told_] != Reversi::pass)
        ask("play " + colour(told_) + " " + Reversi::format_move(moves[told_]));
    }
    return Reversi::parse_move(position, ask("genmove " + colour(told_++)));
  }

 private:
  static std::string colour(std::size_t ply) { return ply % 2 == 0 ? "black" : "white"; }

  std::string ask(const std::string& command) {
    outsider_.send(command);
    std::string reply = outsider_.receive();
    while (reply.front() != '=' && reply.front() != '?') reply = outsider_.receive();
    if (reply.front() == '?')
      throw InputError("it refused '" + command + "' with " + in_quotes(reply));
    return std::string(trim(std::string_view(reply).substr(1)));
  }

  Outsider outsider_;
  std::size_t told_ = 0;
};

class NBoardClient {
 public:
  NBoardClient(const Reversi& /*game*/, std::unique_ptr<ClientLink> link, const ClientTerms& terms,
               Player /*side*/)
      : outsider_(std::move(link), terms, "quit") {
    outsider_.send("nboard 2\nset depth " + std::to_string(terms.limits.depth.value_or(8)) +
                   "\nping 1");
    outsider_.await("pong");
  }

  int choose(const Reversi::Position& position, const std::vector<int>& moves) {
    if (must_pass(position)) return Reversi::pass;
    outsider_.allow(outsider_.terms().move_time);
    // Some engines empty their table at a new game, so later moves are sent one by one.
    if (!told_) outsider_.send("set game " + format_ggf({Reversi::start(), moves}));
    for (std::size_t ply = told_.value_or(moves.size()); ply < moves.size(); ++ply) {
      outsider_.send("move " + format_ggf_move(moves[ply]));
    }
    told_ = moves.size();
    outsider_.send("go");
    const std::string answer = outsider_.await("===");
    return Reversi::parse_move(position, answer.substr(0, answer.find_first_of("/ ")));
  }

 private:
  Outsider outsider_;
  std::optional<std::size_t> told_;
};

}  // namespace detail::reversi

/// `gtp`. The engine is told no limit.
template <std::derived_from<Reversi> G>
ClientProtocol<G> gtp_client() {
  return detail::protocol_of<G, detail::reversi::GtpClient>("gtp");
}

/// `nboard`. The engine is told the depth, which is 8 by default.
template <std::derived_from<Reversi> G>
ClientProtocol<G> nboard_client() {
  return detail::protocol_of<G, detail::reversi::NBoardClient>("nboard");
}

}  // namespace damier
