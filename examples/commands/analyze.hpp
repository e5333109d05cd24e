// `analyze`: a search, depth by depth.
#pragma once

#include <damier/play/computer.hpp>
#include <vector>

#include "commands/setup.hpp"
#include "common/settings.hpp"
#include "common/system.hpp"
#include "common/table.hpp"

namespace app {

template <class G>
int run_analyze(const Setup<G>& setup, const Arguments& arguments) {
  using damier::Algorithm;
  using Result = damier::Result<damier::MoveOf<G>>;
  const G& game = setup.game;
  const auto position = setup.position(arguments);
  const Interruption interruption;
  const damier::Settings settings =
      settings_for(Job::analyze, arguments.engine, interruption.token());
  const bool full_engine =
      settings.algorithm == Algorithm::alphabeta && settings.level == damier::max_level;
  if (arguments.lines > 1 && !full_engine)
    throw damier::InputError("--lines needs --algorithm alphabeta, at full level");
  std::optional<damier::Engine<G>> engine;
  if (full_engine) engine.emplace(game, settings.options);

  const Table table(
      {{"depth", 5}, {"score", 8}, {"move", -4}, {"nodes", 12}, {"seconds", 10}, {"pv"}},
      arguments.tsv);
  std::optional<std::uint64_t> nodes_printed;
  const auto print = [&](const std::vector<Result>& lines) {
    for (const Result& line : lines) {
      table.add({std::to_string(line.depth), damier::format_score(game, line.score, line.exact),
                 setup.move_of(line), std::to_string(line.nodes), format_seconds(line.time),
                 damier::format_moves(game, line.line)});
    }
    nodes_printed = lines.front().nodes;
  };
  const auto print_one = [&](const Result& line) { print({line}); };
  const auto search = [&]() -> std::vector<Result> {
    if (engine) return engine->best_lines(position, arguments.lines, settings.limits, print);
    if (settings.level == damier::max_level && settings.algorithm == Algorithm::mcts) {
      return {damier::Mcts(game, settings.options).search(position, settings.limits, print_one)};
    }
    if (settings.level == damier::max_level && settings.algorithm == Algorithm::minimax) {
      return {damier::detail::textbook_search(game, position, damier::detail::Textbook::minimax, 1,
                                              settings.limits, {}, print_one)};
    }
    return {damier::Computer(game, settings).think(position)};
  };
  if (const auto last = search(); nodes_printed != last.front().nodes) print(last);
  return interruption.status();
}

}  // namespace app
