// N-in-a-row's trained numbers, and their file format.
//
// The value of a position comes from a network of one small layer. Each of its units sums a weight
// for every feature of every crossing, so the sums can follow the search stone by stone.
#pragma once

#include <array>
#include <damier/core/detail/packing.hpp>
#include <damier/games/in_a_row/detail/crossings.hpp>
#include <string>
#include <string_view>

namespace damier::detail::in_a_row {

inline constexpr std::size_t unit_count = 16;
using WeightRow = std::array<int, unit_count>;
using Sums = std::array<std::int16_t, unit_count>;

// The network's 1, which is an expected result of tanh(1), as a weight, as a sum and as a score.
inline constexpr int weight_scale = 8192;
inline constexpr int sum_scale = 1024;
inline constexpr int score_scale = 250;

// Twice the slope of a unit at the given sum. The first is linear. The others count only above
// zero, for and against in turn.
template <class Number>
constexpr int double_slope(std::size_t unit, Number sum) {
  const int when_active = unit % 2 == 1 ? 1 : -1;
  if (unit == 0) return 2;
  return sum > 0 ? when_active : 0;
}

// The worth of having the move goes by each side's strongest threat.
inline constexpr std::size_t initiative_count = threat_count * threat_count;
constexpr std::size_t initiative_of(Threat mover, Threat waiter) {
  return threat_count * static_cast<std::size_t>(mover) + static_cast<std::size_t>(waiter);
}

struct Weights {
  std::array<WeightRow, crossing_features> as_mover{};   // Added, for the side to move.
  std::array<WeightRow, crossing_features> as_waiter{};  // Subtracted, for its opponent.
  std::array<WeightRow, initiative_count> initiative{};
  std::array<int, crossing_features> attack_priority{};   // For the mover's crossing on a cell,
  std::array<int, crossing_features> defence_priority{};  // and for its opponent's.

  // In the order of the file.
  template <class Visitor>
  void visit(Visitor visit_number) {
    const auto visit_row = [&](auto& row) { std::ranges::for_each(row, visit_number); };
    std::ranges::for_each(as_mover, visit_row);
    std::ranges::for_each(as_waiter, visit_row);
    std::ranges::for_each(initiative, visit_row);
    visit_row(attack_priority);
    visit_row(defence_priority);
  }
};

inline constexpr std::string_view weights_kind = "damier-in-a-row-weights";
inline constexpr int weights_version = 1;

inline std::string write_weights(Weights weights) {
  NumberWriter writer;
  weights.visit([&](int weight) { writer.write(weight); });
  return seal(weights_kind, weights_version, writer.bytes());
}

inline Weights read_weights(std::string_view file) {
  NumberReader reader(unseal(weights_kind, weights_version, file));
  Weights weights;
  weights.visit([&](int& weight) { weight = reader.read(); });
  return weights;
}

}  // namespace damier::detail::in_a_row
