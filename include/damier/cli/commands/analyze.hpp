// `analyze`: a search, depth by depth.
#pragma once

#include <damier/cli/commands/book.hpp>
#include <damier/cli/detail/settings.hpp>
#include <damier/play/any_computer.hpp>
#include <damier/report/text_table.hpp>
#include <damier/system/environment.hpp>
#include <vector>

namespace damier::detail::app {

// Null unless the settings ask for alpha-beta at full strength, which alone can give several lines.
// With chance or seats, a computer gives them by any algorithm.
inline std::unique_ptr<AnyEngine> engine_to_analyze(const AnyGame& game, const Settings& settings,
                                                    int lines) {
  if (game.hooks().payoffs() && settings.level == max_level) return nullptr;
  const bool by_alpha_beta =
      settings.algorithm == Algorithm::alphabeta ||
      (settings.algorithm == Algorithm::automatic && (game.hooks().evaluate || lines > 1));
  if (by_alpha_beta && settings.level == max_level) return make_engine(game, settings.options);
  if (lines > 1) throw InputError("--lines needs --algorithm alphabeta, at full level");
  return nullptr;
}

inline int run_analyze(const Setup& setup, const Arguments& arguments) {
  using Line = AnyResult;
  const AnyGame& game = setup.game;
  const auto position = setup.position(arguments);
  const Interruption interruption;
  const Settings settings =
      settings_for(Job::analyze, setup, arguments.engine, interruption.token());
  const EarlierPositions earlier = earlier_in(game, setup.played(arguments));
  const auto engine = engine_to_analyze(game, settings, arguments.lines);
  if (engine) engine->set_earlier(earlier);

  const TextTable table(
      {{"depth", 5}, score_column(game), {"move", -4}, {"nodes", 12}, {"seconds", 10}, {"pv"}},
      arguments.tsv);
  std::optional<std::uint64_t> nodes_printed;
  const auto print = [&](const std::vector<Line>& lines) {
    for (const Line& line : lines) {
      table.add({std::to_string(line.depth), format_score(game, line), setup.move_of(line),
                 std::to_string(line.nodes), format_seconds(line.time),
                 format_moves(game, line.line)});
    }
    nodes_printed = lines.front().nodes;
  };
  const auto print_one = [&](const Line& line) { print({line}); };
  const auto search = [&]() -> std::vector<Line> {
    if (earlier.draws(game, position)) return {Line{.score = draw, .exact = true}};
    if (auto known =
            settings.book ? settings.book->moves(game, position, earlier) : std::vector<Line>{};
        !known.empty()) {
      for (Line& line : known) line.exact = false;
      return known;
    }
    if (game.hooks().payoffs() && settings.level == max_level &&
        settings.algorithm != Algorithm::random)
      return AnyComputer(game, settings)
          .best_lines(position, arguments.lines, settings.limits, print);
    if (engine) return engine->best_lines(position, arguments.lines, settings.limits, print);
    if (settings.level == max_level && settings.algorithm == Algorithm::mcts) {
      const auto tree = make_mcts(game, settings.options);
      tree->set_earlier(earlier);
      return {tree->search(position, settings.limits, print_one)};
    }
    if (settings.level == max_level && settings.algorithm == Algorithm::minimax) {
      return {searches_of(game).textbook(game, position, Textbook::minimax, 1, settings.limits,
                                         print_one)};
    }
    AnyComputer computer(game, settings);
    computer.set_earlier(earlier);
    if (settings.algorithm == Algorithm::automatic && computer.algorithm() == Algorithm::mcts &&
        !arguments.tsv)
      warn("this game has no evaluation, so MCTS searches whatever is not proved");
    return {computer.think(position, settings.limits, print_one)};
  };
  if (const auto last = search(); nodes_printed != last.front().nodes) print(last);
  return interruption.status();
}

}  // namespace damier::detail::app
