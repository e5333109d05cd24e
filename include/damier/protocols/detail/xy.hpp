// Cells as the Gomocup protocol writes them.
#pragma once

#include <damier/games/in_a_row/geometry.hpp>
#include <string>
#include <string_view>

namespace damier::detail::in_a_row {

inline std::string format_xy(Cell cell) {
  return std::to_string(cell.column) + "," + std::to_string(cell.row);
}

// `x,y` from 0, and `extra` more numbers.
inline Cell read_xy(std::string_view text, const InARowRules& rules, std::size_t extra = 0) {
  const auto words = split_words(text, ",");
  const auto x = words.size() == 2 + extra ? parse_integer(words[0]) : std::nullopt;
  const auto y = words.size() == 2 + extra ? parse_integer(words[1]) : std::nullopt;
  if (!x || !y) throw IllegalMove(text, Refusal::unreadable);
  if (*x < 0 || *x >= rules.columns || *y < 0 || *y >= rules.rows)
    throw IllegalMove(text, Refusal::off_board);
  return {*y, *x};
}

}  // namespace damier::detail::in_a_row
