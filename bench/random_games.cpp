// The time of `balance` with random players, beside that of a bare loop over the same rules.
#include <benchmark/benchmark.h>

#include <damier/balance/balance.hpp>

#include "../tests/reference/tic_tac_toe.hpp"
#include "library/breakthrough.hpp"
#include "library/draughts.hpp"
#include "library/hex.hpp"
#include "library/party_pig.hpp"
#include "library/pig.hpp"

namespace {

using namespace damier;

// It counts nothing but the moves, and knows no repetition.
template <class G>
std::uint64_t bare_loop(const G& game, int games) {
  Random random;
  std::uint64_t moves = 0;
  for (; games > 0; --games) {
    for (auto position = game.start(); !game.outcome(position); ++moves)
      position = game.apply(position, random.pick(game.legal_moves(position)));
  }
  return moves;
}

template <class G>
void random_games(benchmark::State& state) {
  const G game;
  const auto games = static_cast<int>(state.range(0));
  for ([[maybe_unused]] const auto run : state) {
    const auto start = std::chrono::steady_clock::now();
    benchmark::DoNotOptimize(bare_loop(game, games));
    const auto middle = std::chrono::steady_clock::now();
    benchmark::DoNotOptimize(
        balance(game, {.settings = {.algorithm = Algorithm::random}, .games = games}));
    state.counters["ratio"] = Seconds(std::chrono::steady_clock::now() - middle) / (middle - start);
  }
}

BENCHMARK(random_games<reference::TicTacToe>)->Arg(5'000'000);
BENCHMARK(random_games<Hex>)->Arg(300'000);
BENCHMARK(random_games<Breakthrough>)->Arg(200'000);
BENCHMARK(random_games<Draughts>)->Arg(100'000);
BENCHMARK(random_games<Pig>)->Arg(500'000);
BENCHMARK(random_games<PartyPig>)->Arg(2'000'000);

}  // namespace

BENCHMARK_MAIN();
