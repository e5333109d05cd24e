// A board that is declared as in C, `int P[5][5]`, to and from the vectors of the classic
// functions.
#pragma once

#include <algorithm>
#include <damier/classic/detail/own_evaluation.hpp>
#include <type_traits>

namespace damier::detail::in_a_row {

template <class P>
using RowOf = std::remove_pointer_t<std::decay_t<P>>;

// The array itself, or the pointer to its rows that a function's parameter is.
template <class P>
concept IntArray = std::rank_v<RowOf<P>> == 1 &&
                   std::same_as<std::remove_cv_t<std::remove_extent_t<RowOf<P>>>, int>;

template <class P>
concept AnyBoard = IntArray<P> || std::same_as<std::remove_cvref_t<P>, Grid>;

// The board may fill only a corner of its array.
template <IntArray P>
constexpr int room_in() {
  const std::size_t rows = std::extent_v<std::remove_reference_t<P>>;
  return static_cast<int>(std::min(std::extent_v<RowOf<P>>, rows == 0 ? SIZE_MAX : rows));
}

template <AnyBoard P>
Grid grid_of([[maybe_unused]] int size, P&& board) {
  if constexpr (IntArray<P>) {
    require_range("N", size, 1, room_in<P>());
    Grid grid(static_cast<std::size_t>(size));
    for (int row = 0; std::vector<int> & values : grid) {
      values.assign(board[row], board[row] + size);
      ++row;
    }
    return grid;
  } else {
    return board;
  }
}

template <IntArray P>
void copy_into(P&& board, const Grid& grid) {
  require_range("N", std::ssize(grid), 1, room_in<P>());
  for (int row = 0; const std::vector<int>& values : grid) std::ranges::copy(values, board[row++]);
}

// Calls a student's function with the kind of board that it takes.
template <class P, class Eval>
int evaluate_as(Eval& eval, Grid& grid, int align) {
  const auto size = static_cast<int>(grid.size());
  if constexpr (IntArray<P> && !std::is_invocable_v<Eval&, int, Grid&, int>) {
    constexpr std::size_t side = std::extent_v<RowOf<P>>;
    int board[side][side]{};  // NOLINT(modernize-avoid-c-arrays): it is what the function takes.
    copy_into(board, grid);
    return eval(size, board, align);
  } else {
    return eval(size, grid, align);
  }
}

}  // namespace damier::detail::in_a_row
