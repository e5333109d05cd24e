// The whole benchmark program of a game of your own.
#include <benchmark/benchmark.h>

#include <damier/testing/benchmark.hpp>

#include "../examples/library/hex.hpp"

DAMIER_BENCHMARK("hex", Hex{});
BENCHMARK_MAIN();
