// Connect Four's shipped opening book, with which the first player always wins. Only this header
// includes it.
#pragma once

#include <damier/core/detail/packing.hpp>
#include <damier/games/in_a_row/detail/shipped_book.hpp>
#include <damier/games/in_a_row/geometry.hpp>
#include <string>

namespace damier {

/// The contents of the book's file, for `Book`. Empty for any rules but Connect Four's.
inline std::string in_a_row_book(InARowRules rules) {
  rules.rows_up = false;
  if (rules != InARowRules{.rows = 6, .columns = 7, .align = 4, .gravity = true}) return "";
  return detail::from_base64(detail::in_a_row::shipped_book);
}

}  // namespace damier
