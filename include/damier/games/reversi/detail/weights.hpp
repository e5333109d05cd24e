// The numbers of the trained evaluation, and their file format.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <damier/core/detail/packing.hpp>
#include <damier/games/reversi/detail/network.hpp>
#include <damier/games/reversi/detail/patterns.hpp>
#include <numeric>
#include <string>
#include <string_view>
#include <vector>

namespace damier::detail::reversi {

// Errors count in this fraction of a disc.
inline constexpr int units_per_disc = 16;

// Forecasts are measured up to these depths. Deeper ones are taken to be as good.
inline constexpr int deepest_measured = 10;
inline constexpr int most_empties_measured = 20;

struct Weights {
  std::vector<FeatureRow> rows = std::vector<FeatureRow>(row_count);
  std::array<Head, phase_count> heads{};
  // The errors of the forecasts: by phase and depth, and by empty squares for the final margin.
  // A forecast without an error is never used.
  std::array<std::array<int, deepest_measured + 1>, phase_count> search_errors{};
  std::array<int, most_empties_measured + 1> ending_errors{};
};

// For each row, the first row that must equal it: a shape that is its own mirror
// image cannot tell a board from its reflection.
inline std::vector<std::uint32_t> first_twins() {
  std::vector<std::uint32_t> twins(row_count);
  std::iota(twins.begin(), twins.end(), 0);
  std::uint32_t start = 0;
  for (const std::string_view shape : shapes) {
    const std::size_t digits = shape.size() / 2;
    for (int symmetry = 1; symmetry < 8; ++symmetry) {
      if (shape_squares(shape, symmetry) != shape_squares(shape, 0)) continue;
      std::vector<std::uint32_t> mirrored{0};
      for (std::size_t digit = 0; digit < digits; ++digit) {
        std::size_t image = 0;
        while (shape_square(shape, image, 0) != shape_square(shape, digit, symmetry)) ++image;
        const auto value = static_cast<std::uint32_t>(power_of_three(image));
        const std::size_t lower = mirrored.size();
        for (std::size_t index = 0; index < 2 * lower; ++index)
          mirrored.push_back(mirrored[index] + value);
      }
      for (std::uint32_t index = 0; index < mirrored.size(); ++index) {
        twins[start + index] = std::min(twins[start + index], start + mirrored[index]);
      }
    }
    start += static_cast<std::uint32_t>(power_of_three(digits));
  }
  return twins;
}

inline constexpr std::string_view weights_kind = "damier-reversi-weights";
inline constexpr int weights_version = 1;

// Calls `visit(number, most)` in the order of the file, which leaves out each row's later twins.
template <class AnyWeights, class Visitor>
void visit_weights(AnyWeights& weights, const std::vector<std::uint32_t>& twins, Visitor visit) {
  const auto visit_all = [&](auto& numbers, int most) {
    for (auto& number : numbers) visit(number, most);
  };
  for (std::size_t row = 0; row < row_count; ++row) {
    if (twins[row] == row) visit_all(weights.rows[row].of, INT8_MAX);
  }
  for (auto& head : weights.heads) {
    visit_all(head.to_hidden, largest_head_weight);
    visit_all(head.hidden_bias, largest_head_weight * row_scale);
    visit_all(head.from_hidden, largest_head_weight);
    visit_all(head.from_sums, largest_head_weight);
    visit(head.bias, largest_head_weight * row_scale);
  }
  constexpr int largest_error = 128 * units_per_disc;
  for (auto& phase : weights.search_errors) visit_all(phase, largest_error);
  visit_all(weights.ending_errors, largest_error);
}

inline std::string write_weights(const Weights& weights) {
  NumberWriter writer;
  visit_weights(weights, first_twins(), [&](int number, int /*most*/) { writer.write(number); });
  return seal(weights_kind, weights_version, writer.bytes());
}

inline Weights read_weights(std::string_view file) {
  NumberReader reader(unseal(weights_kind, weights_version, file));
  Weights weights;
  const std::vector<std::uint32_t> twins = first_twins();
  visit_weights(weights, twins, [&]<class Number>(Number& number, int most) {
    const int value = reader.read();
    if (value < -most || value > most)
      throw InputError("a weight of " + std::to_string(value) + " is out of range");
    number = static_cast<Number>(value);
  });
  for (std::size_t row = 0; row < row_count; ++row) weights.rows[row] = weights.rows[twins[row]];
  return weights;
}

}  // namespace damier::detail::reversi
