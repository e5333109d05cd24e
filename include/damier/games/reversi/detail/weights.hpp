// Reversi's network, and its earlier weight files.
#pragma once

#include <algorithm>
#include <damier/games/reversi/detail/patterns.hpp>
#include <damier/nnue/weight_file.hpp>
#include <numeric>
#include <vector>

namespace damier::detail::reversi {

// The rows serve every phase, so a rare pattern learns from the whole game.
inline constexpr Learning learning{.width = 16,
                                   .byte_rows = true,
                                   .phases = phase_count,
                                   .name = "reversi",
                                   .nodes = 300,
                                   .solved_moves = 11,
                                   .random_plies = 20,
                                   .lambda = 0.6,
                                   .scale = 30,
                                   .orders_moves = false};

using Network = learn::Network<learning.width, learning.byte_rows>;

inline learn::Shape network_shape() {
  return {std::string(learning.name), std::string(learn::own_features), row_count, phase_count};
}

// That of weights from before the patterns of access.hpp, which then count for nothing.
inline learn::Shape earlier_shape() {
  learn::Shape shape = network_shape();
  shape.inputs = access_tables;
  return shape;
}

// For each row, the first row that must equal it: a shape that is its own mirror
// image cannot tell a board from its reflection.
inline std::vector<std::uint32_t> first_mirror_rows() {
  std::vector<std::uint32_t> first_mirrors(row_count);
  std::iota(first_mirrors.begin(), first_mirrors.end(), 0);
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
        first_mirrors[start + index] =
            std::min(first_mirrors[start + index], start + mirrored[index]);
      }
    }
    start += static_cast<std::uint32_t>(power_of_three(digits));
  }
  return first_mirrors;
}

inline constexpr std::string_view version_1_kind = "damier-reversi-weights";

// The same network in another order, without each row's later mirror images.
inline Network read_version_1(std::string_view file) {
  NumberReader reader(unseal(version_1_kind, 1, file));
  const auto read = [&](auto& number, int most) { learn::read_within(reader, number, most); };
  Network network(network_shape());
  const std::vector<std::uint32_t> first_mirrors = first_mirror_rows();
  for (std::size_t row = 0; row < access_tables; ++row) {
    network.rows[row] = network.rows[first_mirrors[row]];
    if (first_mirrors[row] != row) continue;
    for (std::int8_t& number : network.rows[row].of) read(number, INT8_MAX);
  }
  for (auto& head : network.heads) learn::visit_head(head, read);
  std::vector<int>& errors = network.forecasts.errors;
  for (int& error : errors) read(error, learn::largest_number);
  // NOLINTNEXTLINE(modernize-use-ranges): Clang 14 cannot make the subrange that it returns.
  std::rotate(errors.begin(), errors.end() - learn::Forecasts::longest_ending - 1, errors.end());
  return network;
}

inline Network read_weights(std::string_view file) {
  if (file.starts_with(version_1_kind)) return read_version_1(file);
  const learn::WeightFile weights(file);
  if (weights.layers() != learn::describe_layers<Network>(earlier_shape()))
    return weights.read<Network>(network_shape());
  auto network = weights.read<Network>(earlier_shape());
  network.shape = network_shape();
  network.rows.resize(row_count);
  return network;
}

}  // namespace damier::detail::reversi
