#pragma once
#include <damier/games/in_a_row/crossings.hpp>
namespace damier::detail::in_a_row {
inline constexpr Weights shipped_weights = [] {
  Weights weights{};
  for (std::size_t shape = 0; shape < shape_count; ++shape) {
    const int points = points_of(static_cast<Shape>(shape));
    weights[start_of(WeightRun::mover_value) + shape] = 5 * points;
    weights[start_of(WeightRun::waiter_value) + shape] = 4 * points;
    weights[start_of(WeightRun::attack_priority) + shape] = 3 * points;
    weights[start_of(WeightRun::defence_priority) + shape] = 2 * points;
  }
  return weights;
}();
}  // namespace damier::detail::in_a_row
