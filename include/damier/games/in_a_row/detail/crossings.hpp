// A crossing is the four shapes that one side would make on one cell. This file says what each
// threatens, and what its traits are.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <damier/games/in_a_row/detail/shapes.hpp>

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

// A crossing's worth in a few steps: its threat, and what else it prepares.
using Grade = std::uint8_t;
inline constexpr Grade first_threat_grade = 7;
inline constexpr std::size_t grade_count = 19;

constexpr Grade grade_of(const Crossing& crossing) {
  int twos = 0;
  int closed_threes = 0;
  for (const Shape shape : crossing) {
    twos += shape == Shape::open_two || shape == Shape::wide_two ? 1 : 0;
    closed_threes += shape == Shape::three ? 1 : 0;
  }
  const std::array<int, threat_count> by_threat{
      closed_threes == 0 ? std::min(twos, 3) : 4 + std::min(twos + 2 * (closed_threes - 1), 2),
      first_threat_grade + (closed_threes == 0 ? std::min(twos, 2) : 3),
      11,
      12 + std::min(twos, 2),
      15,
      16,
      17,
      18};
  return static_cast<Grade>(by_threat[static_cast<std::size_t>(threat_of(crossing))]);
}

constexpr Threat threat_of(Grade grade) {
  constexpr std::array<std::uint8_t, grade_count> threats{0, 0, 0, 0, 0, 0, 0, 1, 1, 1,
                                                          1, 2, 3, 3, 3, 4, 5, 6, 7};
  return static_cast<Threat>(threats[grade]);
}

// A crossing's traits are each shape, each pair, and its threat.
inline constexpr std::size_t trait_count =
    shape_count + shape_count * (shape_count + 1) / 2 + threat_count;

template <class Visitor>
constexpr void visit_traits(const Crossing& crossing, Visitor visit) {
  for (std::size_t i = 0; i < 4; ++i) {
    visit(static_cast<std::size_t>(crossing[i]));
    for (std::size_t j = 0; j < i; ++j) {
      const auto high = static_cast<std::size_t>(std::max(crossing[i], crossing[j]));
      const auto low = static_cast<std::size_t>(std::min(crossing[i], crossing[j]));
      visit(shape_count + high * (high + 1) / 2 + low);
    }
  }
  visit(trait_count - threat_count + static_cast<std::size_t>(threat_of(crossing)));
}

// A crossing packed four bits to a shape.
using PackedCrossing = std::uint16_t;

constexpr Shape shape_in(PackedCrossing packed, std::size_t direction) {
  return static_cast<Shape>((packed >> (4 * direction)) & 15);
}
constexpr Crossing unpack(PackedCrossing packed) {
  return {shape_in(packed, 0), shape_in(packed, 1), shape_in(packed, 2), shape_in(packed, 3)};
}

}  // namespace damier::detail::in_a_row
