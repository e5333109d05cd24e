// What can be proved without search when stones drop.
#pragma once

#include <damier/games/in_a_row/board.hpp>

namespace damier::detail::in_a_row {

template <std::size_t Words>
class ColumnParity {
 public:
  using Cells = Bitboard<Words>;

  explicit ColumnParity(const Geometry<Words>& geometry) {
    for (const int cell : geometry.board) {
      if (geometry.cell_of(cell).row % 2 == 1) lower_of_pairs_.set(cell);
    }
  }

  // Whether the side to move cannot win, and whether it must lose: `win`, `draw` or `loss` at best.
  DAMIER_DETAIL_INLINE Score best_outcome(const Geometry<Words>& geometry,
                                          const Board<Words>& board, const Cells& playable) const {
    const Cells empty = geometry.board - board.own - board.other;
    // If every column has an even number of empty cells, the opponent can always answer on top,
    // and so take the upper cell of each pair.
    if ((playable - lower_of_pairs_).empty()) {
      if (has_line(geometry, board.own | (empty & lower_of_pairs_))) return win;
      return has_line(geometry, board.other | (empty - lower_of_pairs_)) ? loss : draw;
    }
    return has_line(geometry, board.own | empty) ? win : draw;
  }

  DAMIER_DETAIL_INLINE static bool has_line(const Geometry<Words>& geometry, const Cells& stones) {
    Cells starts;
    for (const int step : geometry.steps) {
      Cells run = stones & stones >> step;
      if (Words == 1 && geometry.align == 4) {
        run = run & run >> step >> step;
      } else {
        for (int length = 2; length < geometry.align; ++length) run = run & run >> step;
      }
      starts = starts | run;
    }
    return !starts.empty();
  }

  const Cells& lower_of_pairs() const { return lower_of_pairs_; }

 private:
  Cells lower_of_pairs_;  // Counting pairs from the top of each column.
};

}  // namespace damier::detail::in_a_row
