// The file format of N-in-a-row's trained weights.
#pragma once

#include <damier/core/packing.hpp>
#include <damier/games/in_a_row/crossings.hpp>
#include <string>
#include <string_view>

namespace damier::detail::in_a_row {

inline constexpr std::string_view weights_kind = "damier-in-a-row-weights";
inline constexpr int weights_version = 1;

inline std::string write_weights(const Weights& weights) {
  NumberWriter writer;
  for (const int weight : weights) writer.write(weight);
  return seal(weights_kind, weights_version, writer.bytes());
}

inline Weights read_weights(std::string_view file) {
  NumberReader reader(unseal(weights_kind, weights_version, file));
  Weights weights{};
  for (int& weight : weights) weight = reader.read();
  return weights;
}

}  // namespace damier::detail::in_a_row
