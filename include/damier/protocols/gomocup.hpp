// A gomoku engine that speaks the Gomocup protocol.
#pragma once

#include <damier/core/version.hpp>
#include <damier/games/in_a_row.hpp>
#include <damier/play/openings.hpp>
#include <damier/protocols/detail/gomocup_info.hpp>
#include <damier/protocols/detail/link.hpp>
#include <damier/protocols/detail/xy.hpp>
#include <string>
#include <tuple>
#include <vector>

namespace damier {
namespace detail::in_a_row {

template <std::same_as<InARow> G>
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
      const std::string command = command_of(*line);
      if (command == "end") {
        link_.hang_up();
        return;
      }
      if (command == "yxstop") link_.interrupt();
      if (command.empty() || command == "yxstop") continue;
      link_.post([this, line] { answer(*line); }, command == "begin" || command == "turn" ||
                                                      command == "done" || command == "yxnbest" ||
                                                      command.starts_with("yxswap2step"));
    }
    link_.finish();
  }

 private:
  // The engine's own, then its opponent's.
  using Stones = std::array<std::vector<Cell>, 2>;

  void answer(std::string_view line) {
    stopwatch_ = {};
    try {
      obey(command_of(line), arguments_of(line));
    } catch (const InputError& error) {
      link_.send(std::string("ERROR ") + error.what());
    }
  }

  void obey(const std::string& command, std::string_view rest) {
    if (board_) {
      add_to_board(command, rest);
    } else if (command == "info") {
      info_.set(command_of(rest), arguments_of(rest));
    } else if (command == "about") {
      link_.send(R"(name="damier", version=")" + std::string(version) + '"');
    } else if (command == "start" || command == "rectstart") {
      start_as_told(command, rest);
    } else if (command == "restart") {
      start(std::to_string(started_rules().columns), std::to_string(rules_.rows));
    } else if (command == "begin") {
      reply_to(stones_);
    } else if (command == "turn") {
      Stones stones = stones_;
      if (only_shown_) std::swap(stones[0], stones[1]);
      stones[1].push_back(read_xy(rest, started_rules()));
      reply_to(stones);
    } else if (command == "board" || command == "yxboard" || command == "swap2board") {
      board_ = Draft{.command = command};
    } else if (command == "yxnbest") {
      reply_to(stones_, static_cast<int>(read_capped(rest, 1, 1000)));
    } else if (command == "yxshowforbid") {
      show_forbidden();
    } else if (command == "yxswap2step1") {
      for (int count = 0; const Cell cell : open_swap_two()) {
        link_.send("MESSAGE SWAP2 MOVE" + std::to_string(++count) + ' ' +
                   std::to_string(cell.column) + ' ' + std::to_string(cell.row));
      }
    } else if (command == "yxswap2step2" || command == "yxswap2step3") {
      link_.send(std::string("MESSAGE SWAP2 ") + (command.ends_with('2') ? "SWAP1 " : "SWAP2 ") +
                 (think(stones_).score >= 0 ? "NO" : "YES"));
    } else if (command == "takeback") {
      const Cell cell = read_xy(rest, started_rules());
      if (std::erase(stones_[0], cell) + std::erase(stones_[1], cell) == 0)
        throw InputError("there is no stone on " + format_xy(cell));
      link_.send("OK");
    } else {
      link_.send("UNKNOWN " + in_quotes(command));
    }
  }

  void start_as_told(const std::string& command, std::string_view rest) {
    const auto sides = split_words(rest, ",");
    if (sides.size() != 2 && (sides.size() != 1 || command != "start"))
      throw InputError(in_quotes(rest) +
                       (command == "start" ? " is not a size" : " is not width,height"));
    // Yixin-Board gives START the width and the height, but then each cell as row,column. That
    // is the same game on the board turned over.
    const bool turned = command == "start" && rest.find(',') == std::string_view::npos;
    start(turned ? sides.back() : sides.front(), turned ? sides.front() : sides.back());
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
    only_shown_ = false;
    info_.new_game();
    prepare();
    computer_->new_game();
    link_.send("OK");
  }

  // The table is made at START, off the clock, and again only if INFO calls for another.
  void prepare() {
    rules_ = validated(info_.with_rule(rules_));
    Settings settings = info_.settings();
    if (rules_ != model_.rules()) settings.book = nullptr;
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
      if (draft.command == "swap2board") {
        swap_two(draft.stones);
      } else if (draft.command == "board") {
        reply_to(draft.stones);
      } else {
        position_of(draft.stones);
        stones_ = draft.stones;
        only_shown_ = true;
      }
      return;
    }
    try {
      const std::string line = first_word + ' ' + std::string(rest);
      Stones& stones = board_->stones;
      // Swap2's stones have no owner yet: they are black's and white's in turn.
      const bool owned = board_->command != "swap2board";
      const Cell cell = read_xy(line, started_rules(), owned ? 1 : 0);
      const std::size_t owner =
          owned ? static_cast<std::size_t>(read_number(split_words(line, ",").back(), 1, 2)) - 1
                : 1 - (stones[0].size() + stones[1].size()) % 2;
      if (contains(stones[owner], cell)) throw IllegalMove(format_xy(cell), Refusal::taken);
      stones[owner].push_back(cell);
    } catch (const InputError& error) {
      board_->fault = error.what();
    }
  }

  // The protocol names no colours. The side to move is white if it has fewer stones.
  InARow::Position position_of(const Stones& stones) {
    started_rules();
    info_.check();
    prepare();
    return stones[0].size() < stones[1].size() ? game_->set_up(stones[1], stones[0], Player::second)
                                               : game_->set_up(stones[0], stones[1], Player::first);
  }

  Limits limits_for(const InARow::Position& position) {
    return link_.stoppable(
        info_.limits(moves_to_think_about(*game_, position), stopwatch_.elapsed()));
  }

  // With `lines`, it first tells of so many moves.
  Result<int> think(const Stones& stones, int lines = 0) {
    const InARow::Position position = position_of(stones);
    if (InARow::outcome(position) == draw) return forbidden_move(position);
    if (InARow::outcome(position)) throw InputError("the game is over");
    if (lines == 0) return computer_->think(position, limits_for(position));
    const auto best = computer_->best_lines(position, lines, limits_for(position));
    for (int rank = 0; const Result<int>& line : best) {
      std::string text = "MESSAGE (" + std::to_string(++rank) + ") " +
                         format_score(*game_, line.score, line.exact) + " | depth " +
                         std::to_string(line.depth) + " |";
      for (const int move : line.line) text.append(" ").append(format_xy(game_->cell_of(move)));
      link_.send(text);
    }
    return best.front();
  }

  // The protocol has no pass, so a manager waits for a move even if all that are left lose.
  Result<int> forbidden_move(const InARow::Position& position) {
    for (const Cell cell : cells()) {
      if (game_->stone_at(position, cell)) continue;
      link_.send("MESSAGE black has only forbidden cells left, and cannot pass");
      return {.line = {game_->move_at(cell)}};
    }
    throw InputError("the game is over");
  }

  // Column by column.
  std::vector<Cell> cells() const {
    std::vector<Cell> all;
    for (int column = 0; column < rules_.columns; ++column)
      for (int row = 0; row < rules_.rows; ++row) all.push_back({row, column});
    return all;
  }

  void reply_to(const Stones& stones, int lines = 0) { play(stones, think(stones, lines)); }

  void play(const Stones& stones, const Result<int>& result) {
    stones_ = stones;
    stones_[0].push_back(game_->cell_of(result.line.front()));
    finish_turn(format_xy(stones_[0].back()));
  }

  void finish_turn(const std::string& reply) {
    only_shown_ = false;
    info_.charge(stopwatch_.elapsed());
    link_.send(reply);
  }

  // It opens with an even position. Given one, where white is to move, it takes the better side.
  void swap_two(const Stones& stones) {
    const std::size_t count = stones[0].size() + stones[1].size();
    if (count != 0 && count != 3 && count != 5)
      throw InputError("SWAP2BOARD has 0, 3 or 5 stones, not " + std::to_string(count));
    if (count == 0) {
      const auto [first, second, third] = open_swap_two();
      finish_turn(format_xy(first) + ' ' + format_xy(second) + ' ' + format_xy(third));
    } else if (const Result<int> for_white = think(stones); for_white.score >= 0) {
      play(stones, for_white);
    } else {
      stones_ = {stones[1], stones[0]};
      finish_turn("SWAP");
    }
  }

  std::array<Cell, 3> open_swap_two() {
    Limits limits = limits_for(position_of({}));
    cap(limits.nodes, std::uint64_t{200'000});
    if (limits.time) *limits.time /= 16;
    const std::uint64_t seed = info_.settings().options.seed.value_or(0) + openings_made_++;
    const std::vector<int> moves = even_opening(*game_, 3, seed, limits);
    if (moves.empty()) throw InputError("this board has no room for an opening");
    const auto cell = [&](std::size_t index) { return game_->cell_of(moves[index]); };
    stones_ = {{{cell(0), cell(2)}, {cell(1)}}};
    return {cell(0), cell(1), cell(2)};
  }

  void show_forbidden() {
    // After its own move, the other side is to move.
    const InARow::Position position =
        position_of(only_shown_ ? stones_ : Stones{stones_[1], stones_[0]});
    std::string text = "FORBID ";
    for (const Cell cell : cells()) {
      if (InARow::to_move(position) == Player::first && game_->foul_at(position, cell))
        text += std::to_string(10'000 + 100 * cell.column + cell.row).substr(1);
    }
    link_.send(text + '.');
  }

  struct Draft {
    std::string command;
    Stones stones{};
    std::string fault{};
  };

  InARow model_;  // For its weights.
  InARowRules rules_;
  GomocupInfo info_;
  std::optional<InARow> game_;
  std::optional<Computer<G>> computer_;
  std::tuple<int, std::size_t, bool> size_;
  Stones stones_;
  bool only_shown_ = false;  // They are a YXBOARD's, so the first are those of the side to move.
  std::uint64_t openings_made_ = 0;
  std::optional<Draft> board_;  // Between BOARD and DONE.
  Stopwatch stopwatch_;
  Link link_;  // Last, so that its search ends before the rest is destroyed.
};

inline void speak_gomocup(const InARow& game, const Settings& settings, std::istream& input,
                          std::ostream& output);

// A template's friend is compiled only where it is called. A plain inline function would compile
// gomoku's searches, for many seconds, in every unit that includes this header.
template <class G>
struct GomocupOnDemand {
  friend void speak_gomocup(const InARow& game, const Settings& settings, std::istream& input,
                            std::ostream& output) {
    if (game.rules().gravity) throw InputError("the Gomocup protocol has no gravity");
    GomocupEngine<G>(game, settings, input, output).run();
  }
};
static_assert(std::is_empty_v<GomocupOnDemand<InARow>>);

}  // namespace detail::in_a_row

/// `speak_gomocup(game, settings, input, output)` answers commands until `END` or the end of the
/// input. The manager sets the size, and may set the rule and the limits; `game` and `settings`
/// give the rest. Throws `InputError` for gravity.
using detail::in_a_row::speak_gomocup;

}  // namespace damier
