// Kept for programs of version 1.0. `DAMIER_BENCHMARK` does the same.
#pragma once

#include <benchmark/benchmark.h>

#include <damier/testing/benchmark.hpp>

namespace bench {

using damier::PositionOf;
using damier::detail::bench::Job;

struct Workload {
  int opening_plies = 8;
  int ending_plies = 30;
  int perft_depth = 6;
  int search_depth = 8;
  int positions = 8;

  damier::Workload in_full() const {
    return {opening_plies, ending_plies, perft_depth, search_depth, positions};
  }
};

inline const auto library = DAMIER_DETAIL_BENCHMARK_LIBRARY;
using Library = std::remove_const_t<decltype(library)>;

template <class G>
std::vector<PositionOf<G>> positions_after(const G& game, int plies, int count) {
  return damier::random_positions(game, count, plies);
}

inline auto* add(const std::string& name, const std::function<Job()>& make_job) {
  return damier::detail::bench::add<Library>(name, make_job);
}

template <class G>
Job engine_job(const G& game, const Workload& work, int threads, std::optional<int> depth) {
  return damier::detail::bench::engine_job(game, work.in_full(), threads, depth);
}

template <class G, class Step>
Job step_job(const G& game, const Workload& work, Step step) {
  return damier::detail::bench::step_job<Library>(game, work.in_full(), step);
}

template <damier::CheckedGame G>
void add_game(const std::string& name, const G& game, const Workload& work = {}) {
  library(name, game, work.in_full());
}

}  // namespace bench
