// What N-in-a-row's network knows of a position: each empty cell's crossing for the side to move
// and for its opponent, and the two grades together; each pair of one side's threats that lie in
// line; and each side's strongest threat. So it serves a board of any size.
#pragma once

#include <damier/core/move_list.hpp>
#include <damier/games/in_a_row/detail/crossings.hpp>

namespace damier::detail::in_a_row {

// The order of a crossing's shapes does not matter.
inline constexpr std::size_t crossing_count = 1365;
inline constexpr auto sorted_crossings = [] {
  std::array<Crossing, crossing_count> crossings{};
  for (std::size_t index = 1; index < crossing_count; ++index) {
    Crossing next = crossings[index - 1];
    std::size_t place = 0;
    for (; place < 3 && next[place] == next[place + 1]; ++place) next[place] = Shape::dead;
    next[place] = static_cast<Shape>(static_cast<int>(next[place]) + 1);
    crossings[index] = next;
  }
  return crossings;
}();

// Its place in `sorted_crossings`, which is also its feature for the side to move.
constexpr std::size_t number_of(Crossing crossing) {
  std::ranges::sort(crossing);
  const auto shape = [&](std::size_t place) { return static_cast<std::size_t>(crossing[place]); };
  return shape(0) + shape(1) * (shape(1) + 1) / 2 + shape(2) * (shape(2) + 1) * (shape(2) + 2) / 6 +
         shape(3) * (shape(3) + 1) * (shape(3) + 2) * (shape(3) + 3) / 24;
}

inline constexpr int pair_reach = 4;  // Threats that are further apart are no pair.
inline constexpr std::size_t threat_grades = grade_count - first_threat_grade;

inline constexpr std::size_t first_initiative = 2 * crossing_count;
inline constexpr std::size_t first_contest = first_initiative + threat_count * threat_count;
inline constexpr std::size_t first_pair = first_contest + grade_count * grade_count;
inline constexpr std::size_t feature_count = first_pair + 16 * threat_grades * threat_grades;

// The worth of having the move goes by each side's strongest threat.
constexpr std::size_t initiative_of(Threat mover, Threat waiter) {
  return first_initiative + threat_count * static_cast<std::size_t>(mover) +
         static_cast<std::size_t>(waiter);
}

// One cell's grades.
constexpr std::size_t contest_of(Grade mover, Grade waiter) {
  return first_contest + grade_count * mover + waiter;
}

// Two threats of the side to move (0) or of its opponent (1), with the lesser of their shapes along
// the line that they share.
constexpr std::size_t pair_of(std::size_t side, Grade one, Grade other, Shape shape, int distance) {
  const std::size_t link = 8 * side + (distance > 2 ? 4 : 0) + static_cast<std::size_t>(shape) / 3;
  return first_pair +
         (link * threat_grades + std::max(one, other) - first_threat_grade) * threat_grades +
         std::min(one, other) - first_threat_grade;
}

// A rare crossing learns from those that share its traits. One of an empty board is worth nothing,
// or the board's size would count; and so is a cell that only one side has a use for.
inline MoveList<std::size_t, 12> parts_of(std::size_t feature) {
  MoveList<std::size_t, 12> parts;
  const Crossing& crossing = sorted_crossings[feature % crossing_count];
  if (feature < first_initiative && crossing.back() <= Shape::open_one) return parts;
  if (const std::size_t grades = feature - first_contest;
      feature >= first_contest && feature < first_pair &&
      (grades < grade_count || grades % grade_count == 0))
    return parts;
  parts.push_back(feature);
  if (feature >= first_initiative) return parts;
  visit_traits(crossing, [&](std::size_t trait) {
    parts.push_back(feature_count + feature / crossing_count * trait_count + trait);
  });
  return parts;
}

}  // namespace damier::detail::in_a_row
