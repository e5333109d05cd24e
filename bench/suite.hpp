// Kept for programs of version 1.0. `DAMIER_BENCHMARK` does the same.
#pragma once

#include <benchmark/benchmark.h>

#include <damier/testing/benchmark.hpp>

namespace bench {

using damier::Workload;

template <damier::CheckedGame G>
void add_game(const std::string& name, const G& game, const Workload& work = {}) {
  DAMIER_DETAIL_ADD_BENCHMARKS(name, game, work);
}

}  // namespace bench
