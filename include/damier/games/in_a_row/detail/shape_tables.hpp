// Shapes, and all that is known of each crossing, tabulated for the search.
#pragma once

#include <algorithm>
#include <cstdint>
#include <damier/games/in_a_row/detail/weights.hpp>
#include <vector>

namespace damier::detail::in_a_row {

// A crossing's place in `sorted_crossings`, and its grade.
class Rating {
 public:
  // That of a cell with a stone, which is worth nothing.
  constexpr Rating() : Rating(crossing_count, 0) {}
  constexpr Rating(std::size_t number, Grade grade)
      : bits_(static_cast<std::uint16_t>(number << 5 | grade)) {}

  std::size_t number() const { return bits_ >> 5U; }
  Grade grade() const { return bits_ & 31U; }
  bool is_threat() const { return grade() >= first_threat_grade; }

 private:
  std::uint16_t bits_;
};

class ShapeTables {
 public:
  // What a feature adds to the network's sums when its owner is to move, and when it is not.
  using Values = std::array<Network::Sums, 2>;
  // A 1 for the crossing's threat. In the place of `Threat::none` are its points in the plain
  // evaluation.
  using Counts = learn::Row<threat_count>;

  ShapeTables(const InARowRules& rules, Network network)
      : rules_(rules), network_(std::move(network)) {
    if (is_tabulated()) tabulate_shapes();
    rate_crossings(Player::first);
    if (rules.renju) rate_crossings(Player::second);
    for (std::size_t number = 0; number < crossing_count; ++number) add_crossing(number);
    for (Grade own = 0; own < grade_count; ++own) {
      for (Grade other = 0; other < grade_count; ++other)
        contests_.push_back({row(contest_of(own, other)), row(contest_of(other, own))});
    }
    tabulate_order();
  }

  bool is_tabulated() const { return reach_of(rules_) <= longest_tabulated_reach; }

  // Both players' shapes on an empty cell, the first's in the low four bits. Each has a stretch of
  // the cells that it may use.
  unsigned shapes(std::uint64_t first, std::uint64_t second) const {
    return static_cast<unsigned>(shape_of(rules_, {first & ~second, first}, Player::first)) |
           static_cast<unsigned>(shape_of(rules_, {second & ~first, second}, Player::second)) << 4;
  }
  DAMIER_DETAIL_INLINE unsigned tabulated_shapes(std::uint64_t first, std::uint64_t second) const {
    return shapes_[base_four_[first] + 2 * std::size_t{base_four_[second]}];
  }

  // By `PackedCrossing`.
  const Rating* ratings(Player player) const {
    return player == Player::first ? ratings_.data() : &ratings_[ratings_.size() - packed_count];
  }
  const Counts& counts(Rating rating) const { return counts_[rating.number()]; }
  const Values& values(Rating rating) const { return values_[rating.number()]; }
  const Values& contest(Rating own, Rating other) const {
    return contests_[grade_count * own.grade() + other.grade()];
  }
  const Network::Sums& row(std::size_t feature) const { return network_.rows[feature]; }
  const learn::Head<Network::width>& head() const { return network_.heads[0]; }

  // By feature; but a crossing's includes those of its traits.
  const std::int16_t* move_weights() const { return move_weights_.data(); }

  DAMIER_DETAIL_INLINE int priority(Neighbourhood around, Player mover) const {
    int sum = 0;
    DAMIER_DETAIL_UNROLL
    for (std::size_t byte = 0; byte < neighbourhood_bytes; ++byte)
      sum +=
          neighbours_[static_cast<std::size_t>(mover)][256 * byte + (around >> (8 * byte) & 255)];
    return sum;
  }

 private:
  static constexpr int longest_tabulated_reach = 5;
  static constexpr std::size_t packed_count = shape_count << 12;

  // The two stretches are numbered together in base 4, without their centre. The shape of each
  // alone is worked out first, since that is the slow part.
  void tabulate_shapes() {
    const int reach = reach_of(rules_);
    base_four_ = {0};
    std::uint32_t value = 1;
    for (int place = 0; place <= 2 * reach; ++place) {
      for (std::size_t lower = 0; lower < std::size_t{1} << place; ++lower)
        base_four_.push_back(base_four_[lower] + (place == reach ? 0 : value));
      if (place != reach) value *= 4;
    }
    shapes_.resize(value);
    const std::uint64_t all = (base_four_.size() - 1) ^ std::uint64_t{1} << reach;
    for_each_subset(all, [&](std::uint64_t usable) {
      for_each_subset(usable, [&](std::uint64_t own) {
        const auto first = static_cast<unsigned>(shape_of(rules_, {own, usable}, Player::first));
        const auto second =
            rules_.renju ? static_cast<unsigned>(shape_of(rules_, {own, usable}, Player::second))
                         : first;
        for_each_subset(all ^ usable, [&](std::uint64_t other) {
          const std::size_t mine = base_four_[usable];
          const std::size_t theirs = base_four_[usable ^ own ^ other];
          shapes_[mine + 2 * theirs] |= static_cast<std::uint8_t>(first);
          shapes_[theirs + 2 * mine] |= static_cast<std::uint8_t>(second << 4);
        });
      });
    });
  }

  static void for_each_subset(std::uint64_t set, auto visit) {
    for (std::uint64_t subset = set; subset != 0; subset = (subset - 1) & set) visit(subset);
    visit(0);
  }

  // A crossing that looks forbidden counts as a dead one. Whether it is, renju.hpp decides.
  void rate_crossings(Player player) {
    for (std::size_t packed = 0; packed < packed_count; ++packed) {
      Crossing crossing = unpack(static_cast<PackedCrossing>(packed));
      if (std::ranges::max(crossing) > Shape::five ||
          (rules_.renju && player == Player::first && looks_forbidden(crossing)))
        crossing = {};
      const std::size_t number = number_of(crossing);
      ratings_.emplace_back(number, grades_[number]);
    }
  }

  static bool looks_forbidden(const Crossing& crossing) {
    const auto count = [&](Shape least, Shape most) {
      return std::ranges::count_if(crossing,
                                   [&](Shape shape) { return shape >= least && shape <= most; });
    };
    return count(Shape::five, Shape::five) == 0 &&
           (count(Shape::four, Shape::open_four) > 1 ||
            count(Shape::open_three, Shape::wide_three) > 1);
  }

  void add_crossing(std::size_t number) {
    const Crossing& crossing = sorted_crossings[number];
    int points = 0;
    for (const Shape shape : crossing) points += points_of(shape);
    counts_[number].of[static_cast<std::size_t>(threat_of(crossing))] = 1;
    counts_[number].of[0] = narrow(points);
    values_[number] = {row(number), row(crossing_count + number)};
  }

  void tabulate_order() {
    for (const int weight : network_.move_weights) move_weights_.push_back(narrow(weight));
    for (std::size_t side = 0; side < 2; ++side) {
      for (std::size_t number = 0; number < crossing_count; ++number) fold_traits(side, number);
      for (std::size_t index = 0; index < 256 * neighbourhood_bytes; ++index) {
        neighbours_[side][index] = move_weights_[move_feature::neighbours(
            index / 256, index % 256, static_cast<Player>(side))];
      }
    }
  }

  void fold_traits(std::size_t side, std::size_t number) {
    int sum = 0;
    visit_traits(sorted_crossings[number], [&](std::size_t trait) {
      sum += network_.move_weights[move_feature::trait(side, trait)];
    });
    for (Grade other = 0; other < grade_count; ++other) {
      std::int16_t& weight = move_weights_[move_feature::crossing(side, number, other)];
      weight = narrow(weight + sum);
    }
  }

  static std::int16_t narrow(int value) {
    return static_cast<std::int16_t>(std::clamp(value, -30'000, 30'000));
  }

  InARowRules rules_;
  Network network_;
  std::array<Grade, crossing_count> grades_ = [] {
    std::array<Grade, crossing_count> all{};
    std::ranges::transform(sorted_crossings, all.begin(), grade_of);
    return all;
  }();
  std::vector<std::uint32_t> base_four_;
  std::vector<std::uint8_t> shapes_;
  std::vector<Rating> ratings_;  // The second player has its own only in renju.
  std::vector<Counts> counts_ = std::vector<Counts>(crossing_count + 1);
  std::vector<Values> values_ = std::vector<Values>(crossing_count + 1);
  std::vector<Values> contests_;
  std::vector<std::int16_t> move_weights_;
  std::array<std::array<std::int16_t, 256 * neighbourhood_bytes>, 2> neighbours_{};
};

}  // namespace damier::detail::in_a_row
