// What each level below full strength sees, and how often it slips.
#pragma once

#include <array>
#include <damier/play/settings.hpp>

namespace damier::detail {

struct Level {
  int depth;
  std::uint64_t nodes;
  double slip_chance;        // A slip is a move that looks good, played without a look ahead:
  std::size_t slip_choices;  // one of this many.
};

inline constexpr std::array<Level, max_level - 1> levels{{{1, 2'000, 0.9, 12},
                                                          {1, 2'000, 0.5, 6},
                                                          {2, 2'000, 0.3, 5},
                                                          {3, 2'000, 0.2, 4},
                                                          {4, 2'000, 0.13, 4},
                                                          {5, 3'000, 0.08, 4},
                                                          {7, 6'000, 0.05, 4},
                                                          {9, 12'000, 0.027, 4},
                                                          {14, 25'000, 0.012, 4}}};

}  // namespace damier::detail
