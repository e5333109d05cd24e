// The benchmarks, for any game: `bench::add_game("kalah", Kalah{});`.
#pragma once

#include <benchmark/benchmark.h>

#include <damier/search/engine.hpp>
#include <damier/search/mcts.hpp>
#include <damier/search/perft.hpp>
#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace bench {

using damier::PositionOf;

struct Workload {
  int opening_plies = 8;  // Random moves before each position that is searched,
  int ending_plies = 30;  // and before each that is solved.
  int perft_depth = 6;
  int search_depth = 8;
  int positions = 8;
};

// Seeded random play, which keeps clear of any win that a short search can see.
template <class G>
std::vector<PositionOf<G>> positions_after(const G& game, int plies, int count) {
  damier::Random random(1);
  std::vector<PositionOf<G>> positions;
  const auto is_open = [&](const PositionOf<G>& position) {
    return !game.outcome(position) &&
           !damier::is_win(damier::detail::bounds(game, position, damier::draw).lower);
  };
  for (; count > 0; --count) {
    PositionOf<G> position = game.start();
    for (int played = 0, tries = 0; played < plies && tries < 20 * plies; ++tries) {
      PositionOf<G> child = game.apply(position, random.pick(game.legal_moves(position)));
      if constexpr (damier::HasPlausibleMoves<G>)
        child = game.apply(position, random.pick(game.plausible_moves(position)));
      if (!is_open(child)) continue;
      position = child;
      ++played;
    }
    positions.push_back(position);
  }
  return positions;
}

// A job does its work once, and returns its nodes. It is made outside the timed part.
using Job = std::function<std::uint64_t()>;

inline benchmark::internal::Benchmark* add(const std::string& name,
                                           const std::function<Job()>& make_job) {
  const auto run = [make_job](benchmark::State& state) {
    const Job job = make_job();
    double nodes = 0;
    while (state.KeepRunning()) nodes += static_cast<double>(job());
    state.counters["nodes"] = benchmark::Counter(nodes, benchmark::Counter::kAvgIterations);
    state.counters["nodes/s"] = benchmark::Counter(nodes, benchmark::Counter::kIsRate);
    if (state.iterations() == 1)
      state.SetLabel(std::to_string(static_cast<std::uint64_t>(nodes)) + " nodes");
  };
  return benchmark::RegisterBenchmark(name.c_str(), run)
      ->Unit(benchmark::kMillisecond)
      ->UseRealTime();
}

// Searches each position to `depth`, or without one solves it.
template <class G>
Job engine_job(const G& game, const Workload& work, int threads, std::optional<int> depth) {
  const damier::Options options{
      .threads = threads, .table_megabytes = 64, .pruning = damier::Pruning::selective};
  const auto engine = std::make_shared<damier::Engine<G>>(game, options);
  return [=, positions = positions_after(game, depth ? work.opening_plies : work.ending_plies,
                                         work.positions)] {
    std::uint64_t nodes = 0;
    for (const PositionOf<G>& position : positions) {
      engine->clear();
      nodes += (depth ? engine->search(position, {.depth = depth}) : engine->solve(position)).nodes;
    }
    return nodes;
  };
}

// Times `step` on the game's fastest storage, a thousand times for each position.
template <class G, class Step>
Job step_job(const G& game, const Workload& work, Step step) {
  return [=, positions = positions_after(game, work.opening_plies, work.positions)] {
    for (const PositionOf<G>& start : positions) {
      damier::detail::specialize(game, start, [&](const auto& rules, auto position) {
        for (int repeat = 0; repeat < 1000; ++repeat) {
          benchmark::DoNotOptimize(position);
          step(rules, position);
        }
      });
    }
    return 1000 * positions.size();
  };
}

template <damier::CheckedGame G>
void add_game(const std::string& name, const G& game, const Workload& work = {}) {
  add(name + "/moves", [=] {
    return step_job(game, work, [](const auto& rules, const auto& position) {
      for (const auto move : rules.legal_moves(position))
        benchmark::DoNotOptimize(rules.apply(position, move));
    });
  });
  add(name + "/evaluate", [=] {
    return step_job(game, work, [](const auto& rules, const auto& position) {
      benchmark::DoNotOptimize(
          damier::detail::resolve_evaluator(rules, damier::DefaultEvaluator{})(position));
    });
  });
  add(name + "/perft",
      [=] { return [=] { return damier::perft(game, game.start(), work.perft_depth); }; });
  for (const int depth : {work.search_depth / 2, work.search_depth - 2, work.search_depth}) {
    add(name + "/search/depth:" + std::to_string(depth),
        [=] { return engine_job(game, work, 1, depth); });
  }
  add(name + "/search/threads:2", [=] { return engine_job(game, work, 2, work.search_depth); });
  for (const int threads : {1, 2}) {
    add(name + "/solve/threads:" + std::to_string(threads),
        [=] { return engine_job(game, work, threads, std::nullopt); });
    add(name + "/mcts/threads:" + std::to_string(threads), [=] {
      return [=] {
        return damier::mcts(game, game.start(), {.nodes = 50'000}, {.threads = threads}).nodes;
      };
    });
  }
  // Its node total changes only when the search does.
  add(name + "/signature", [=] {
    return [search = engine_job(game, work, 1, work.search_depth),
            solve = engine_job(game, work, 1, std::nullopt)] { return search() + solve(); };
  })->Iterations(1);
}

}  // namespace bench
