// A Reversi engine that speaks the Go Text Protocol, version 2.
#pragma once

#include <damier/core/version.hpp>
#include <damier/games/reversi.hpp>
#include <damier/play/computer.hpp>
#include <damier/protocols/detail/link.hpp>
#include <string>
#include <vector>

namespace damier {
namespace detail::reversi {

template <class G>
class GtpEngine {
 public:
  GtpEngine(const G& game, const Settings& settings)
      : limits_(settings.limits), computer_(game, settings) {}

  // Throws `InputError` for a command that fails, which then changes nothing.
  std::string answer(const std::string& command, const std::vector<std::string_view>& words) {
    const auto word = [&](std::size_t index) {
      if (index >= words.size()) throw InputError("syntax error");
      return words[index];
    };
    if (!contains(split_words(commands), command)) throw InputError("unknown command");
    if (command.starts_with(gogui)) return tell_rules(command.substr(gogui.size()));
    if (command == "protocol_version") return "2";
    if (command == "name") return "damier";
    if (command == "version") return std::string(version);
    if (command == "known_command")
      return contains(split_words(commands), word(0)) ? "true" : "false";
    if (command == "list_commands") return std::string(commands);
    if (command == "list_games") return "Othello";
    if (command == "showboard") return '\n' + draw();
    if (command == "final_score") return final_score();
    if (command == "genmove" || command == "reg_genmove")
      return generate(read_player(word(0)), command == "genmove");
    if (command == "set_game" && lower_case(word(0)) != "othello")
      throw InputError("unsupported game");
    if (command == "boardsize" && word(0) != "8") throw InputError("unacceptable size");
    if (command == "boardsize" || command == "clear_board") clear();
    if (command == "komi" && !parse_decimal(word(0)))
      throw InputError("syntax error: " + in_quotes(word(0)) + " is not a number");
    if (command == "play" && words.size() > 2)
      throw InputError("syntax error: " + in_quotes(words[2]) + " follows the move");
    if (command == "play") play(read_player(word(0)), word(1));
    if (command == "undo") undo();
    if (command == "time_settings")
      set_clocks(read_time(word(0)), {read_time(word(1)), read_stones(word(2))});
    if (command == "time_left") {
      const Period period{read_time(word(1)), read_stones(word(2))};
      clock_of(read_player(word(0))) = period;
    }
    return "";
  }

 private:
  static constexpr std::string_view commands =
      "protocol_version\nname\nversion\nknown_command\nlist_commands\nlist_games\nset_game\n"
      "boardsize\nclear_board\nkomi\nplay\ngenmove\nreg_genmove\nundo\nshowboard\nfinal_score\n"
      "time_settings\ntime_left\nquit\ngogui-rules_game_id\ngogui-rules_legal_moves\n"
      "gogui-rules_side_to_move\ngogui-rules_board_size\ngogui-rules_board\n"
      "gogui-rules_final_result\ngogui-rules_captured_count";
  static constexpr std::string_view gogui = "gogui-rules_";

  // Time for so many moves; with none, for the rest of the game.
  struct Period {
    Seconds time;
    int stones = 0;
  };

  static Player read_player(std::string_view text) {
    const std::string colour = lower_case(text);
    if (colour == "b" || colour == "black") return Player::first;
    if (colour == "w" || colour == "white") return Player::second;
    throw InputError("syntax error: " + in_quotes(text) + " is not a colour");
  }
  static Seconds read_time(std::string_view text) {
    const auto seconds = parse_decimal(text);
    if (!seconds || *seconds < 0 || *seconds > 1e9)
      throw InputError("syntax error: " + in_quotes(text) + " is not a time");
    return Seconds(*seconds);
  }
  static int read_stones(std::string_view text) {
    return static_cast<int>(read_number(text, 0, 1000));
  }

  const Reversi::Position& position() const { return history_.back(); }
  std::optional<Period>& clock_of(Player player) {
    return clocks_[static_cast<std::size_t>(player)];
  }

  // A forced pass may go unsent.
  Reversi::Position position_for(Player player) const {
    const bool passes = Reversi::to_move(position()) != player && must_pass(position());
    return passes ? Reversi::apply(position(), Reversi::pass) : position();
  }

  void clear() {
    history_.resize(1);
    clocks_ = {full_clock_, full_clock_};
    computer_.new_game();
  }

  void undo() {
    if (history_.size() == 1) throw InputError("cannot undo");
    history_.pop_back();
  }

  void play(Player player, std::string_view vertex) {
    const Reversi::Position before = position_for(player);
    if (Reversi::outcome(before) && is_pass(vertex)) return;
    try {
      const Reversi::Move move = Reversi::parse_move(before, vertex);
      if (Reversi::to_move(before) != player) throw InputError("it is the other side's turn");
      history_.push_back(Reversi::apply(before, move));
    } catch (const InputError& error) {
      throw InputError(std::string("illegal move: ") + error.what());
    }
  }

  std::string generate(Player player, bool play_it) {
    const Reversi::Position before = position_for(player);
    if (Reversi::outcome(before)) return "pass";
    if (Reversi::to_move(before) != player) throw InputError("it is the other side's turn");
    const Stopwatch stopwatch;
    const Reversi::Move move =
        computer_.think(before, limits_for(clock_of(player), before)).line.front();
    if (play_it) history_.push_back(Reversi::apply(before, move));
    if (play_it) charge(clock_of(player), stopwatch.elapsed());
    return Reversi::format_move(move);
  }

  void set_clocks(Seconds main_time, Period overtime) {
    overtime_ =
        overtime.stones > 0 && overtime.time > Seconds(0) ? std::optional(overtime) : std::nullopt;
    full_clock_ = main_time > Seconds(0) || !overtime_ ? Period{main_time} : overtime;
    if (overtime.time > Seconds(0) && overtime.stones == 0)
      full_clock_.reset();  // GTP's "no limit".
    clocks_ = {full_clock_, full_clock_};
  }

  Limits limits_for(const std::optional<Period>& clock, const Reversi::Position& before) const {
    if (!clock) return limits_;
    const Limits limits{.depth = limits_.depth, .nodes = limits_.nodes, .stop = limits_.stop};
    return within_clock(
        limits, clock->time,
        clock->stones > 0 ? clock->stones : moves_to_think_about(Reversi(), before));
  }

  // A controller need not send `time_left`.
  void charge(std::optional<Period>& clock, Seconds used) const {
    if (!clock) return;
    clock->time -= used;
    const bool period_over = clock->stones > 0 ? --clock->stones == 0 : clock->time < Seconds(0.1);
    if (period_over && overtime_) clock = overtime_;
  }

  // What GoGui asks in order to show a game that is not Go.
  std::string tell_rules(const std::string& question) const {
    const auto discs = [&](Player player) {
      return std::to_string(std::popcount(position().discs(player)));
    };
    if (question == "game_id") return "Othello";
    if (question == "board_size") return "8";
    if (question == "side_to_move")
      return Reversi::to_move(position()) == Player::first ? "black" : "white";
    if (question == "captured_count") return discs(Player::first) + ' ' + discs(Player::second);
    if (question == "final_result") {
      return (Reversi::outcome(position()) ? final_score() : "The game is not over") + ": black " +
             discs(Player::first) + ", white " + discs(Player::second);
    }
    std::string text;
    if (question == "legal_moves") {
      for (const Reversi::Move move : Reversi::legal_moves(position()))
        text.append(move == Reversi::pass ? "pass" : upper_case(Reversi::format_move(move)))
            .append(" ");
    } else {
      // GoGui takes the first row for the highest.
      for (int row = 7; row >= 0; --row) {
        for (int column = 0; column < 8; ++column)
          text += to_upper(Reversi::piece_at(position(), {row, column}));
        text += '\n';
      }
    }
    return std::string(trim(text));
  }

  // An empty line would end the reply.
  std::string draw() const {
    std::string board = Reversi::format_position(position());
    board.pop_back();
    return board;
  }

  std::string final_score() const {
    const auto outcome = Reversi::outcome(position());
    if (!outcome) throw InputError("cannot score");
    const int lead = Reversi::to_move(position()) == Player::first ? *outcome : -*outcome;
    return lead == 0 ? "0" : std::string(lead > 0 ? "B+" : "W+") + std::to_string(std::abs(lead));
  }

  Limits limits_;
  Computer<G> computer_;
  std::vector<Reversi::Position> history_{Reversi::start()};
  std::optional<Period> full_clock_;
  std::optional<Period> overtime_;
  std::array<std::optional<Period>, 2> clocks_;
};

}  // namespace detail::reversi

/// Answers commands until `quit` or the end of the input. A clock from the controller takes the
/// place of the time limit in `settings`.
template <std::derived_from<Reversi> G>
void speak_gtp(const G& game, const Settings& settings, std::istream& input, std::ostream& output) {
  detail::reversi::GtpEngine<G> engine(game, settings);
  detail::Link link(input, output);
  while (const auto line = link.receive()) {
    auto words = detail::split_words(std::string_view(*line).substr(0, line->find('#')));
    if (words.empty()) continue;
    const std::string id(std::ranges::all_of(words[0], detail::is_digit) ? words[0] : "");
    if (!id.empty()) words.erase(words.begin());
    const std::string command = words.empty() ? "" : detail::lower_case(words[0]);
    if (!words.empty()) words.erase(words.begin());
    try {
      link.send('=' + id + ' ' + engine.answer(command, words) + '\n');
    } catch (const InputError& error) {
      link.send('?' + id + ' ' + error.what() + '\n');
    }
    if (command == "quit") return;
  }
}

}  // namespace damier
