// What each depth costs, by algorithm.
#pragma once

#include <array>
#include <cmath>
#include <damier/search/with_searches.hpp>
#include <functional>
#include <numeric>
#include <string>
#include <string_view>
#include <vector>

namespace damier {

/// The middle half of several measurements lies between these two.
struct Quartiles {
  double lower = 0;
  double upper = 0;
};

/// The cost of one depth, from nothing. Of several searches, it has the medians.
struct DepthRow {
  std::string_view algorithm;  ///< See `DepthMethod`.
  int depth = 0;               ///< In plies.
  Score score = 0;             ///< For the side to move, in the first position.
  bool exact = false;          ///< Whether every score is proved.
  std::uint64_t nodes = 0;     ///< Positions visited; or for MCTS, simulations.
  Seconds time{};              ///< Time taken.
  int threads = 1;             ///< That searched.
  std::size_t searches = 1;    ///< The positions, times the repeats.
  Quartiles node_spread{};     ///< Around `nodes`,
  Quartiles time_spread{};     ///< and around `time`, in seconds.
  double nodes_a_second = 0;   ///< Over all the searches.
  double value = 0;            ///< With chance or seats, in place of `score`.

  /// The effective branching factor: the depth-th root of the nodes.
  double branching() const { return std::pow(static_cast<double>(nodes), 1.0 / depth); }
};

/// One way to search, which gets a row for each depth.
struct DepthMethod {
  /// `minimax`; `plain`, which is textbook alpha-beta; `alphabeta`, the engine with its iterations;
  /// `selective`, the engine as it plays; or `mcts`, until its best line is that long. With chance
  /// or seats, `minimax` is `expectiminimax`, and `plain` adds Star1 between two players.
  std::string algorithm;
  /// For the last three, in place of those in `DepthOptions::engine`.
  std::optional<int> threads{};
};

/// How a depth table is measured.
struct DepthOptions {
  /// For each search. An algorithm drops out at the first depth that passes a limit.
  Limits limits{.time = Seconds(1)};
  /// For the engine. Under `Pruning::minimax`, the first three algorithms give the same scores.
  Options engine{.pruning = Pruning::minimax};
  /// Hears of each row as it is measured.
  std::function<void(const DepthRow&)> report{};
  /// By default `minimax`, `plain` and `alphabeta`.
  std::vector<DepthMethod> methods{};
  /// Times to search each position to each depth.
  int repeats = 1;
};

namespace detail {

inline constexpr std::array<std::string_view, 5> depth_algorithms{"minimax", "plain", "alphabeta",
                                                                  "selective", "mcts"};

// A row with the method's name and threads. Throws `InputError` for an unknown one.
inline DepthRow heading_of(const DepthMethod& method, int threads) {
  const auto place =
      std::ranges::find(depth_algorithms, method.algorithm) - depth_algorithms.begin();
  if (place == std::ssize(depth_algorithms)) {
    throw InputError(in_quotes(method.algorithm) +
                     " is not minimax, plain, alphabeta, selective or mcts");
  }
  if (place < 2 && method.threads.value_or(1) != 1)
    throw InputError(method.algorithm + " has only one thread");
  require_range("the number of threads", method.threads.value_or(1), 1, max_threads);
  return {.algorithm = depth_algorithms[static_cast<std::size_t>(place)],
          .threads = place < 2 ? 1 : method.threads.value_or(threads)};
}

class DepthSamples {
 public:
  explicit DepthSamples(DepthRow heading) : row_(heading) {}

  void add(const AnyResult& result) {
    if (nodes_.empty()) {
      row_.score = result.score;
      row_.value = result.value;
    }
    row_.exact = result.exact && (nodes_.empty() || row_.exact);
    nodes_.push_back(static_cast<double>(result.nodes));
    seconds_.push_back(result.time.count());
  }

  DepthRow summary() {
    std::ranges::sort(nodes_);
    std::ranges::sort(seconds_);
    row_.searches = nodes_.size();
    row_.nodes = static_cast<std::uint64_t>(std::llround(quantile(nodes_, 0.5)));
    row_.time = Seconds(quantile(seconds_, 0.5));
    row_.node_spread = {quantile(nodes_, 0.25), quantile(nodes_, 0.75)};
    row_.time_spread = {quantile(seconds_, 0.25), quantile(seconds_, 0.75)};
    row_.nodes_a_second = std::reduce(nodes_.begin(), nodes_.end()) /
                          std::max(std::reduce(seconds_.begin(), seconds_.end()), 1e-9);
    return row_;
  }

 private:
  static double quantile(const std::vector<double>& sorted, double share) {
    const double place = share * static_cast<double>(sorted.size() - 1);
    const auto below = static_cast<std::size_t>(place);
    return std::lerp(sorted[below], sorted[std::min(below + 1, sorted.size() - 1)],
                     place - std::floor(place));
  }

  DepthRow row_;
  std::vector<double> nodes_;
  std::vector<double> seconds_;
};

// Adds the rows of one method, whose `search(position, limits)` starts from nothing.
template <class Search>
void measure_depths(DepthRow heading, const std::vector<AnyPosition>& positions,
                    const DepthOptions& options, Search search, std::vector<DepthRow>& rows) {
  Limits limits = options.limits;
  for (heading.depth = 1; heading.depth <= options.limits.depth.value_or(max_depth);
       ++heading.depth) {
    limits.depth = heading.depth;
    DepthSamples samples(heading);
    for (std::size_t run = 0; run < positions.size() * static_cast<std::size_t>(options.repeats);
         ++run) {
      const auto result = search(positions[run % positions.size()], limits);
      if (result.depth < heading.depth && !result.exact) return;
      samples.add(result);
    }
    rows.push_back(samples.summary());
    if (options.report) options.report(rows.back());
    if (rows.back().exact) return;
  }
}

inline std::vector<DepthRow> survey_depths(const AnyGame& game,
                                           const std::vector<AnyPosition>& positions,
                                           const DepthOptions& options) {
  require_range("the depth", options.limits.depth.value_or(0), 0, max_depth);
  require_range("the number of positions", std::ssize(positions), 1, INT32_MAX);
  require_range("the number of repeats", options.repeats, 1, INT32_MAX);
  std::vector<DepthMethod> methods = options.methods;
  if (methods.empty()) methods = {{"minimax"}, {"plain"}, {"alphabeta"}};
  std::vector<DepthRow> rows;
  for (const DepthMethod& method : methods) {
    const DepthRow heading = heading_of(method, options.engine.threads);
    const bool uses_engine = heading.algorithm == "alphabeta" || heading.algorithm == "selective";
    Options own = options.engine;
    own.threads = heading.threads;
    if (heading.algorithm == "selective") own.pruning = Pruning::selective;
    const auto engine = make_engine(game, uses_engine ? own : Options{.table_megabytes = 0});
    engine->search(positions[0],
                   {.depth = 0});  // Any tables that the game fills once are not timed.
    const auto search = [&](const AnyPosition& position, const Limits& limits) {
      engine->clear();
      if (uses_engine) return engine->search(position, limits);
      if (heading.algorithm == "mcts") return make_mcts(game, own)->search(position, limits);
      const auto kind = heading.algorithm == "plain" ? Textbook::alpha_beta : Textbook::minimax;
      return searches_of(game).textbook(game, position, kind, limits.depth.value_or(1), limits, {});
    };
    measure_depths(heading, positions, options, search, rows);
  }
  return rows;
}

}  // namespace detail

/// Measures depth 1, 2, 3... of each position with each method, until that drops out in any of
/// them, or has proved every value. Throws `std::invalid_argument` without a position, or for a bad
/// method.
template <CheckedGame G, Evaluator<G> E = DefaultEvaluator>
std::vector<DepthRow> depth_survey(const G& game, const std::vector<PositionOf<G>>& positions,
                                   const DepthOptions& options = {}, const E& evaluator = {}) {
  return detail::survey_depths(with_searches(game, evaluator),
                               detail::convert<std::vector<AnyPosition>>(positions), options);
}

/// The same for one position.
template <CheckedGame G, Evaluator<G> E = DefaultEvaluator>
std::vector<DepthRow> depth_table(const G& game, const PositionOf<G>& position,
                                  const DepthOptions& options = {}, const E& evaluator = {}) {
  return depth_survey(game, std::vector<PositionOf<G>>(1, position), options, evaluator);
}

}  // namespace damier
