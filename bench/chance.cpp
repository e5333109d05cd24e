// The searches of games with dice: what Star pruning saves, how fast MCTS simulates, and how well
// the computer plays.
#include <benchmark/benchmark.h>

#include <damier/core/random_positions.hpp>
#include <damier/play/any_computer.hpp>
#include <damier/search/depth_table.hpp>

#include "library/2048.hpp"
#include "library/backgammon.hpp"
#include "library/party_pig.hpp"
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

// The median nodes of the reference (`minimax`), of Star1 alone (`plain`), and of the engine with
// all its iterations (`alphabeta`).
template <class G>
void star(benchmark::State& state) {
  const G game;
  const auto depth = static_cast<int>(state.range(0));
  std::vector<DepthRow> rows;
  for ([[maybe_unused]] const auto run : state)
    rows = depth_survey(game, decisions(game), {.limits = {.depth = depth}});
  for (const DepthRow& row : rows) {
    if (row.depth != depth) continue;
    const std::string name(row.algorithm);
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

Settings for_a_move(Seconds time) {
  return {.limits = {.time = time},
          .options = {.table_megabytes = 64, .pruning = Pruning::selective}};
}

// The share of the games that reach the tile, at 10 ms a move.
void tile_2048(benchmark::State& state) {
  const AnyGame game = with_searches(Game2048{});
  const auto has_tile = [](const AnyPosition& position) {
    return std::ranges::any_of(
        position.as<Game2048::Position>().tiles,
        [](const Game2048::Line& row) { return std::ranges::max(row) >= 11; });
  };
  Random dice(1);
  double reached = 0;
  for ([[maybe_unused]] const auto run : state) {
    AnyComputer computer(game, for_a_move(Seconds(0.01)));
    AnyPosition position = game.start();
    while (!game.outcome(position) && !has_tile(position)) {
      position =
          game.apply(position, game.is_chance(position) ? roll_dice(game, position, dice)
                                                        : computer.think(position).line.front());
    }
    reached += has_tile(position) ? 1 : 0;
  }
  state.counters["reached"] = {reached, benchmark::Counter::kAvgIterations};
}

// Pig alone, against the clock: 60 points in eight turns. Seat 1 of its position counts the turns.
struct SoloPig : PartyPig {
  static int players() { return 1; }
  static Position apply(const Position& p, Move move) {
    Position next = PartyPig{.seats = 1}.apply(p, move);
    next.kept[1] += move == hold || move == 1 ? 1 : 0;
    return next;
  }
  static std::optional<std::array<double, 1>> outcome(const Position& p) {
    const bool won = p.kept[0] + p.turn >= 60;
    return won || p.kept[1] == 8 ? std::optional(std::array{won ? 1.0 : 0.0}) : std::nullopt;
  }
};

// For three, with a coin for the die, so that to hold is often right: ten heads win.
struct CoinPig : PartyPig {
  static Moves legal_moves(const Position& p) {
    return p.rolling ? Moves{1, 2} : PartyPig::legal_moves(p);
  }
};

// What a move of 100 ms loses against the exact values, in positions of best play. Each is put to a
// new computer, which has solved nothing yet.
template <class G>
void loss(benchmark::State& state) {
  const AnyGame game = with_searches(G{});
  const auto exact = make_engine(game);
  Random random(1);
  AnyPosition position = game.start();
  double lost = 0;
  double lost_at_random = 0;
  for ([[maybe_unused]] const auto run : state) {
    do {
      position =
          game.apply(position, game.is_chance(position) ? roll_dice(game, position, random)
                                                        : exact->solve(position).line.front());
      if (game.outcome(position)) position = game.start();
    } while (game.is_chance(position) || game.legal_moves(position).size() == 1);
    const auto lines = exact->solve_moves(position, INT32_MAX, {}, Proof::value);
    const AnyResult chosen = AnyComputer(game, for_a_move(Seconds(0.1))).think(position);
    lost += lines.front().value - std::ranges::find(lines, chosen.move, &AnyResult::move)->value;
    lost_at_random += lines.front().value - random.pick(lines).value;
  }
  state.counters["random_loss"] = {lost_at_random, benchmark::Counter::kAvgIterations};
  state.counters["loss"] = {lost, benchmark::Counter::kAvgIterations};
}

BENCHMARK(tile_2048)->Name("play/2048")->Iterations(30);
BENCHMARK(loss<SoloPig>)->Name("play/solo_pig")->Iterations(300);
BENCHMARK(loss<CoinPig>)->Name("play/coin_pig")->Iterations(300);
BENCHMARK(loss<PartyPig>)->Name("play/party_pig")->Iterations(300);
BENCHMARK(star<Backgammon>)->Name("star/backgammon")->DenseRange(1, 5)->Iterations(1);
BENCHMARK(star<Ur>)->Name("star/ur")->DenseRange(3, 11, 2)->Iterations(1);
BENCHMARK(simulations<Pig>)->Name("mcts/pig")->Arg(100'000);
BENCHMARK(simulations<Backgammon>)->Name("mcts/backgammon")->Arg(2000);
BENCHMARK(simulations<ListedBackgammon>)->Name("mcts/backgammon_listed")->Arg(2000);

}  // namespace

BENCHMARK_MAIN();
