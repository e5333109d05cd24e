// N-in-a-row's networks, and the weight files of earlier versions.
#pragma once

#include <damier/games/in_a_row/detail/move_features.hpp>
#include <damier/nnue/weight_file.hpp>
#include <damier/nnue/window_sums.hpp>

namespace damier::detail::in_a_row {

inline constexpr Learning learning{
    .width = 32, .phases = 2, .name = "in-a-row", .nodes = 700, .random_plies = 8, .lambda = 0.6};

using Network = learn::Network<learning.width, learning.byte_rows>;

// A board that has no use for the shapes' tactics learns from its grid, as any game does.
struct GridWeights {
  learn::Windows windows;
  learn::BlockUses uses;
  learn::View view;
  Network network;
};

inline learn::Shape network_shape() {
  return {std::string(learning.name), std::string(learn::own_features), feature_count,
          learning.phases, move_feature::count};
}

// Versions 1 and 2 have only the first features, of positions and of moves.
inline learn::Shape earlier_shape() {
  learn::Shape shape = network_shape();
  shape.inputs = first_contest;
  shape.moves = move_feature::first_crossing;
  return shape;
}

inline Network with_all_features(Network network) {
  network.shape = network_shape();
  network.rows.resize(feature_count);
  network.move_weights.resize(move_feature::count);
  return network;
}

// Version 1 has a finer row for each trait, and no hidden layer.
namespace version_1 {

inline constexpr std::string_view kind = "damier-in-a-row-weights";
inline constexpr std::size_t units = 16;
using Row = std::array<int, units>;

// Its first unit is linear, and so takes two rectified ones.
inline Network::Sums widen(const Row& row, int times) {
  Network::Sums sums{};
  for (std::size_t unit = 0; unit < units; ++unit) {
    const int rounded = (row[unit] + 4 * sign(row[unit])) / 8;
    sums.of[unit] = static_cast<std::int16_t>(times * std::clamp(rounded, -30'000, 30'000));
  }
  sums.of[units] = static_cast<std::int16_t>(-sums.of[0]);
  return sums;
}

inline Network read(std::string_view file) {
  NumberReader reader(unseal(kind, 1, file));
  std::vector<Row> rows(2 * trait_count + threat_count * threat_count);
  for (Row& row : rows) std::ranges::generate(row, [&] { return reader.read(); });
  Network network(earlier_shape());
  std::ranges::generate(network.move_weights, [&] { return reader.read(); });
  for (std::size_t feature = 0; feature < first_initiative; ++feature) {
    const std::size_t side = feature / crossing_count;
    Row sum{};
    visit_traits(sorted_crossings[feature % crossing_count], [&](std::size_t trait) {
      std::ranges::transform(sum, rows[side * trait_count + trait], sum.begin(), std::plus());
    });
    network.rows[feature] = widen(sum, side == 0 ? 1 : -1);
  }
  for (std::size_t feature = first_initiative; feature < first_contest; ++feature)
    network.rows[feature] = widen(rows[2 * trait_count + feature - first_initiative], 1);
  auto& slopes = network.heads[0].from_sums;
  constexpr std::int16_t one = 1 << learn::head_shift;
  for (std::size_t unit = 1; unit < units; ++unit)
    slopes[unit] = unit % 2 == 1 ? one / 2 : -one / 2;
  slopes[0] = one;
  slopes[units] = -one;
  return network;
}

}  // namespace version_1

inline Network read_weights(std::string_view file) {
  if (file.starts_with(version_1::kind)) return with_all_features(version_1::read(file));
  const learn::WeightFile weights(file);
  if (weights.layers() == learn::describe_layers<Network>(earlier_shape()))
    return with_all_features(weights.read<Network>(earlier_shape()));
  return weights.read<Network>(network_shape());
}

}  // namespace damier::detail::in_a_row
