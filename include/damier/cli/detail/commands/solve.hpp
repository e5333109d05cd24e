// `solve`: exact values, of one position or of a file of them.
#pragma once

#include <damier/cli/detail/commands/setup.hpp>
#include <damier/cli/detail/files.hpp>
#include <damier/cli/detail/settings.hpp>
#include <damier/cli/detail/system.hpp>
#include <damier/cli/detail/text_table.hpp>
#include <damier/play/computer.hpp>
#include <iostream>

namespace damier::detail::cli {

template <class G>
class SolveCommand {
 public:
  SolveCommand(const Setup<G>& setup, const Arguments& arguments)
      : setup_(setup),
        arguments_(arguments),
        settings_(settings_for(Job::solve, arguments.engine, interruption_.token())) {
    if (!arguments.files.empty() && arguments.position)
      throw InputError("give a file or --position, not both");
    if constexpr (has_small_table<G>) {
      Progress progress;
      perfect_.emplace(setup.game, Settings{.options = {.table_megabytes = 0}},
                       [&](double done) { progress.show(done); });
      if (perfect_->knows_every_position()) return;
      warn("this game has too many positions for a table, so each is searched");
    }
    engine_.emplace(setup.game, settings_.options);
  }

  int run() {
    if (arguments_.files.empty()) {
      const auto position = setup_.position(arguments_);
      const TextTable table = begin_table();
      if (arguments_.shard.owns(0)) attempt(1, "", [&] { solve(table, 1, position); });
    } else if (arguments_.files[0] == "-") {
      solve_lines(std::cin);
    } else {
      read_with(arguments_.files[0], [&](std::istream& file) { solve_lines(file); });
    }
    return interruption_.status(status_);
  }

 private:
  TextTable begin_table() const {
    return {{{"line", 5}, {"score", 8}, {"move", -4}, {"nodes", 13}, {"seconds", 11}},
            arguments_.tsv};
  }

  void solve_lines(std::istream& input) {
    const TextTable table = begin_table();
    PositionLines lines(input, setup_.numbered_moves());
    for (std::size_t item = 0; !interruption_.token().stop_requested(); ++item) {
      const auto line = lines.next();
      if (!line && item == 0) warn("there is no position in " + arguments_.files[0]);
      if (!line) break;
      if (!arguments_.shard.owns(item)) continue;
      attempt(line->number, item == 0 ? title_advice(line->text) : "", [&] {
        solve(table, line->number,
              damier::parse_position(setup_.game, lines.position_in(line->text)));
      });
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

  void solve(const TextTable& table, std::size_t number, const PositionOf<G>& position) {
    Result<MoveOf<G>> result;
    try {
      result = find_value(position);
    } catch (const GameTooLong&) {
      throw InputError(
          "the game can last over 1000 moves, the solver's limit: make it smaller or shorter");
    }
    if (!result.exact) {
      throw InputError(
          "the search was stopped before the value was proved; the best move so far is " +
          setup_.move_of(result));
    }
    constexpr std::array signs{"loss", "draw", "win"};
    const int word = sign(result.score) + 1;
    table.add({std::to_string(number),
               arguments_.weak ? signs[static_cast<std::size_t>(word)]
                               : format_score(setup_.game, result.score, true),
               setup_.move_of(result), std::to_string(result.nodes), format_seconds(result.time)});
  }

  // Each line starts from an empty table, so that its row does not depend on the others.
  Result<MoveOf<G>> find_value(const PositionOf<G>& position) {
    if (!engine_) return perfect_->think(position);
    engine_->clear();
    return arguments_.weak ? engine_->solve_weak(position, settings_.limits)
                           : engine_->solve(position, settings_.limits);
  }

  const Setup<G>& setup_;
  const Arguments& arguments_;
  Interruption interruption_;
  Settings settings_;
  std::optional<Computer<G>> perfect_;
  std::optional<Engine<G>> engine_;
  int status_ = 0;
};

}  // namespace damier::detail::cli
