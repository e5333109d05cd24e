// The manager's end of the Gomocup protocol.
#pragma once

#include <damier/games/in_a_row.hpp>
#include <damier/protocols/client.hpp>
#include <damier/protocols/detail/xy.hpp>
#include <thread>

namespace damier {
namespace detail::in_a_row {

class GomocupClient {
 public:
  GomocupClient(const InARow& game, std::unique_ptr<ClientLink> link, const ClientTerms& terms,
                Player /*side*/)
      : game_(game), outsider_(std::move(link), terms, "END") {
    const InARowRules& rules = game.rules();
    // These come first, so that an engine can size its table off the clock.
    const std::string limits =
        "INFO timeout_turn " + format_fixed(1000 * terms.move_time.count(), 0) +
        "\nINFO timeout_match 0\nINFO max_memory " +
        std::to_string(std::uint64_t{terms.megabytes.value_or(0)} << 20) + "\nINFO rule " +
        std::to_string((rules.exact ? 1 : 0) + (rules.renju ? 4 : 0));
    if (rules.rows == rules.columns) outsider_.send(limits);
    // RECTSTART is optional. An engine that refuses it gets the square that holds the board.
    squared_ = rules.rows != rules.columns && !starts("RECTSTART " + std::to_string(rules.columns) +
                                                          "," + std::to_string(rules.rows),
                                                      true);
    if (rules.rows != rules.columns) outsider_.send(limits);
    if (rules.rows == rules.columns || squared_)
      starts("START " + std::to_string(std::max(rules.rows, rules.columns)), false);
  }

  int choose(const InARow::Position& position, const std::vector<int>& moves) {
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
    if (upper_case(reply).starts_with("SUGGEST")) {
      outsider_.send("PLAY " + format_xy(read_cell(reply.substr(7))));
      reply = next_move();
    }
    last_move_ = Clock::now();
    return game_.parse_move(position, game_.format_cell(read_cell(reply)));
  }

 private:
  using Clock = ClientLink::Clock;

  bool starts(const std::string& command, bool optional) {
    outsider_.send(command);
    for (;;) {
      const std::string reply = upper_case(optional ? outsider_.receive() : answer());
      if (reply == "OK") return true;
      if (!optional || (!reply.starts_with("UNKNOWN") && !reply.starts_with("ERROR"))) continue;
      refusal_ = reply.starts_with("ERROR") ? "ERROR" : "UNKNOWN";
      return false;
    }
  }

  std::string next_move() {
    std::string reply = answer();
    while (is_chatter(reply)) reply = answer();
    return reply;
  }

  // To leave a board that it was never told of is not the engine's fault, so it is no forfeit.
  Cell read_cell(std::string_view text) const {
    const InARowRules& rules = game_.rules();
    const int side = std::max(rules.rows, rules.columns);
    const Cell cell = read_xy(text, squared_ ? InARowRules{side, side} : rules);
    if (cell.row < rules.rows && cell.column < rules.columns) return cell;
    throw std::domain_error(outsider_.terms().name + " answers " + refusal_ +
                            " to RECTSTART, and has played outside the rectangle: "
                            "give it a square --size");
  }

  // Some engines let a message run on over several lines.
  static bool is_chatter(const std::string& line) {
    const std::string upper = upper_case(line);
    const auto words = split_words(upper);
    return (words.size() > 3 && words[0] != "SUGGEST") || words[0] == "MESSAGE" ||
           words[0] == "DEBUG" || words[0] == "UNKNOWN";
  }

  std::string answer() {
    std::string reply = outsider_.receive();
    if (upper_case(reply).starts_with("ERROR")) throw InputError("it answered " + in_quotes(reply));
    return reply;
  }

  const InARow& game_;
  Outsider outsider_;
  std::string refusal_;  // Of RECTSTART.
  bool squared_ = false;
  bool begun_ = false;
  Clock::time_point last_move_;
};

}  // namespace detail::in_a_row

/// `gomocup`, for five in a row without gravity. The engine is told the move's time and its memory.
inline ClientProtocol<InARow> gomocup_client() {
  auto protocol = detail::protocol_of<InARow, detail::in_a_row::GomocupClient>("gomocup");
  protocol.check = [](const InARow& game, const ClientTerms& terms, bool) {
    detail::require_no_options(terms);
    if (game.rules().gravity || game.rules().align != 5)
      throw InputError("the Gomocup protocol is for five in a row, without gravity");
  };
  return protocol;
}

}  // namespace damier
