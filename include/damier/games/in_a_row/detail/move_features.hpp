// What orders the moves of N-in-a-row: a cell's two crossings, the strongest threats on the board,
// the threats that lie in line with it, and its neighbourhood.
//
// A `side` is 0 for the side to move, and 1 for its opponent.
#pragma once

#include <algorithm>
#include <damier/games/in_a_row/detail/features.hpp>
#include <damier/games/in_a_row/detail/neighbourhood.hpp>

namespace damier::detail::in_a_row::move_feature {

inline constexpr int threat_reach = 3;  // A threat that is further off is ignored.

inline constexpr std::size_t first_crossing = 2 * trait_count;
inline constexpr std::size_t first_setting = first_crossing + 2 * crossing_count * grade_count;
inline constexpr std::size_t first_threat =
    first_setting + 2 * threat_count * threat_count * grade_count;
inline constexpr std::size_t first_neighbours =
    first_threat + 2 * shape_count * threat_reach * grade_count;
inline constexpr std::size_t count = first_neighbours + 4 * std::size_t{256};

constexpr std::size_t trait(std::size_t side, std::size_t number) {
  return side * trait_count + number;
}

// One side's crossing, with the grade of the other's.
constexpr std::size_t crossing(std::size_t side, std::size_t number, Grade other) {
  return first_crossing + (side * crossing_count + number) * grade_count + other;
}

// The grade of one side's crossing, under each side's strongest threat.
constexpr std::size_t setting(std::size_t side, Threat mover, Threat waiter, Grade grade) {
  return first_setting +
         (2 * (initiative_of(mover, waiter) - first_initiative) + side) * grade_count + grade;
}

// One side has a threat of this grade so far away, along a line on which the move has this shape.
constexpr std::size_t threat(std::size_t side, Shape shape, int distance, Grade grade) {
  return first_threat +
         ((side * grade_count + grade) * threat_reach + static_cast<std::size_t>(distance - 1)) *
             shape_count +
         static_cast<std::size_t>(shape);
}

// One byte of a neighbourhood. Its mirror images and rotations are the same feature.
constexpr std::size_t neighbours(std::size_t byte, std::size_t cells, Player mover) {
  if (byte == neighbourhood_bytes - 1) return first_neighbours + 256 * (byte / 2) + cells;
  if (mover == Player::second) cells = (cells >> 1 & 0x55) | (cells & 0x55) << 1;
  const std::size_t reversed =
      cells >> 6 | (cells >> 2 & 12) | (cells & 12) << 2 | (cells & 3) << 6;
  std::size_t least = std::min(cells, reversed);
  for (int turn = 2; byte >= 4 && turn < 8; turn += 2)
    least = std::min({least, cells * 257 >> turn & 255, reversed * 257 >> turn & 255});
  return first_neighbours + 256 * (byte / 2) + least;
}

}  // namespace damier::detail::in_a_row::move_feature
