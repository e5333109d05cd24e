// A gomoku engine that speaks the Gomocup protocol.
#pragma once

#include <damier/core/version.hpp>
#include <damier/games/in_a_row.hpp>
#include <damier/protocols/detail/gomocup_info.hpp>
#include <damier/protocols/detail/link.hpp>
#include <damier/protocols/detail/xy.hpp>
#include <string>
#include <tuple>
#include <vector>

namespace damier {
namespace detail::in_a_row {

class GomocupEngine {
 public:
  GomocupEngine(const InARow& game, const Settings& settings, std::istream& input,
                std::ostream& output)
      : model_(game),
        rules_(game.rules()),
        info_(settings),
        link_(input, output, settings.limits.stop) {}

  void run() {
    while (const auto line = link_.receive()) {
      const std::string command = split_command(*line).first;
      if (command == "end") {
        link_.hang_up();
        return;
      }
      if (command == "yxstop") link_.interrupt();
      if (command.empty() || command == "yxstop") continue;
      link_.post([this, line] { answer(*line); },
                 command == "begin" || command == "turn" || command == "done");
    }
    link_.finish();
  }

 private:
  // The engine's own, then its opponent's.
  using Stones = std::array<std::vector<Cell>, 2>;

  void answer(std::string_view line) {
    stopwatch_ = {};
    try {
      obey(split_command(line).first, split_command(line).second);
    } catch (const InputError& error) {
      link_.send(std::string("ERROR ") + error.what());
    }
  }

  void obey(const std::string& command, std::string_view rest) {
    if (board_) {
      add_to_board(command, rest);
    } else if (command == "info") {
      info_.set(split_command(rest).first, split_command(rest).second);
    } else if (command == "about") {
      link_.send(R"(name="damier", version=")" + std::string(version) + '"');
    } else if (command == "start" || command == "rectstart") {
      // Yixin-Board gives START both sides.
      const auto sides = split_words(rest, ",");
      if (sides.size() != 2 && (sides.size() != 1 || command != "start"))
        throw InputError(in_quotes(rest) +
                         (command == "start" ? " is not a size" : " is not width,height"));
      start(sides.front(), sides.back());
    } else if (command == "restart") {
      start(std::to_string(started_rules().columns), std::to_string(rules_.rows));
    } else if (command == "begin") {
      reply_to(stones_);
    } else if (command == "turn") {
      Stones stones = stones_;
      stones[1].push_back(read_xy(rest, started_rules()));
      reply_to(stones);
    } else if (command == "board") {
      board_ = Draft{};
    } else if (command == "takeback") {
      const Cell cell = read_xy(rest, started_rules());
      if (std::erase(stones_[0], cell) + std::erase(stones_[1], cell) == 0)
        throw InputError("there is no stone on " + format_xy(cell));
      link_.send("OK");
    } else {
      link_.send("UNKNOWN " + in_quotes(command));
    }
  }

  const InARowRules& started_rules() const {
    if (!game_) throw InputError("START must come first");
    return rules_;
  }

  void start(std::string_view width, std::string_view height) {
    InARowRules rules = rules_;
    rules.columns = static_cast<int>(read_number(width, 1, InARowRules::max_side));
    rules.rows = static_cast<int>(read_number(height, 1, InARowRules::max_side));
    rules_ = validated(rules);
    stones_ = {};
    info_.new_game();
    prepare();
    computer_->new_game();
    link_.send("OK");
  }

  // The table is made at START, off the clock, and again only if INFO calls for another.
  void prepare() {
    rules_.exact = info_.exact(rules_.exact);
    const Settings settings = info_.settings();
    const std::tuple size{settings.options.threads, settings.options.table_megabytes,
                          settings.options.prepare_memory != nullptr};
    if (game_ && computer_ && game_->rules() == rules_ && size == size_) return;
    computer_.reset();
    computer_.emplace(game_.emplace(model_.with_rules(rules_)), settings);
    size_ = size;
  }

  // A bad line is answered after DONE, when the manager is listening.
  void add_to_board(const std::string& first_word, std::string_view rest) {
    if (first_word == "done") {
      const Draft draft = *std::exchange(board_, std::nullopt);
      if (!draft.fault.empty()) throw InputError(draft.fault);
      reply_to(draft.stones);
      return;
    }
    try {
      const std::string line = first_word + ' ' + std::string(rest);
      const Cell cell = read_xy(line, started_rules(), 1);
      std::vector<Cell>& side =
          board_
              ->stones[static_cast<std::size_t>(read_number(split_words(line, ",").back(), 1, 2)) -
                       1];
      if (contains(side, cell)) throw IllegalMove(format_xy(cell), Refusal::taken);
      side.push_back(cell);
    } catch (const InputError& error) {
      board_->fault = error.what();
    }
  }

  void reply_to(const Stones& stones) {
    started_rules();
    info_.check();
    prepare();
    const InARow::Position position = game_->set_up(stones[0], stones[1], Player::first);
    if (InARow::outcome(position)) throw InputError("the game is over");
    stones_ = stones;
    const Limits limits =
        info_.limits(moves_to_think_about(*game_, position), stopwatch_.elapsed());
    stones_[0].push_back(
        game_->cell_of(computer_->think(position, link_.stoppable(limits)).line.front()));
    info_.charge(stopwatch_.elapsed());
    link_.send(format_xy(stones_[0].back()));
  }

  struct Draft {
    Stones stones{};
    std::string fault{};
  };

  InARow model_;  // For its weights.
  InARowRules rules_;
  GomocupInfo info_;
  std::optional<InARow> game_;
  std::optional<Computer<InARow>> computer_;
  std::tuple<int, std::size_t, bool> size_;
  Stones stones_;
  std::optional<Draft> board_;  // Between BOARD and DONE.
  Stopwatch stopwatch_;
  Link link_;  // Last, so that its search ends before the rest is destroyed.
};

}  // namespace detail::in_a_row

/// Answers commands until `END` or the end of the input. The manager sets the size, and may set the
/// rule and the limits; `game` and `settings` give the rest. Throws `InputError` for gravity.
inline void speak_gomocup(const InARow& game, const Settings& settings, std::istream& input,
                          std::ostream& output) {
  if (game.rules().gravity) throw InputError("the Gomocup protocol has no gravity");
  detail::in_a_row::GomocupEngine(game, settings, input, output).run();
}

}  // namespace damier
