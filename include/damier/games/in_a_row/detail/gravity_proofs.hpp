// What can be proved without search when stones drop, on a board of one word.
//
// Pair each column's empty cells from the top. The side that waits can answer every move in the
// same pair, and so gets the upper cell of each. An odd column has one cell left over, at its foot;
// the feet are paired with each other. The mover then gets only lower cells, and feet.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <damier/games/in_a_row/detail/board.hpp>

namespace damier::detail::in_a_row {

class ColumnPairing {
 public:
  template <std::size_t Words>
  explicit ColumnPairing(const Geometry<Words>& geometry)
      : board_(geometry.board.words[0]),
        bottom_(geometry.bottom.words[0]),
        steps_(geometry.shifts),
        align_(geometry.align) {
    if (Words > 1) return;
    for (const int cell : geometry.board) {
      if (geometry.cell_of(cell).row % 2 == 1) lower_ |= std::uint64_t{1} << cell;
      columns_[static_cast<std::size_t>(cell)] = ((std::uint64_t{1} << geometry.rows) - 1)
                                                 << (cell - cell % geometry.stride);
    }
  }

  // An upper bound for a mover who cannot win at once, or `win` if none is found.
  DAMIER_DETAIL_INLINE Score best_outcome(const Board<1>& board, std::uint64_t playable) const {
    const std::uint64_t own = board.own.words[0];
    const std::uint64_t empty = board_ & ~(own | board.other.words[0]);
    // A column ends, in effect, at a winning cell that the waiting side is sure to get.
    const std::uint64_t threats = board.other_wins.words[0] & ~playable;
    std::uint64_t ends = threats & ~lower_;
    std::uint64_t lower = lower_;
    if (board.empties % 2 != 0) {
      // One cell is too many, unless a column ends at a lower cell: it is then paired from there.
      const std::uint64_t odd_ends = threats & lower_ & up_to(ends);
      if (odd_ends == 0) return has_line(own | empty) ? win : draw;
      ends |= odd_ends & (0 - odd_ends);
      lower ^= columns_[static_cast<std::size_t>(std::countr_zero(odd_ends))];
    }
    const std::uint64_t open = empty & up_to(ends);
    const std::uint64_t feet = playable & ~lower;
    const std::uint64_t reached = own | (open & lower) | feet;
    // Of the first two feet, the mover gets only one.
    const std::uint64_t later_feet = feet & (feet - 1);
    if (has_line(reached ^ (feet ^ later_feet)) ||
        (feet != 0 && has_line(reached ^ (later_feet & (0 - later_feet)))))
      return win;
    return ends != 0 || has_line(board_ & ~reached) ? loss_in(std::popcount(open)) : draw;
  }

  // The cells that the pairing gives to the side that has just moved.
  std::uint64_t cells_of_waiter(const Board<1>& board) const {
    return board.empties % 2 == 0 ? board_ & ~lower_ : lower_;
  }

  // Each column up to its lowest cell in `ends`. The spare cell on top stops the borrow.
  std::uint64_t up_to(std::uint64_t ends) const {
    const std::uint64_t stops = ends | ~board_;
    return (stops ^ (stops - bottom_)) & board_;
  }

 private:
  DAMIER_DETAIL_INLINE bool has_line(std::uint64_t stones) const {
    if (align_ == 4) {
      return 0 != in_any_direction(steps_, [stones](std::uint64_t step) {
               const std::uint64_t pairs = stones & stones >> step;
               return pairs & pairs >> step >> step;
             });
    }
    std::uint64_t starts = 0;
    for (const std::uint64_t step : steps_) {
      std::uint64_t run = stones;
      for (int length = 1; length < align_; ++length) run &= run >> step;
      starts |= run;
    }
    return starts != 0;
  }

  std::uint64_t board_;
  std::uint64_t bottom_;
  Shifts steps_;
  int align_;
  std::uint64_t lower_ = 0;
  std::array<std::uint64_t, 64> columns_{};  // The column of each cell.
};

}  // namespace damier::detail::in_a_row
