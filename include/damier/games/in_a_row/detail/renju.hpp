// Renju: the cells that are forbidden to black.
#pragma once

#include <damier/core/errors.hpp>
#include <damier/games/in_a_row/detail/board.hpp>
#include <optional>

namespace damier::detail::in_a_row {

// Why black may not play on an empty cell, if it may not.
template <std::size_t Words>
std::optional<Refusal> foul_at(const Geometry<Words>& geometry, Bitboard<Words> black,
                               Bitboard<Words> empty, int cell) {
  black.set(cell);
  empty.reset(cell);
  // The one stone that a four or a three lacks lies at an end of the run through the new one.
  const auto end_of = [&](int way) { return cell + (run_from(black, cell, way) + 1) * way; };
  const auto run_along = [&](int step) { return (end_of(step) - end_of(-step)) / step - 1; };
  const auto run_with_end = [&](int step, int way) {
    return empty.has(end_of(way)) ? run_along(step) + 1 + run_from(black, end_of(way), way) : 0;
  };
  const auto completes = [&](int end, int way) { return empty.has(end) && !black.has(end + way); };
  const auto makes_straight_four = [&](int step, int way) {
    const int end = end_of(way);
    return run_with_end(step, way) == 4 && completes(end_of(-way), -way) &&
           completes(end + (run_from(black, end, way) + 1) * way, way);
  };

  bool overline = false;
  int fours = 0;
  int seeming_threes = 0;
  for (const int step : geometry.steps) {
    const int run = run_along(step);
    if (run == 5) return std::nullopt;
    overline = overline || run > 5;
    const int gaps = static_cast<int>(run_with_end(step, step) == 5) +
                     static_cast<int>(run_with_end(step, -step) == 5);
    fours += run == 4 ? std::min(gaps, 1) : gaps;  // A straight four counts once.
    seeming_threes += makes_straight_four(step, step) || makes_straight_four(step, -step) ? 1 : 0;
  }
  if (overline) return Refusal::overline;
  if (fours > 1) return Refusal::double_four;
  if (seeming_threes < 2) return std::nullopt;

  // A three is real only if black may then make the straight four, and that is not a five.
  const auto is_real = [&](int step, int way) {
    return makes_straight_four(step, way) &&
           winning_step(geometry, black, end_of(way), Player::first) == 0 &&
           !foul_at(geometry, black, empty, end_of(way));
  };
  const auto threes = std::ranges::count_if(
      geometry.steps, [&](int step) { return is_real(step, step) || is_real(step, -step); });
  return threes > 1 ? std::optional(Refusal::double_three) : std::nullopt;
}

// The cells with two black stones in reach along two lines, or four along one. No other is
// forbidden.
template <std::size_t Words>
Bitboard<Words> crowded_cells(const Geometry<Words>& geometry, const Bitboard<Words>& black,
                              const Bitboard<Words>& empty) {
  using Cells = Bitboard<Words>;
  const Cells open = black | empty;
  Cells on_one_line;
  Cells crowded;
  for (const int step : geometry.steps) {
    std::array<Cells, 4> at_least{};  // One stone in reach, two, and so on.
    const auto count = [&](const Cells& cells) {
      for (std::size_t more = 3; more > 0; --more)
        at_least[more] = at_least[more] | (at_least[more - 1] & cells);
      at_least[0] = at_least[0] | cells;
    };
    Cells above = black;
    Cells below = black;
    for (int away = 1; away <= 4; ++away) {
      count(above = (above << step) & open);
      count(below = (below >> step) & open);
    }
    crowded = crowded | at_least[3] | (at_least[1] & on_one_line);
    on_one_line = on_one_line | at_least[1];
  }
  return crowded;
}

// Those of the empty `cells` on which black, to move, may play.
template <std::size_t Words>
Bitboard<Words> without_fouls(const Geometry<Words>& geometry, const Board<Words>& board,
                              Bitboard<Words> cells) {
  const Bitboard<Words> empty = geometry.board - board.own - board.other;
  const Bitboard<Words> suspects =
      cells.count() > 2 ? cells & crowded_cells(geometry, board.own, empty) : cells;
  for (const int cell : suspects) {
    if (foul_at(geometry, board.own, empty, cell)) cells.reset(cell);
  }
  return cells;
}

// Boards of one word are never renju's, and so do not pay for the test.
template <std::size_t Words>
DAMIER_DETAIL_INLINE bool is_restricted(const Geometry<Words>& geometry,
                                        const Board<Words>& board) {
  return Words > 1 && geometry.renju && board.mover == Player::first;
}

// Those of the empty `cells` that the rules allow the side to move.
template <std::size_t Words>
DAMIER_DETAIL_INLINE Bitboard<Words> allowed(const Geometry<Words>& geometry,
                                             const Board<Words>& board,
                                             const Bitboard<Words>& cells) {
  if constexpr (Words > 1) {
    if (is_restricted(geometry, board)) [[unlikely]]
      return without_fouls(geometry, board, cells);
  }
  return cells;
}

// With only forbidden cells left to black, the board counts as full.
template <std::size_t Words>
void draw_if_stuck(const Geometry<Words>& geometry, Board<Words>& board) {
  const Bitboard<Words> empty = geometry.board - board.own - board.other;
  if (std::all_of(empty.begin(), empty.end(),
                  [&](int cell) { return foul_at(geometry, board.own, empty, cell).has_value(); }))
    board.empties = 0;
}

}  // namespace damier::detail::in_a_row
