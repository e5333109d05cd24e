// What each depth costs, by algorithm.
#pragma once

#include <array>
#include <cmath>
#include <damier/search/detail/textbook.hpp>
#include <damier/search/engine.hpp>
#include <functional>
#include <string_view>
#include <vector>

namespace damier {

/// One search of one depth, from nothing.
struct DepthRow {
  /// `minimax`, `plain` (textbook alpha-beta) or `alphabeta` (the engine, with its iterations).
  std::string_view algorithm;
  int depth = 0;            ///< In plies.
  Score score = 0;          ///< For the side to move.
  bool exact = false;       ///< Whether the score is proved.
  std::uint64_t nodes = 0;  ///< Positions visited.
  Seconds time{};           ///< Time taken.

  /// The effective branching factor: the depth-th root of the nodes.
  double branching() const { return std::pow(static_cast<double>(nodes), 1.0 / depth); }
};

/// How a depth table is measured.
struct DepthOptions {
  /// For each search. An algorithm drops out at the first depth that passes a limit.
  Limits limits{.time = Seconds(1)};
  /// For the engine. Under `Pruning::minimax`, all three algorithms give the same scores.
  Options engine{.pruning = Pruning::minimax};
  /// Hears of each row as it is measured.
  std::function<void(const DepthRow&)> report{};
};

/// Measures depth 1, 2, 3... with each algorithm, until it drops out or has proved the value.
template <CheckedGame G, Evaluator<G> E = DefaultEvaluator>
std::vector<DepthRow> depth_table(const G& game, const PositionOf<G>& position,
                                  const DepthOptions& options = {}, const E& evaluator = {}) {
  detail::require_range("the depth", options.limits.depth.value_or(0), 0, max_depth);
  Engine<G, E> engine(game, options.engine, evaluator);
  const auto measure = [&](std::string_view algorithm, int depth) {
    Limits limits = options.limits;
    limits.depth = depth;
    engine.clear();
    if (algorithm == "alphabeta") return engine.search(position, limits);
    const auto kind =
        algorithm == "plain" ? detail::Textbook::alpha_beta : detail::Textbook::minimax;
    return detail::textbook_search(game, position, kind, depth, limits, evaluator);
  };
  engine.search(position, {.depth = 0});  // Any tables that the game fills once are not timed.
  std::vector<DepthRow> rows;
  for (const std::string_view algorithm : {"minimax", "plain", "alphabeta"}) {
    for (int depth = 1; depth <= options.limits.depth.value_or(max_depth); ++depth) {
      const Result<MoveOf<G>> result = measure(algorithm, depth);
      if (result.depth < depth && !result.exact) break;
      rows.push_back({algorithm, depth, result.score, result.exact, result.nodes, result.time});
      if (options.report) options.report(rows.back());
      if (result.exact) break;
    }
  }
  return rows;
}

}  // namespace damier
