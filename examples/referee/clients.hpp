// The referee's end of GTP, NBoard and the Gomocup protocol. A client throws `InputError` for an
// illegal answer, and `Forfeit` for none.
#pragma once

#include <damier/games/in_a_row.hpp>
#include <damier/protocols/detail/xy.hpp>
#include <damier/protocols/ggf.hpp>
#include <thread>

#include "referee/outsider.hpp"

namespace app {

using damier::InARow;
using damier::Reversi;

// Engines differ on passes, so none is sent or asked for.
class GtpClient {
 public:
  GtpClient(const Reversi& /*game*/, const OutsiderTerms& terms, damier::Player /*side*/)
      : outsider_(terms, "quit") {
    ask("boardsize 8");
    ask("clear_board");
  }

  int choose(const Reversi::Position& position, const std::vector<int>& moves) {
    if (damier::detail::reversi::must_pass(position)) return Reversi::pass;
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
      throw damier::InputError("it refused '" + command + "' with " +
                               damier::detail::in_quotes(reply));
    return std::string(damier::detail::trim(std::string_view(reply).substr(1)));
  }

  Outsider outsider_;
  std::size_t told_ = 0;
};

class NBoardClient {
 public:
  NBoardClient(const Reversi& /*game*/, const OutsiderTerms& terms, damier::Player /*side*/)
      : outsider_(terms, "quit") {
    outsider_.send("nboard 2\nset depth " + std::to_string(terms.depth) + "\nping 1");
    await("pong");
  }

  int choose(const Reversi::Position& position, const std::vector<int>& moves) {
    if (damier::detail::reversi::must_pass(position)) return Reversi::pass;
    outsider_.allow(outsider_.terms().move_time);
    // Some engines empty their table at a new game, so later moves are sent one by one.
    if (!told_) outsider_.send("set game " + damier::format_ggf({Reversi::start(), moves}));
    for (std::size_t ply = told_.value_or(moves.size()); ply < moves.size(); ++ply) {
      outsider_.send("move " + damier::detail::reversi::format_ggf_move(moves[ply]));
    }
    told_ = moves.size();
    outsider_.send("go");
    const std::string answer = await("===");
    return Reversi::parse_move(position, answer.substr(0, answer.find_first_of("/ ")));
  }

 private:
  std::string await(std::string_view word) {
    std::string reply = outsider_.receive();
    while (!reply.starts_with(word)) reply = outsider_.receive();
    return std::string(damier::detail::trim(std::string_view(reply).substr(word.size())));
  }

  Outsider outsider_;
  std::optional<std::size_t> told_;
};

class GomocupClient {
 public:
  GomocupClient(const InARow& game, const OutsiderTerms& terms, damier::Player /*side*/)
      : game_(game), outsider_(terms, "END") {
    const damier::InARowRules& rules = game.rules();
    // These come first, so that an engine can size its table off the clock.
    const std::string limits = "INFO timeout_turn " +
                               std::to_string(terms.move_time.count() / 1000) +
                               "\nINFO timeout_match 0\nINFO max_memory " +
                               std::to_string(std::uint64_t{terms.megabytes} << 20) +
                               "\nINFO rule " + (rules.exact ? "1" : "0");
    if (rules.rows == rules.columns) outsider_.send(limits);
    // RECTSTART is optional. An engine without it gets the square that holds the board.
    squared_ = rules.rows != rules.columns && !starts("RECTSTART " + std::to_string(rules.columns) +
                                                          "," + std::to_string(rules.rows),
                                                      true);
    if (rules.rows != rules.columns) outsider_.send(limits);
    if (rules.rows == rules.columns || squared_)
      starts("START " + std::to_string(std::max(rules.rows, rules.columns)), false);
  }

  int choose(const InARow::Position& position, const std::vector<int>& moves) {
    using damier::detail::in_a_row::format_xy;
    // Some engines drop a command that comes just after their move.
    std::this_thread::sleep_until(last_move_ + std::chrono::milliseconds(5));
    outsider_.allow(outsider_.terms().move_time);
    std::string request =
        moves.empty() ? "BEGIN" : "TURN " + format_xy(game_.cell_of(moves.back()));
    if (!std::exchange(begun_, true) && moves.size() > 1) {
      request = "BOARD\n";
      for (std::size_t ply = 0; ply < moves.size(); ++ply)
        request +=
            format_xy(game_.cell_of(moves[ply])) + (ply % 2 == moves.size() % 2 ? ",1\n" : ",2\n");
      request += "DONE";
    }
    outsider_.send("INFO time_left 2147483647\n" + request);
    std::string reply = next_move();
    if (damier::detail::upper_case(reply).starts_with("SUGGEST")) {
      outsider_.send("PLAY " + format_xy(read_cell(reply.substr(7))));
      reply = next_move();
    }
    last_move_ = Clock::now();
    return game_.parse_move(position, damier::detail::format_cell(read_cell(reply)));
  }

 private:
  bool starts(const std::string& command, bool optional) {
    outsider_.send(command);
    for (;;) {
      const std::string reply = damier::detail::upper_case(answer());
      if (reply == "OK") return true;
      if (optional && reply.starts_with("UNKNOWN")) return false;
    }
  }

  std::string next_move() {
    std::string reply = answer();
    while (is_chatter(reply)) reply = answer();
    return reply;
  }

  // To leave a board that it was never told of is not the engine's fault, so it is no forfeit.
  damier::Cell read_cell(std::string_view text) const {
    const damier::InARowRules& rules = game_.rules();
    const int side = std::max(rules.rows, rules.columns);
    const damier::Cell cell =
        damier::detail::in_a_row::read_xy(text, squared_ ? damier::InARowRules{side, side} : rules);
    if (cell.row < rules.rows && cell.column < rules.columns) return cell;
    throw std::domain_error(outsider_.terms().command.front() +
                            " answers UNKNOWN to RECTSTART, and has played outside the rectangle: "
                            "give it a square --size");
  }

  // Some engines let a message run on over several lines.
  static bool is_chatter(const std::string& line) {
    const std::string upper = damier::detail::upper_case(line);
    const auto words = damier::detail::split_words(upper);
    return (words.size() > 3 && words[0] != "SUGGEST") || words[0] == "MESSAGE" ||
           words[0] == "DEBUG" || words[0] == "UNKNOWN";
  }

  std::string answer() {
    std::string reply = outsider_.receive();
    if (damier::detail::upper_case(reply).starts_with("ERROR"))
      throw damier::InputError("it answered " + damier::detail::in_quotes(reply));
    return reply;
  }

  const InARow& game_;
  Outsider outsider_;
  bool squared_ = false;
  bool begun_ = false;
  Clock::time_point last_move_;
};

}  // namespace app
