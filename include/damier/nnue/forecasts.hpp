// How far a deep search lies from a shallow one under a given network: Multi-ProbCut's margins.
#pragma once

#include <algorithm>
#include <array>
#include <damier/core/evaluator.hpp>
#include <optional>
#include <vector>

namespace damier::detail::learn {

// The depth that stands in for `depth`. It keeps the parity, since the last mover looks better off;
// but only the evaluation is cheaper than one ply.
constexpr int forecast_depth(int depth, bool to_the_end) {
  if (depth == 1) return 0;
  return 2 * (to_the_end ? depth / 6 : (depth - 1) / 5 + (depth > 9 ? 1 : 0)) + depth % 2;
}

struct Forecasts {
  static constexpr int error_scale = 16;  // Errors count in this fraction of a score.
  // Deeper forecasts are taken to be as good as these.
  static constexpr int deepest_search = 10;
  static constexpr int longest_ending = 20;

  explicit Forecasts(std::size_t phases)
      : errors(longest_ending + 1 + phases * (deepest_search + 1)) {}

  static std::size_t place(std::size_t phase, int depth, bool to_the_end) {
    const auto within = [depth](int most) {
      return static_cast<std::size_t>(depth <= most ? depth : most - (depth - most) % 2);
    };
    return to_the_end ? within(longest_ending)
                      : longest_ending + 1 + phase * (deepest_search + 1) + within(deepest_search);
  }

  static std::size_t depth_at(std::size_t place) {
    return place <= longest_ending ? place : (place - longest_ending - 1) % (deepest_search + 1);
  }

  std::optional<Forecast> find(std::size_t phase, int depth, int moves_left) const {
    const bool to_the_end = depth >= moves_left;
    depth = std::min(depth, moves_left);
    const int error = errors[place(phase, depth, to_the_end)];
    if (error <= 0) return std::nullopt;
    return Forecast{forecast_depth(depth, to_the_end), static_cast<float>(error) / error_scale};
  }

  std::vector<int> errors;  // 0 where nothing is known.
};

}  // namespace damier::detail::learn
