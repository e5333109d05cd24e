// `solve`: exact values, of one position or of a file of them.
#pragma once

#include <damier/cli/commands/book.hpp>
#include <damier/cli/detail/settings.hpp>
#include <damier/core/detail/files.hpp>
#include <damier/play/any_computer.hpp>
#include <damier/report/text_table.hpp>
#include <damier/search/detail/solver/prover.hpp>
#include <damier/search/value_table.hpp>
#include <damier/system/environment.hpp>
#include <iostream>

namespace damier::detail::app {

class SolveCommand {
 public:
  SolveCommand(const Setup& setup, const Arguments& arguments)
      : setup_(setup),
        arguments_(arguments),
        settings_(settings_for(Job::solve, setup, arguments.engine, interruption_.token())) {
    if (!arguments.files.empty() && arguments.position)
      throw InputError("give a file or --position, not both");
    if (setup.game.hooks().payoffs()) {
      if (arguments.weak)
        throw InputError("--weak: with chance or seats, a value is more than a win or a loss");
      const std::size_t megabytes = arguments.engine.megabytes.value_or(usual_value_megabytes);
      values_ = searches_of(setup.game).values(setup.game, megabytes, settings_.options.tablebase);
      return;
    }
    if (has_table() && !settings_.tablebase) {
      Progress progress;
      perfect_.emplace(
          setup.game,
          Settings{.algorithm = Algorithm::alphabeta,
                   .limits = settings_.limits,
                   .options = {.table_megabytes = setup.game.hooks().repetitions > 0
                                                      ? settings_.options.table_megabytes
                                                      : 0}},
          [&](double done) { progress.show(done); });
      if (perfect_->knows_every_position()) return;
      warn("this game has too many positions for a table, so each is searched");
    }
    engine_ = make_engine(setup.game, settings_.options);
  }

  int run() {
    if (arguments_.files.empty()) {
      const PlayedGame<AnyGame> played = setup_.played(arguments_);
      const TextTable table = begin_table();
      if (arguments_.shard.owns(0)) attempt(1, "", [&] { solve(table, 1, played); });
    } else {
      read_named(arguments_.files[0], [&](std::istream& file) { solve_lines(file); });
    }
    return interruption_.status(status_);
  }

 private:
  bool has_table() const { return searches_of(setup_.game).solve_whole != nullptr; }

  TextTable begin_table() const {
    std::vector<Column> columns{
        {"line", 5}, score_column(setup_.game), {"move", -4}, {"nodes", 13}, {"seconds", 11}};
    if (arguments_.pv) columns.push_back({"pv"});
    return {columns, arguments_.tsv};
  }

  void solve_lines(std::istream& input) {
    const TextTable table = begin_table();
    PositionLines lines(input, setup_.numbered_moves());
    for (std::size_t item = 0; !interruption_.token().stop_requested(); ++item) {
      const auto line = lines.next();
      if (!line && item == 0) warn("there is no position in " + arguments_.files[0]);
      if (!line) break;
      if (!arguments_.shard.owns(item)) continue;
      attempt(line->number, item == 0 ? title_advice(line->text) : "",
              [&] { solve(table, line->number, setup_.played_in(lines.position_in(line->text))); });
    }
  }

  template <class Task>
  void attempt(std::size_t number, std::string_view advice, Task task) {
    try {
      task();
    } catch (const std::logic_error& error) {
      const bool named = !arguments_.files.empty() && arguments_.files[0] != "-";
      warn((named ? arguments_.files[0] + ": line " : "line ") + std::to_string(number) + ": " +
           error.what() + std::string(advice));
      status_ = bad_line_status;
    }
  }

  void solve(const TextTable& table, std::size_t number, const PlayedGame<AnyGame>& played) {
    const AnyPosition position = apply_all(setup_.game, played.start, played.moves);
    const EarlierPositions earlier = earlier_in(setup_.game, played);
    const auto print = [&](AnyResult result) {
      result.exact = true;
      constexpr std::array signs{"loss", "draw", "win"};
      const int word = sign(result.score) + 1;
      table.add({std::to_string(number),
                 arguments_.weak ? signs[static_cast<std::size_t>(word)]
                                 : format_score(setup_.game, result),
                 setup_.move_of(result), std::to_string(result.nodes), format_seconds(result.time),
                 format_moves(setup_.game, result.line)});
    };
    if (values_) {
      std::ranges::for_each(expected_values(position), print);
      return;
    }
    if (earlier.draws(setup_.game, position)) {
      print({.score = draw, .exact = true});
      return;
    }
    if (const auto known = from_book(position); !known.empty() && earlier.gives_same_values({})) {
      print(known.front());
      return;
    }
    if (!engine_) {
      std::ranges::for_each(look_up_lines(position, earlier), print);
      return;
    }
    try {
      // Each position starts from an empty table, so that its rows do not depend on the others.
      engine_->clear();
      engine_->set_earlier(earlier);
      const Proof strong = arguments_.pv ? Proof::line : Proof::value;
      const AnyResult last = engine_
                                 ->solve_moves(position, arguments_.lines, settings_.limits,
                                               arguments_.weak ? Proof::sign : strong, print)
                                 .back();
      if (last.exact) return;
      throw InputError(
          "the search was stopped before the value was proved; the best move so far is " +
          setup_.move_of(last));
    } catch (const GameTooLong&) {
      throw InputError(
          "the game can last over 1000 moves, the solver's limit: make it smaller or shorter" +
          std::string(has_table() ? "" : "; if it has cycles, add `draw_by_repetition`"));
    }
  }

  // The positions of a file share one table, since most of what follows them is the same. If they
  // fill it together, the last may still fit alone.
  std::vector<AnyResult> expected_values(const AnyPosition& position) {
    std::vector<AnyResult> lines;
    for (bool is_fresh = !std::exchange(has_values_, true);; is_fresh = true) {
      try {
        lines = values_->solve(position, arguments_.lines, settings_.limits);
        break;
      } catch (const std::length_error& error) {
        if (!is_fresh) continue;
        has_values_ = false;
        throw InputError(std::string(error.what()) + "; make it smaller, or give a larger --hash");
      }
    }
    if (lines.empty()) throw InputError("the search was stopped before the value was found");
    if (lines.front().exact) return lines;
    throw InputError(
        "the values do not settle: in some cycle of positions, the best moves keep changing each "
        "other; the last value was " +
        format_value(lines.front().value, 4) + ", with the move " + setup_.move_of(lines.front()));
  }

  // A book proves no more than who wins.
  std::vector<AnyResult> from_book(const AnyPosition& position) const {
    if (!settings_.book || !arguments_.weak || arguments_.lines > 1) return {};
    auto known = settings_.book->moves(setup_.game, position);
    std::erase_if(known, [](const auto& result) { return !result.exact; });
    return known;
  }

  std::vector<AnyResult> look_up_lines(const AnyPosition& position, EarlierPositions earlier) {
    if (arguments_.lines == 1 || setup_.game.outcome(position)) return {look_up(position, earlier)};
    earlier.add(setup_.game, position);
    return rank_by_children(
        setup_.game, position, arguments_.lines, {},
        [&](const AnyPosition& child, const Limits&) { return look_up(child, earlier); });
  }

  // The table gives a draw only its first move, so the rest of its line is played out.
  AnyResult look_up(AnyPosition position, EarlierPositions earlier) {
    const AnyGame& game = setup_.game;
    if (earlier.draws(game, position)) return {.score = draw, .exact = true};
    perfect_->set_earlier(earlier);
    AnyResult result = perfect_->think(position);
    if (!result.exact)
      throw InputError("the value after these earlier positions could not be proved");
    for (std::size_t ply = 0;
         arguments_.pv && ply < max_proof_plies && !earlier.outcome(game, position); ++ply) {
      if (ply == result.line.size()) {
        perfect_->set_earlier(earlier);
        result.line.push_back(perfect_->think(position).line.front());
      }
      earlier.add(game, position);
      position = game.apply(position, result.line[ply]);
    }
    return result;
  }

  const Setup& setup_;
  const Arguments& arguments_;
  Interruption interruption_;
  Settings settings_;
  std::optional<AnyComputer> perfect_;
  std::unique_ptr<AnyEngine> engine_;
  std::unique_ptr<AnyValues> values_;  // In its place, with chance or seats.
  bool has_values_ = false;
  int status_ = 0;
};

}  // namespace damier::detail::app
