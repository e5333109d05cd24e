// `perft` and `depth`: what a game's tree costs.
#pragma once

#include <damier/cli/detail/commands/setup.hpp>
#include <damier/cli/detail/plots.hpp>
#include <damier/cli/detail/settings.hpp>
#include <damier/cli/detail/system.hpp>
#include <damier/cli/detail/text_table.hpp>
#include <damier/core/detail/files.hpp>
#include <damier/search/depth_table.hpp>
#include <damier/search/perft.hpp>

namespace damier::detail::cli {

template <class G>
int run_perft(const Setup<G>& setup, const Arguments& arguments) {
  const auto position = setup.position(arguments);
  const TextTable table({{"depth", 5}, {"leaves", 16}, {"seconds", 11}}, arguments.tsv);
  for (int depth = 1; depth <= arguments.perft_depth; ++depth) {
    const Stopwatch stopwatch;
    const std::uint64_t leaves = perft(setup.game, position, depth);
    table.add({std::to_string(depth), std::to_string(leaves), format_seconds(stopwatch.elapsed())});
  }
  return 0;
}

template <class G>
int run_depth(const Setup<G>& setup, const Arguments& arguments) {
  const auto position = setup.position(arguments);
  if (!arguments.svg.empty()) require_writable(arguments.svg, arguments.overwrite);
  const Interruption interruption;
  const Settings settings = settings_for(Job::depth, arguments.engine, interruption.token());
  std::vector<Column> columns{
      {"algorithm", -9}, {"depth", 5}, {"score", 8}, {"nodes", 12}, {"seconds", 10}};
  if (!arguments.tsv) columns.push_back({"branching", 9});
  const TextTable table(columns, arguments.tsv);
  const auto print = [&](const DepthRow& row) {
    table.add({std::string(row.algorithm), std::to_string(row.depth),
               format_score(setup.game, row.score, row.exact), std::to_string(row.nodes),
               format_seconds(row.time), format_fixed(row.branching(), 2)});
  };
  const auto rows = depth_table(setup.game, position, {settings.limits, settings.options, print});
  if (!arguments.svg.empty())
    write_file(
        arguments.svg,
        plot_depths(setup.program.name +
                        (setup.rules.empty() || setup.rules.size() > 40 ? "" : ", " + setup.rules) +
                        ": the cost of each depth",
                    rows));
  return interruption.status();
}

}  // namespace damier::detail::cli
