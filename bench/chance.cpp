// The searches of games with dice: what Star pruning saves, and how fast MCTS simulates.
#include <benchmark/benchmark.h>

#include <damier/core/random_positions.hpp>
#include <damier/search/depth_table.hpp>

#include "library/backgammon.hpp"
#include "library/pig.hpp"
#include "library/ur.hpp"

namespace {

using namespace damier;

// Ten positions of random play, each with a choice to make.
template <class G>
std::vector<PositionOf<G>> decisions(const G& game) {
  std::vector<PositionOf<G>> positions;
  for (const auto& position : random_positions(game, 40, 21)) {
    if (positions.size() < 10 && !game.is_chance(position) && game.legal_moves(position).size() > 1)
      positions.push_back(position);
  }
  return positions;
}

// The median nodes of the reference, of Star1 alone, and of the engine with all its iterations.
template <class G>
void star(benchmark::State& state) {
  const G game;
  const auto depth = static_cast<int>(state.range(0));
  std::vector<DepthRow> rows;
  for ([[maybe_unused]] const auto run : state)
    rows = depth_survey(game, decisions(game), {.limits = {.depth = depth}});
  for (const DepthRow& row : rows) {
    if (row.depth != depth) continue;
    const std::string name = row.algorithm == "minimax" ? "reference"
                             : row.algorithm == "plain" ? "star1"
                                                        : "engine";
    state.counters[name] = static_cast<double>(row.nodes);
    state.counters[name + "_ms"] = 1000 * row.time.count();
  }
}

// From the first choice of a game, with one rollout a simulation.
template <class G>
void simulations(benchmark::State& state) {
  const G game;
  Random random;
  PositionOf<G> position = game.start();
  while (game.is_chance(position) || game.legal_moves(position).size() == 1)
    position = game.apply(position, random.pick(game.legal_moves(position)));
  const auto count = static_cast<std::uint64_t>(state.range(0));
  for ([[maybe_unused]] const auto run : state)
    benchmark::DoNotOptimize(mcts(game, position, {.nodes = count}, {.table_megabytes = 256}));
  state.counters["simulations"] = {static_cast<double>(count),
                                   benchmark::Counter::kIsIterationInvariantRate};
}

// It draws each move of a rollout from the list of them all, as a game without the hook does.
struct ListedBackgammon : Backgammon {
  static Move random_move(const Position& p, Random& random) { return random.pick(legal_moves(p)); }
};

BENCHMARK(star<Backgammon>)->Name("star/backgammon")->DenseRange(1, 5)->Iterations(1);
BENCHMARK(star<Ur>)->Name("star/ur")->DenseRange(3, 11, 2)->Iterations(1);
BENCHMARK(simulations<Pig>)->Name("mcts/pig")->Arg(100'000);
BENCHMARK(simulations<Backgammon>)->Name("mcts/backgammon")->Arg(2000);
BENCHMARK(simulations<ListedBackgammon>)->Name("mcts/backgammon_listed")->Arg(2000);

}  // namespace

BENCHMARK_MAIN();
