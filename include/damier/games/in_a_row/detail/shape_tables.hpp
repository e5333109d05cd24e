// Shapes, and all that is known of each crossing, tabulated for the search.
#pragma once

#include <algorithm>
#include <cstdint>
#include <damier/games/in_a_row/detail/weights.hpp>
#include <memory>
#include <vector>

namespace damier::detail::in_a_row {

struct CrossingFacts {
  std::int16_t points = 0;  // In the plain evaluation.
  std::int16_t attack_priority = 0;
  std::int16_t defence_priority = 0;
  Threat threat = Threat::none;
};

// What a crossing adds to the network's sums when its owner is to move, and when it is not.
struct CrossingValues {
  Network::Sums as_mover;
  Network::Sums as_waiter;
};

class ShapeTables {
 public:
  // Stands for a cell with a stone, which is worth nothing.
  static constexpr PackedCrossing no_crossing = shape_count;

  // They are the first player's, and except in renju also the second's.
  ShapeTables(const InARowRules& rules, const Network& network, Player player = Player::first)
      : head_(network.heads[0]),
        rules_(rules),
        player_(player),
        initiatives_(network.rows.begin() + first_initiative, network.rows.end()) {
    if (reach_of(rules) <= longest_tabulated_reach) tabulate_shapes();
    for (const Crossing& crossing : sorted_crossings) add_row(crossing, network);
    for (std::size_t packed = 0; packed < rows_.size(); ++packed) {
      const Crossing crossing = unpack(static_cast<PackedCrossing>(packed));
      if (std::ranges::max(crossing) <= Shape::five)
        rows_[packed] = static_cast<std::uint16_t>(1 + number_of(crossing));
    }
    if (is_restricted()) second_ = std::make_unique<ShapeTables>(rules, network, Player::second);
  }

  const ShapeTables& of(Player player) const {
    return player == Player::second && second_ ? *second_ : *this;
  }

  // A crossing that looks forbidden is worth nothing. Whether it is, renju.hpp decides.
  Crossing as_valued(const Crossing& crossing) const {
    const auto count = [&](Shape least, Shape most) {
      return std::ranges::count_if(crossing,
                                   [&](Shape shape) { return shape >= least && shape <= most; });
    };
    const bool doubled =
        count(Shape::four, Shape::open_four) > 1 || count(Shape::open_three, Shape::wide_three) > 1;
    return is_restricted() && doubled && count(Shape::five, Shape::five) == 0 ? Crossing{}
                                                                              : crossing;
  }

  Shape shape(Stretch stretch) const {
    if (shapes_.empty()) return shape_of(rules_, stretch, player_);
    return shapes_[std::size_t{base_three_[stretch.own]} + base_three_[stretch.usable]];
  }

  const CrossingFacts& facts(PackedCrossing packed) const { return facts_[rows_[packed]]; }

  const CrossingValues& values(PackedCrossing packed) const { return values_[rows_[packed]]; }
  const Network::Sums& initiative(Threat mover, Threat waiter) const {
    return initiatives_[initiative_of(mover, waiter) - first_initiative];
  }
  const learn::Head<Network::width>& head() const { return head_; }
  std::size_t feature(PackedCrossing packed) const { return number_of(as_valued(unpack(packed))); }

 private:
  static constexpr int longest_tabulated_reach = 5;

  bool is_restricted() const { return rules_.renju && player_ == Player::first; }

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
            shape_of(rules_, {own, usable}, player_);
        if (own == 0) break;
      }
    }
  }

  void add_row(const Crossing& shapes, const Network& network) {
    const Crossing crossing = as_valued(shapes);
    int points = 0;
    int attack_priority = 0;
    int defence_priority = 0;
    for (const Shape shape : shapes) points += points_of(shape);
    visit_traits(crossing, [&](std::size_t trait) {
      attack_priority += network.move_weights[trait];
      defence_priority += network.move_weights[trait_count + trait];
    });
    facts_.push_back(
        {narrow(points), narrow(attack_priority), narrow(defence_priority), threat_of(crossing)});
    const std::size_t number = number_of(crossing);
    values_.push_back({network.rows[number], network.rows[crossing_count + number]});
  }

  static std::int16_t narrow(int value) {
    return static_cast<std::int16_t>(std::clamp(value, -30'000, 30'000));
  }

  learn::Head<Network::width> head_;
  InARowRules rules_;
  Player player_;
  std::unique_ptr<const ShapeTables> second_;
  std::vector<Network::Sums> initiatives_;
  std::vector<std::uint16_t> base_three_;
  std::vector<Shape> shapes_;
  std::vector<std::uint16_t> rows_ = std::vector<std::uint16_t>(shape_count << 12);
  // Row 0 is that of `no_crossing`.
  std::vector<CrossingFacts> facts_{CrossingFacts{}};
  std::vector<CrossingValues> values_{CrossingValues{}};
};

}  // namespace damier::detail::in_a_row
