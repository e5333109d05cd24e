// Line shapes: what a stone on an empty cell would make along one direction. The names are those
// of five in a row; for other lengths, a "four" is one stone short, a "three" two short, and so on.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <damier/games/in_a_row/detail/board.hpp>

namespace damier::detail::in_a_row {

// An open shape can grow into an open four, which has two ways to win. A wide one can in two ways.
enum class Shape : std::uint8_t {
  dead,
  one,
  open_one,
  two,
  open_two,
  wide_two,
  three,
  open_three,
  wide_three,
  four,
  open_four,
  five
};
inline constexpr std::size_t shape_count = 12;

// The cells that bear on a shape lie this far to each side. Exact rules must also see an overline.
constexpr int reach_of(const InARowRules& rules) {
  return rules.exact || rules.renju ? rules.align : rules.align - 1;
}

// A stretch of a line, one bit a cell, with the cell in question at bit `reach_of(rules)`.
struct Stretch {
  std::uint64_t own = 0;
  std::uint64_t usable = 0;  // On the board, and not the opponent's.
};

constexpr Shape shape_of(const InARowRules& rules, Stretch stretch, Player player) {
  const bool exact = is_exact_for(rules, player);
  const int centre = reach_of(rules);
  const std::uint64_t own = stretch.own | std::uint64_t{1} << centre;
  const std::uint64_t usable = stretch.usable | own;
  int fewest_missing = INT32_MAX;
  int openings = 0;        // Neighbouring pairs of best windows that hold the same stones.
  std::uint64_t gaps = 0;  // The empty cells of the best windows.
  std::uint64_t previous_stones = 0;
  for (int start = centre - rules.align + 1; start <= centre; ++start) {
    const std::uint64_t window = ((std::uint64_t{1} << rules.align) - 1) << start;
    const bool overline = exact && (own & (window << 1 | window >> 1) & ~window) != 0;
    const std::uint64_t stones = (window & ~usable) != 0 || overline ? 0 : window & own;
    const int missing = rules.align - std::popcount(stones);
    if (stones != 0 && missing < fewest_missing) {
      fewest_missing = missing;
      openings = 0;
      gaps = 0;
    }
    if (stones != 0 && missing == fewest_missing) {
      openings += stones == previous_stones ? 1 : 0;
      gaps |= window & ~own;
    }
    previous_stones = stones;
  }
  const auto grade = [](Shape closed, int steps) {
    return static_cast<Shape>(static_cast<int>(closed) + steps);
  };
  switch (fewest_missing) {
    case 0:
      return Shape::five;
    case 1:
      // Two fours on one line are forbidden to renju's black.
      if (rules.renju && exact && std::popcount(gaps) > 1 && openings == 0) return Shape::dead;
      return std::popcount(gaps) > 1 ? Shape::open_four : Shape::four;
    case 2:
      return grade(Shape::three, std::min(openings, 2));
    case 3:
      return grade(Shape::two, std::min(openings, 2));
    case 4:
      return grade(Shape::one, std::min(openings, 1));
    case INT32_MAX:
      return Shape::dead;
    default:
      return Shape::one;
  }
}

// Reads both sides' stretches around `cell`, the side to move first, one cell at a time.
template <std::size_t Words>
std::array<Stretch, 2> stretches_at(const Geometry<Words>& geometry, const Board<Words>& board,
                                    int cell, int step) {
  const int reach = reach_of(geometry);
  std::array<Stretch, 2> sides{};
  for (const int way : {-1, 1}) {
    for (int away = way; away * way <= reach && geometry.board.has(cell + away * step);
         away += way) {
      const std::uint64_t bit = std::uint64_t{1} << (reach + away);
      const bool own = board.own.has(cell + away * step);
      const bool other = board.other.has(cell + away * step);
      sides[0] = {sides[0].own | (own ? bit : 0), sides[0].usable | (other ? 0 : bit)};
      sides[1] = {sides[1].own | (other ? bit : 0), sides[1].usable | (own ? 0 : bit)};
    }
  }
  return sides;
}

// The plain evaluation gives each side these points for each shape that it could make.
constexpr int points_of(Shape shape) {
  constexpr std::array<int, shape_count> points{0, 1, 1, 2, 3, 4, 7, 12, 14, 22, 60, 90};
  return points[static_cast<std::size_t>(shape)];
}

// 1000 is kept for a finished line.
constexpr Score score_of_points(int points) { return std::clamp(points / 2, -999, 999); }

// The points of the side to move and of its opponent on one empty cell.
template <std::size_t Words>
std::array<int, 2> points_at(const Geometry<Words>& geometry, const Board<Words>& board, int cell) {
  std::array<int, 2> points{};
  for (const int step : geometry.steps) {
    const auto sides = stretches_at(geometry, board, cell, step);
    points[0] += points_of(shape_of(geometry, sides[0], board.mover));
    points[1] += points_of(shape_of(geometry, sides[1], opponent(board.mover)));
  }
  return points;
}

template <std::size_t Words>
Score evaluate_from_scratch(const Geometry<Words>& geometry, const Board<Words>& board) {
  // Out of every stone's reach, the two sides' points cancel.
  const Bitboard<Words> stones = board.own | board.other;
  Bitboard<Words> reached = stones;
  for (int away = 0; away < reach_of(geometry); ++away) reached = geometry.widen(reached);
  int lead = 0;
  for (const int cell : reached - stones) {
    const auto points = points_at(geometry, board, cell);
    lead += points[0] - points[1];
  }
  return score_of_points(lead);
}

}  // namespace damier::detail::in_a_row
