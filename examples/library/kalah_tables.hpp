// Kalah with the hooks for a table of its endings, as docs/tables.md explains them.
#pragma once

#include "kalah.hpp"

namespace kalah {

// `ways[pits][seeds]` is the number of ways to put fewer than so many seeds in so many pits.
inline constexpr std::size_t most_seeds = sizeof(std::size_t) > 4 ? 36 : 24;
inline constexpr auto ways = [] {
  std::array<std::array<std::size_t, most_seeds + 2>, 13> table{};
  for (std::size_t seeds = 1; seeds < most_seeds + 2; ++seeds) {
    table[0][seeds] = 1;
    for (std::size_t pits = 1; pits <= 12; ++pits)
      table[pits][seeds] = table[pits][seeds - 1] + table[pits - 1][seeds];
  }
  return table;
}();

struct Tabled : Kalah {
  // Here a look at every child in the transposition table costs more than it saves.
  static constexpr damier::Tuning tuning{.probe_children_from = damier::Tuning::never};

  // No seed ever leaves a store.
  static int tier(const Position& p) { return row(p, 0) + row(p, 7); }
  static Score take_banked(Position& p) {
    return std::exchange(p.pits[6], 0) - std::exchange(p.pits[13], 0);
  }

  // Positions are in order of the seeds in all twelve of these pits, then in the first eleven, and
  // so on. The rows alternate, so that positions that lie near each other have children that do
  // too.
  static constexpr std::array<std::size_t, 12> order{0, 7, 1, 8, 2, 9, 3, 10, 4, 11, 5, 12};

  static std::size_t position_count() { return ways[12][most_seeds + 1]; }

  static std::size_t index_of(const Position& p) {
    std::size_t index = 0;
    for (std::size_t pits = 0, seeds = 0; pits < 12; ++pits)
      index += ways[pits + 1][seeds += p.pits[order[pits]]];
    return index;
  }

  static Position position_at(std::size_t index) {
    Position p{};
    std::size_t seeds = most_seeds;
    for (std::size_t pits = 12; pits > 0; --pits) {
      const std::size_t above = seeds;
      while (ways[pits][seeds] > index) --seeds;
      index -= ways[pits][seeds];
      if (pits < 12) p.pits[order[pits]] = static_cast<std::uint8_t>(above - seeds);
    }
    p.pits[order[0]] = static_cast<std::uint8_t>(seeds);
    return p;
  }
};

}  // namespace kalah
