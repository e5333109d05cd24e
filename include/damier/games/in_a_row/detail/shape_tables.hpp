// Shapes, and all that is known of each crossing, tabulated for the search.
#pragma once

#include <algorithm>
#include <cstdint>
#include <damier/games/in_a_row/detail/weights.hpp>
#include <vector>

namespace damier::detail::in_a_row {

struct CrossingFacts {
  std::int16_t points = 0;  // In the plain evaluation.
  std::int16_t attack_priority = 0;
  std::int16_t defence_priority = 0;
  Threat threat = Threat::none;
};

// What a crossing adds to the network's sums when its owner is to move, and when it is not.
struct alignas(64) CrossingValues {
  std::array<std::int16_t, 2 * unit_count> of;

  int as_mover(std::size_t unit) const { return of[unit]; }
  int as_waiter(std::size_t unit) const { return of[unit_count + unit]; }
};

class ShapeTables {
 public:
  // Stands for a cell with a stone, which is worth nothing.
  static constexpr PackedCrossing no_crossing = shape_count;

  ShapeTables(const InARowRules& rules, const Weights& weights) : rules_(rules) {
    std::ranges::transform(weights.initiative, initiatives_.begin(), to_sums);
    if (reach_of(rules) <= longest_tabulated_reach) tabulate_shapes();
    // A crossing's facts do not depend on the order of its shapes, so the sorted one has them.
    for (std::size_t packed = rows_.size(); packed-- > 0;) {
      Crossing crossing = unpack(static_cast<PackedCrossing>(packed));
      std::ranges::sort(crossing);
      if (crossing.back() > Shape::five) continue;
      std::size_t sorted = 0;
      for (std::size_t i = 0; i < 4; ++i)
        sorted |= static_cast<std::size_t>(crossing[i]) << (4 * i);
      if (sorted == packed) add_row(crossing, weights);
      rows_[packed] =
          sorted == packed ? static_cast<std::uint16_t>(facts_.size() - 1) : rows_[sorted];
    }
  }

  Shape shape(Stretch stretch) const {
    if (shapes_.empty()) return shape_of(rules_, stretch);
    return shapes_[std::size_t{base_three_[stretch.own]} + base_three_[stretch.usable]];
  }

  const CrossingFacts& facts(PackedCrossing packed) const { return facts_[rows_[packed]]; }

  const CrossingValues& values(PackedCrossing packed) const { return values_[rows_[packed]]; }
  const Sums& initiative(Threat mover, Threat waiter) const {
    return initiatives_[initiative_of(mover, waiter)];
  }

 private:
  static constexpr int longest_tabulated_reach = 5;

  // A stretch is numbered in base 3, without its centre: 0 unusable, 1 empty, 2 a stone.
  void tabulate_shapes() {
    const int reach = reach_of(rules_);
    base_three_ = {0};
    std::size_t value = 1;
    for (int place = 0; place <= 2 * reach; ++place) {
      for (std::size_t lower = 0; lower < std::size_t{1} << place; ++lower) {
        base_three_.push_back(
            static_cast<std::uint16_t>(base_three_[lower] + (place == reach ? 0 : value)));
      }
      if (place != reach) value *= 3;
    }
    shapes_.resize(value);
    for (std::uint64_t usable = 0; usable < base_three_.size(); ++usable) {
      if ((usable >> reach) % 2 != 0) continue;
      for (std::uint64_t own = usable;; own = (own - 1) & usable) {
        shapes_[std::size_t{base_three_[own]} + base_three_[usable]] =
            shape_of(rules_, {own, usable});
        if (own == 0) break;
      }
    }
  }

  void add_row(const Crossing& crossing, const Weights& weights) {
    int points = 0;
    int attack_priority = 0;
    int defence_priority = 0;
    WeightRow as_mover{};
    WeightRow as_waiter{};
    for (const Shape shape : crossing) points += points_of(shape);
    visit_features(crossing, [&](std::size_t feature) {
      attack_priority += weights.attack_priority[feature];
      defence_priority += weights.defence_priority[feature];
      for (std::size_t unit = 0; unit < unit_count; ++unit) {
        as_mover[unit] += weights.as_mover[feature][unit];
        as_waiter[unit] += weights.as_waiter[feature][unit];
      }
    });
    facts_.push_back(
        {narrow(points), narrow(attack_priority), narrow(defence_priority), threat_of(crossing)});
    auto& values = values_.emplace_back().of;
    std::ranges::copy(to_sums(as_mover), values.begin());
    std::ranges::copy(to_sums(as_waiter), values.begin() + unit_count);
  }

  static std::int16_t narrow(int value) {
    return static_cast<std::int16_t>(std::clamp(value, -30'000, 30'000));
  }

  static Sums to_sums(const WeightRow& row) {
    constexpr int ratio = weight_scale / sum_scale;
    Sums sums{};
    for (std::size_t unit = 0; unit < unit_count; ++unit)
      sums[unit] = narrow((row[unit] + sign(row[unit]) * ratio / 2) / ratio);
    return sums;
  }

  InARowRules rules_;
  std::array<Sums, initiative_count> initiatives_{};
  std::vector<std::uint16_t> base_three_;
  std::vector<Shape> shapes_;
  std::vector<std::uint16_t> rows_ = std::vector<std::uint16_t>(shape_count << 12);
  // Row 0 is that of `no_crossing`.
  std::vector<CrossingFacts> facts_{CrossingFacts{}};
  std::vector<CrossingValues> values_{CrossingValues{}};
};

}  // namespace damier::detail::in_a_row
