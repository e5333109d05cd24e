// `perft` and `depth`: what a game's tree costs.
#pragma once

#include <damier/app/setup.hpp>
#include <damier/cli/detail/settings.hpp>
#include <damier/core/detail/files.hpp>
#include <damier/core/random_positions.hpp>
#include <damier/report/depth_plot.hpp>
#include <damier/report/text_table.hpp>
#include <damier/search/depth_table.hpp>
#include <damier/system/environment.hpp>

namespace damier::detail::app {

inline int run_perft(const Setup& setup, const Arguments& arguments) {
  const auto position = setup.position(arguments);
  const TextTable table({{"depth", 5}, {"leaves", 16}, {"seconds", 11}}, arguments.tsv);
  for (int depth = 1; depth <= arguments.perft_depth; ++depth) {
    const Stopwatch stopwatch;
    const std::uint64_t leaves = searches_of(setup.game).perft(setup.game, position, depth);
    table.add({std::to_string(depth), std::to_string(leaves), format_seconds(stopwatch.elapsed())});
  }
  return 0;
}

inline constexpr std::size_t most_depth_positions = 10'000;

// `alphabeta:2` has two threads.
inline std::vector<DepthMethod> methods_for(const Arguments& arguments) {
  std::vector<DepthMethod> methods;
  for (const std::string_view word : split_words(arguments.depth.rows, ",")) {
    const std::size_t colon = std::min(word.find(':'), word.size());
    DepthMethod method{lower_case(word.substr(0, colon))};
    if (colon < word.size()) {
      method.threads = parse_integer(word.substr(colon + 1));
      if (!method.threads) throw InputError("--rows: " + in_quotes(word) + " is not NAME:THREADS");
    }
    with_error_source("--rows", [&] { return heading_of(method, 1); });
    methods.push_back(method);
  }
  if (!methods.empty() || arguments.engine.algorithm == Algorithm::automatic) return methods;
  if (arguments.engine.algorithm == Algorithm::mcts) return {{"mcts"}};
  if (arguments.engine.algorithm == Algorithm::minimax) return {{"minimax"}};
  if (arguments.engine.algorithm == Algorithm::alphabeta) return {{"alphabeta"}};
  warn("warning: that --algorithm has no depth, so these are the usual rows");
  return {};
}

// A bad line is named and left out, and sets `status`.
inline std::vector<AnyPosition> read_positions(const Setup& setup, std::istream& input,
                                               const std::string& name, int& status) {
  std::vector<AnyPosition> positions;
  PositionLines lines(input, setup.numbered_moves());
  while (const std::optional<PositionLine> line = lines.next()) {
    if (positions.size() == most_depth_positions)
      fail_at_line(line->number, "past the limit of 10,000 positions");
    try {
      positions.push_back(damier::parse_position(setup.game, lines.position_in(line->text)));
    } catch (const InputError& error) {
      warn(name + ": line " + std::to_string(line->number) + ": " + error.what() +
           std::string(positions.empty() ? title_advice(line->text) : ""));
      status = bad_line_status;
    }
  }
  if (positions.empty()) throw std::runtime_error(name + ": it holds no position");
  return positions;
}

inline std::vector<AnyPosition> positions_for(const Setup& setup, const Arguments& arguments,
                                              int& status) {
  const DepthArguments& depth = arguments.depth;
  if (arguments.files.empty() && depth.random_positions == 0) return {setup.position(arguments)};
  if (arguments.position) throw InputError("give only one of --position, --random and a file");
  if (arguments.files.empty()) {
    return random_positions(setup.game, depth.random_positions, depth.plies,
                            arguments.engine.seed.value_or(1));
  }
  const std::string& name = arguments.files.front();
  const auto read = [&](std::istream& input) { return read_positions(setup, input, name, status); };
  return read_named(name, read);
}

// People are only shown the spread if there is one.
inline std::vector<Column> depth_columns(const AnyGame& game, bool with_spread) {
  std::vector<Column> columns{{"algorithm", -9},      {"depth", 5},    score_column(game),
                              {"nodes", 12},          {"seconds", 10}, {"branching", 9},
                              {"nodes_a_second", 14}, {"threads", 7}};
  if (!with_spread) return columns;
  columns.insert(columns.end(), {{"searches", 8},
                                 {"nodes_q1", 10},
                                 {"nodes_q3", 10},
                                 {"seconds_q1", 10},
                                 {"seconds_q3", 10}});
  return columns;
}

inline std::vector<std::string> depth_cells(const DepthRow& row, const std::string& score) {
  return {std::string(row.algorithm),
          std::to_string(row.depth),
          score,
          std::to_string(row.nodes),
          format_seconds(row.time),
          format_fixed(row.branching(), 2),
          format_fixed(row.nodes_a_second, 0),
          std::to_string(row.threads),
          std::to_string(row.searches),
          format_fixed(row.node_spread.lower, 0),
          format_fixed(row.node_spread.upper, 0),
          format_fixed(row.time_spread.lower, 6),
          format_fixed(row.time_spread.upper, 6)};
}

inline int run_depth(const Setup& setup, const Arguments& arguments) {
  int status = 0;
  const std::vector<DepthMethod> methods = methods_for(arguments);
  const std::vector<AnyPosition> positions = positions_for(setup, arguments, status);
  if (!arguments.svg.empty()) require_writable(arguments.svg, arguments.overwrite);
  const Interruption interruption;
  const Settings settings = settings_for(Job::depth, arguments.engine, interruption.token());
  const int repeats = arguments.depth.repeats;
  const TextTable table(
      depth_columns(setup.game, arguments.tsv || positions.size() > 1 || repeats > 1),
      arguments.tsv);
  const auto print = [&](const DepthRow& row) {
    const AnyResult result{.score = row.score, .exact = row.exact, .value = row.value};
    table.add(depth_cells(row, positions.size() > 1 ? "-" : format_score(setup.game, result)));
  };
  const auto rows = depth_survey(setup.game, positions,
                                 {settings.limits, settings.options, print, methods, repeats});
  const std::string rules =
      setup.rules.empty() || setup.rules.size() > 40 ? "" : ", " + setup.rules;
  if (!arguments.svg.empty())
    write_file(arguments.svg,
               plot_depths(setup.program.name + rules + ": the cost of each depth", rows));
  return interruption.status(status);
}

}  // namespace damier::detail::app
