// A cell of a rectangular board.
#pragma once

#include <damier/core/detail/compiler.hpp>

namespace damier {

/// A place on a board, counted from 0 at the top left.
struct Cell {
  int row = 0;     ///< Downwards.
  int column = 0;  ///< To the right.

  friend constexpr bool operator==(Cell, Cell) = default;
};

}  // namespace damier
