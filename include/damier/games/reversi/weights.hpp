// The numbers of the trained evaluation, and their file format.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <damier/core/packing.hpp>
#include <damier/games/reversi/patterns.hpp>
#include <numeric>
#include <string>
#include <string_view>
#include <vector>

namespace damier::detail::reversi {

// Weights and errors count in this fraction of a disc.
inline constexpr int units_per_disc = 16;

// Forecasts are measured up to these depths. Deeper ones are taken to be as good.
inline constexpr int deepest_measured = 10;
inline constexpr int most_empties_measured = 20;

struct Weights {
  std::vector<std::int16_t> values = std::vector<std::int16_t>(phase_count * weights_per_phase);
  // The errors of the forecasts: by phase and depth, and by empty squares for the final margin.
  // A forecast without an error is never used.
  std::array<std::array<int, deepest_measured + 1>, phase_count> search_errors{};
  std::array<int, most_empties_measured + 1> ending_errors{};
};

// For each weight of a phase, the first weight that must equal it: a shape that is its own mirror
// image cannot tell a board from its reflection.
inline std::vector<std::uint32_t> first_twins() {
  std::vector<std::uint32_t> twins(weights_per_phase);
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

// Each weight is written as its change since the phase before, which is mostly small.
inline std::string write_weights(const Weights& weights) {
  NumberWriter writer;
  const std::vector<std::uint32_t> twins = first_twins();
  for (std::size_t at = 0; at < weights.values.size(); ++at) {
    if (twins[at % weights_per_phase] != at % weights_per_phase) continue;
    writer.write(weights.values[at] -
                 (at < weights_per_phase ? 0 : weights.values[at - weights_per_phase]));
  }
  for (const auto& phase : weights.search_errors) {
    for (const int error : phase) writer.write(error);
  }
  for (const int error : weights.ending_errors) writer.write(error);
  return seal(weights_kind, weights_version, writer.bytes());
}

inline Weights read_weights(std::string_view file) {
  NumberReader reader(unseal(weights_kind, weights_version, file));
  Weights weights;
  const std::vector<std::uint32_t> twins = first_twins();
  for (std::size_t start = 0; start < weights.values.size(); start += weights_per_phase) {
    std::int16_t* phase = &weights.values[start];
    const std::int16_t* before = start == 0 ? phase : phase - weights_per_phase;
    for (std::size_t at = 0; at < weights_per_phase; ++at) {
      phase[at] = twins[at] != at ? phase[twins[at]]
                                  : static_cast<std::int16_t>(before[at] + reader.read());
    }
  }
  for (auto& phase : weights.search_errors) {
    for (int& error : phase) error = reader.read();
  }
  for (int& error : weights.ending_errors) error = reader.read();
  return weights;
}

}  // namespace damier::detail::reversi
