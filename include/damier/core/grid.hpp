// Cells of a rectangular board as text: `h8`, `aa12` or `8 8`.
#pragma once

#include <damier/core/cell.hpp>
#include <damier/core/detail/text.hpp>
#include <damier/core/errors.hpp>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace damier::detail {

// a to z, then aa, ab and so on.
inline std::string column_name(int column) {
  std::string name;
  for (; column >= 0; column = column / 26 - 1)
    name.insert(name.begin(), static_cast<char>('a' + column % 26));
  return name;
}

inline std::string format_cell(Cell cell) {
  return column_name(cell.column) + std::to_string(cell.row + 1);
}

// Letters and a row, or a row and a column from 1. Throws `IllegalMove` unless it is on the board.
inline Cell parse_cell(std::string_view text, int rows, int columns) {
  auto words = split_words(text, ",;()");
  std::size_t letters = 0;
  while (!words.empty() && letters < words[0].size() && is_letter(words[0][letters])) ++letters;
  if (words.size() == 1 && letters > 0)
    words = {words[0].substr(0, letters), words[0].substr(letters)};
  if (words.size() != 2 || letters > 3 || (letters > 0 && letters < words[0].size()))
    throw IllegalMove(text, Refusal::unreadable);
  const auto row = parse_integer<long long>(words[letters > 0 ? 1 : 0]);
  auto column = letters > 0 ? 0 : parse_integer<long long>(words[1]);
  if (!row || !column) throw IllegalMove(text, Refusal::unreadable);
  for (const char letter : words[0].substr(0, letters))
    column = 26 * *column + to_lower(letter) - 'a' + 1;
  if (*row < 1 || *row > rows || *column < 1 || *column > columns)
    throw IllegalMove(text, Refusal::off_board);
  return {static_cast<int>(*row) - 1, static_cast<int>(*column) - 1};
}

// Splits `h8 i9` or `h8i9` into its cells.
inline std::vector<std::string_view> split_cells(std::string_view text) {
  std::vector<std::string_view> cells;
  for (std::string_view word : split_words(text, ",;")) {
    for (std::size_t end = 1; end < word.size(); ++end) {
      if (!is_letter(word.front()) || !is_digit(word[end - 1]) || !is_letter(word[end])) continue;
      cells.push_back(word.substr(0, end));
      word.remove_prefix(std::exchange(end, 0));
    }
    cells.push_back(word);
  }
  return cells;
}

inline std::string pad_left(std::string_view text, std::size_t width) {
  return std::string(width > text.size() ? width - text.size() : 0, ' ').append(text);
}

}  // namespace damier::detail
