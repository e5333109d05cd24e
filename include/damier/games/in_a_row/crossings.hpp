// A crossing is the four shapes that one side would make on one cell. This file says what each
// threatens and what it is worth, and tabulates that for the search.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <damier/games/in_a_row/shapes.hpp>
#include <vector>

namespace damier::detail::in_a_row {

using Crossing = std::array<Shape, 4>;

// What a move threatens. From `four` up, it must be answered at once.
enum class Threat : std::uint8_t {
  none,
  three,
  double_three,
  four,
  four_and_more,
  four_three,
  open_four,
  five
};
inline constexpr std::size_t threat_count = 8;

constexpr Threat threat_of(Crossing crossing) {
  std::ranges::sort(crossing, std::greater());
  const Shape best = crossing[0];
  const Shape second = crossing[1];
  if (best == Shape::five) return Threat::five;
  if (best == Shape::open_four || second == Shape::four) return Threat::open_four;
  if (best == Shape::four) {
    if (second >= Shape::open_three) return Threat::four_three;
    return second == Shape::three ? Threat::four_and_more : Threat::four;
  }
  if (second >= Shape::open_three) return Threat::double_three;
  return best >= Shape::open_three ? Threat::three : Threat::none;
}

// A crossing's trained worth is a sum over its features: each shape, each pair, and its threat.
inline constexpr std::size_t crossing_features =
    shape_count + shape_count * (shape_count + 1) / 2 + threat_count;

template <class Visitor>
constexpr void visit_features(const Crossing& crossing, Visitor visit) {
  for (std::size_t i = 0; i < 4; ++i) {
    visit(static_cast<std::size_t>(crossing[i]));
    for (std::size_t j = 0; j < i; ++j) {
      const auto high = static_cast<std::size_t>(std::max(crossing[i], crossing[j]));
      const auto low = static_cast<std::size_t>(std::min(crossing[i], crossing[j]));
      visit(shape_count + high * (high + 1) / 2 + low);
    }
  }
  visit(crossing_features - threat_count + static_cast<std::size_t>(threat_of(crossing)));
}

// The trained weights are four runs of `crossing_features`, then the worth of having the move, by
// each side's strongest threat.
enum class WeightRun : std::uint8_t {
  mover_value,
  waiter_value,
  attack_priority,
  defence_priority,
  initiative
};
constexpr std::size_t start_of(WeightRun run) {
  return static_cast<std::size_t>(run) * crossing_features;
}
constexpr std::size_t initiative_of(Threat mover, Threat waiter) {
  return threat_count * static_cast<std::size_t>(mover) + static_cast<std::size_t>(waiter);
}
inline constexpr std::size_t weight_count =
    start_of(WeightRun::initiative) + threat_count * threat_count;
using Weights = std::array<int, weight_count>;

// Values count in this fraction of a point of score.
inline constexpr int value_units = 16;

struct CrossingFacts {
  std::int16_t points = 0;        // In the plain evaluation.
  std::int16_t mover_value = 0;   // To its owner, when that side is to move,
  std::int16_t waiter_value = 0;  // and when it is not.
  std::int16_t attack_priority = 0;
  std::int16_t defence_priority = 0;
  Threat threat = Threat::none;
};

// A crossing packed four bits to a shape.
using PackedCrossing = std::uint16_t;

constexpr Shape shape_in(PackedCrossing packed, std::size_t direction) {
  return static_cast<Shape>((packed >> (4 * direction)) & 15);
}
constexpr Crossing unpack(PackedCrossing packed) {
  return {shape_in(packed, 0), shape_in(packed, 1), shape_in(packed, 2), shape_in(packed, 3)};
}

class ShapeTables {
 public:
  ShapeTables(const InARowRules& rules, const Weights& weights) : rules_(rules), weights_(weights) {
    if (reach_of(rules) <= longest_tabulated_reach) tabulate_shapes();
    // A crossing's facts do not depend on the order of its shapes, so the sorted one has them.
    for (std::size_t packed = rows_.size(); packed-- > 0;) {
      Crossing crossing = unpack(static_cast<PackedCrossing>(packed));
      std::ranges::sort(crossing);
      if (crossing.back() > Shape::five) continue;
      std::size_t sorted = 0;
      for (std::size_t i = 0; i < 4; ++i)
        sorted |= static_cast<std::size_t>(crossing[i]) << (4 * i);
      if (sorted == packed) facts_.push_back(work_out(crossing));
      rows_[packed] =
          sorted == packed ? static_cast<std::uint16_t>(facts_.size() - 1) : rows_[sorted];
    }
  }

  Shape shape(Stretch stretch) const {
    if (shapes_.empty()) return shape_of(rules_, stretch);
    return shapes_[std::size_t{base_three_[stretch.own]} + base_three_[stretch.usable]];
  }

  const CrossingFacts& facts(PackedCrossing packed) const { return facts_[rows_[packed]]; }

  int initiative(Threat mover, Threat waiter) const {
    return weights_[start_of(WeightRun::initiative) + initiative_of(mover, waiter)];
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

  CrossingFacts work_out(const Crossing& crossing) const {
    const auto total = [&](WeightRun run) {
      int sum = 0;
      visit_features(crossing,
                     [&](std::size_t feature) { sum += weights_[start_of(run) + feature]; });
      return static_cast<std::int16_t>(std::clamp(sum, -30'000, 30'000));
    };
    int points = 0;
    for (const Shape shape : crossing) points += points_of(shape);
    return {static_cast<std::int16_t>(points),  total(WeightRun::mover_value),
            total(WeightRun::waiter_value),     total(WeightRun::attack_priority),
            total(WeightRun::defence_priority), threat_of(crossing)};
  }

  InARowRules rules_;
  Weights weights_;
  std::vector<std::uint16_t> base_three_;
  std::vector<Shape> shapes_;
  std::vector<std::uint16_t> rows_ = std::vector<std::uint16_t>(shape_count << 12);
  std::vector<CrossingFacts> facts_;
};

}  // namespace damier::detail::in_a_row
