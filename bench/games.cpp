// Our games' benchmarks. To add yours, include it and add one line like theirs.
#include <benchmark/benchmark.h>

#include <damier/games/in_a_row.hpp>
#include <damier/games/pursuit.hpp>
#include <damier/games/reversi/trained.hpp>
#include <damier/search/retrograde.hpp>
#include <damier/testing/benchmark.hpp>

#include "reference/in_a_row.hpp"
#include "suite.hpp"

namespace {

using namespace damier;

DAMIER_BENCHMARK("reversi", trained_reversi(),
                 {.opening_plies = 20, .ending_plies = 40, .perft_depth = 10, .search_depth = 14});
DAMIER_BENCHMARK("connect_four", InARow({6, 7, 4, true}),
                 {.ending_plies = 8, .perft_depth = 8, .search_depth = 10});
DAMIER_BENCHMARK("gomoku", InARow(), {.ending_plies = 205, .perft_depth = 3, .search_depth = 10});

void time_retrograde(benchmark::State& state) {
  const auto side = static_cast<int>(state.range());
  double nodes = 0;
  while (state.KeepRunning())
    nodes += static_cast<double>(Retrograde(Pursuit(Maze::open(side, side))).size());
  state.counters["nodes"] = benchmark::Counter(nodes, benchmark::Counter::kAvgIterations);
  state.counters["nodes/s"] = benchmark::Counter(nodes, benchmark::Counter::kIsRate);
}

// Solves each ending on one thread with a cold table, and on two with a warm one.
void check_reversi(benchmark::State& state) {
  const PatternReversi game = trained_reversi();
  Engine cold(game);
  Engine warm(game, {.threads = 2, .pruning = Pruning::selective});
  Random random(1);
  while (state.KeepRunning()) {
    const int empties = 14 + static_cast<int>(random.below(7));
    Reversi::Position position = Reversi::start();
    while (Reversi::moves_left(position) > empties && !Reversi::outcome(position)) {
      const int move = random.chance(0.3) ? random.pick(Reversi::legal_moves(position))
                                          : warm.search(position, {.depth = 2}).line.front();
      position = Reversi::apply(position, move);
    }
    cold.clear();
    warm.search(position, {.depth = 6});
    if (cold.solve(position).score != warm.solve(position).score)
      throw std::logic_error("two solves differ on " + detail::reversi::format_board(position));
  }
}

// A million positions, spread over every small board and mix of rules, against brute force.
void check_in_a_row(benchmark::State& state) {
  const std::vector<InARowRules> all = reference::small_rules(7);
  Random random(1);
  double compared = 0;
  while (state.KeepRunning()) {
    while (compared < 1e6) {
      for (const InARowRules& rules : all) {
        Engine engine(InARow(rules), {.table_megabytes = 1, .pruning = Pruning::selective});
        for (int round = 0; round < 50; ++round)
          compared += reference::compare_a_game(engine, round == 0 ? 11 : 8, random);
      }
    }
  }
  state.counters["positions"] = compared;
}

}  // namespace

int main(int argc, char** argv) {
  bench::add_game("pursuit", Pursuit(Maze::random(10, 10, 1), 60),
                  {.ending_plies = 8, .perft_depth = 9, .search_depth = 16});
  benchmark::RegisterBenchmark("pursuit/retrograde", time_retrograde)
      ->ArgName("side")
      ->DenseRange(10, 60, 10)
      ->Unit(benchmark::kMillisecond)
      ->UseRealTime();
  benchmark::RegisterBenchmark("agreement/reversi", check_reversi)
      ->Iterations(10'000)
      ->Unit(benchmark::kMillisecond)
      ->UseRealTime();
  benchmark::RegisterBenchmark("agreement/in_a_row", check_in_a_row)
      ->Iterations(1)
      ->Unit(benchmark::kSecond);
  // The check of agreement takes minutes, so it only runs when asked for.
  benchmark::SetBenchmarkFilter("-agreement");
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
  benchmark::RunSpecifiedBenchmarks();
  benchmark::Shutdown();
}
