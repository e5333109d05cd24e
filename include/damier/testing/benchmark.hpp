// A Google Benchmark suite for any game, from one line. Only the macro names that library, so this
// header does not need it.
#pragma once

#include <damier/core/random_positions.hpp>
#include <damier/search/engine.hpp>
#include <damier/search/mcts.hpp>
#include <damier/search/perft.hpp>
#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace damier {

/// The size of a game's benchmarks. What is left empty is chosen to take a fraction of a second.
struct Workload {
  int opening_plies = 8;  ///< Random moves before each position that is searched,
  std::optional<int>
      ending_plies{};                ///< and before each that is solved. It is then solved in full.
  std::optional<int> perft_depth{};  ///< From the start.
  std::optional<int> search_depth{};  ///< The deepest of the three that are timed.
  int positions = 8;                  ///< To search, and to solve.
};

namespace detail::bench {

// A job does its work once, and returns its nodes. It is made outside the timed part.
using Job = std::function<std::uint64_t()>;

// `Library` has Google Benchmark's `State` and `Counter`, and calls its functions.
template <class Library>
auto* add(const std::string& name, const std::function<Job()>& make_job) {
  using Counter = typename Library::Counter;
  return Library::add(name, [make_job](typename Library::State& state) {
    const Job job = make_job();
    double nodes = 0;
    while (state.KeepRunning()) nodes += static_cast<double>(job());
    state.counters["nodes"] = Counter(nodes, Counter::kAvgIterations);
    state.counters["nodes/s"] = Counter(nodes, Counter::kIsRate);
    if (state.iterations() == 1)
      state.SetLabel(std::to_string(static_cast<std::uint64_t>(nodes)) + " nodes");
  });
}

inline constexpr std::uint64_t modest_nodes = 200'000;

template <class G>
int modest_perft_depth(const G& game) {
  int depth = 1;
  while (depth < 12 && perft(game, game.start(), depth) < modest_nodes) ++depth;
  return depth;
}

// The last third of a game is seldom over at once, or out of reach.
template <class G>
int modest_ending_plies(const G& game) {
  Random random;
  int plies = 0;
  for (PositionOf<G> position = game.start(); plies < 300 && !game.outcome(position); ++plies)
    position = game.apply(position, random.pick(game.legal_moves(position)));
  return 2 * plies / 3;
}

// Searches each position to `depth`, or without one solves it.
template <class G>
Job engine_job(const G& game, const Workload& work, int threads, std::optional<int> depth) {
  const auto engine = std::make_shared<Engine<G>>(
      game, Options{.threads = threads, .table_megabytes = 64, .pruning = Pruning::selective});
  int plies = work.opening_plies;
  if (!depth) plies = work.ending_plies ? *work.ending_plies : modest_ending_plies(game);
  const Limits solving = work.ending_plies ? Limits{} : Limits{.nodes = modest_nodes};
  return [=, positions = random_positions(game, work.positions, plies)] {
    std::uint64_t nodes = 0;
    for (const PositionOf<G>& position : positions) {
      engine->clear();
      nodes +=
          (depth ? engine->search(position, {.depth = depth}) : engine->solve(position, solving))
              .nodes;
    }
    return nodes;
  };
}

// Times `step` on the game's fastest storage, a thousand times for each position.
template <class Library, class G, class Step>
Job step_job(const G& game, const Workload& work, Step step) {
  return [=, positions = random_positions(game, work.positions, work.opening_plies)] {
    for (const PositionOf<G>& start : positions) {
      specialize(game, start, [&](const auto& rules, auto position) {
        for (int repeat = 0; repeat < 1000; ++repeat) {
          Library::keep(position);
          step(rules, position);
        }
      });
    }
    return 1000 * positions.size();
  };
}

template <class Library, class G>
void add_searches(const std::string& name, const G& game, const Workload& work) {
  const auto modest_depth = [&] {
    const PositionOf<G> position = random_positions(game, 1, work.opening_plies).front();
    return search(game, position, {.nodes = modest_nodes / 4}, {.pruning = Pruning::selective})
        .depth;
  };
  const int deepest = std::max(work.search_depth ? *work.search_depth : modest_depth(), 1);
  for (int last = 0; const int depth : {deepest / 2, deepest - 2, deepest}) {
    if (depth <= last) continue;
    add<Library>(name + "/search/depth:" + std::to_string(last = depth),
                 [=] { return engine_job(game, work, 1, depth); });
  }
  add<Library>(name + "/search/threads:2", [=] { return engine_job(game, work, 2, deepest); });
  for (const int threads : {1, 2}) {
    add<Library>(name + "/solve/threads:" + std::to_string(threads),
                 [=] { return engine_job(game, work, threads, std::nullopt); });
    add<Library>(name + "/mcts/threads:" + std::to_string(threads), [=] {
      return
          [=] { return mcts(game, game.start(), {.nodes = 50'000}, {.threads = threads}).nodes; };
    });
  }
  // Its node total changes only when the search does.
  add<Library>(name + "/signature", [=] {
    return [searches = engine_job(game, work, 1, deepest),
            solves = engine_job(game, work, 1, std::nullopt)] { return searches() + solves(); };
  })->Iterations(1);
}

template <class Library, CheckedGame G>
bool add_game(const std::string& name, const G& game, const Workload& work = {}) {
  add<Library>(name + "/moves", [=] {
    return step_job<Library>(game, work, [](const auto& rules, const auto& position) {
      for (const auto move : rules.legal_moves(position)) {
        auto child = rules.apply(position, move);
        Library::keep(child);
      }
    });
  });
  if (has_evaluation<DefaultEvaluator>(game)) {
    add<Library>(name + "/evaluate", [=] {
      return step_job<Library>(game, work, [](const auto& rules, const auto& position) {
        auto score = resolve_evaluator(rules, DefaultEvaluator{})(position);
        Library::keep(score);
      });
    });
  }
  add<Library>(name + "/perft", [=] {
    const int depth = work.perft_depth ? *work.perft_depth : modest_perft_depth(game);
    return [=] { return perft(game, game.start(), depth); };
  });
  add_searches<Library>(name, game, work);
  return true;
}

template <class TheState, class TheCounter, class Add, class Keep>
struct Library {
  using State = TheState;
  using Counter = TheCounter;

  static auto* add(const std::string& name, const std::function<void(State&)>& run) {
    return Add{}(name.c_str(), run);
  }
  static void keep(auto& value) { Keep{}(value); }

  template <CheckedGame G>
  bool operator()(const std::string& name, const G& game, const Workload& work = {}) const {
    return add_game<Library>(name, game, work);
  }
};

template <class State, class Counter, class Add, class Keep>
Library<State, Counter, Add, Keep> library(Add /*add*/, Keep /*keep*/) {
  return {};
}

}  // namespace detail::bench
}  // namespace damier

#define DAMIER_DETAIL_JOIN_NOW(one, other) one##other
#define DAMIER_DETAIL_JOIN(one, other) DAMIER_DETAIL_JOIN_NOW(one, other)
#define DAMIER_DETAIL_BENCHMARK_LIBRARY                                       \
  ::damier::detail::bench::library<::benchmark::State, ::benchmark::Counter>( \
      [](const char* title, const auto& run) {                                \
        return ::benchmark::RegisterBenchmark(title, run)                     \
            ->Unit(::benchmark::kMillisecond)                                 \
            ->UseRealTime();                                                  \
      },                                                                      \
      [](auto& value) { ::benchmark::DoNotOptimize(value); })

/// `DAMIER_BENCHMARK("kalah", Kalah{});`, with a `Workload` after the game if you wish. It stands
/// outside any function, in a file that includes <benchmark/benchmark.h>, and times move
/// generation, evaluation, perft, search, solving and MCTS, on one thread and two.
#define DAMIER_BENCHMARK(...)                                                          \
  [[maybe_unused]] static const bool DAMIER_DETAIL_JOIN(damier_benchmark_, __LINE__) = \
      DAMIER_DETAIL_BENCHMARK_LIBRARY(__VA_ARGS__)
