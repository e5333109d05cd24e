// N-in-a-row's moves and positions as text.
#pragma once

#include <damier/core/detail/grid_text.hpp>
#include <damier/core/grid.hpp>
#include <damier/core/notation.hpp>
#include <damier/games/in_a_row/rules.hpp>
#include <functional>
#include <string>

namespace damier {
namespace detail::in_a_row {

inline std::string draw_board(const InARowRules& rules,
                              const std::function<std::string(Cell)>& draw_cell) {
  const Labels lettered = rules.rows_up ? Labels::from_bottom : Labels::from_top;
  return draw_grid(rules.rows, rules.columns, rules.gravity ? Labels::columns : lettered,
                   draw_cell);
}

}  // namespace detail::in_a_row

inline std::string InARow::format_move(Move move) const {
  return rules().gravity ? std::to_string(cell_of(move).column + 1) : format_cell(cell_of(move));
}

inline std::string InARow::format_position(const Position& position) const {
  return detail::in_a_row::draw_board(rules(), [&](Cell cell) {
    return std::string{' ', detail::to_upper(piece_at(position, cell)), ' '};
  });
}

inline InARow::Move InARow::parse_move(const Position& position, std::string_view text) const {
  if (outcome(position)) throw IllegalMove(text, Refusal::game_over);
  if (!rules().gravity) {
    const Cell cell = as_named(detail::parse_cell(text, rules().rows, rules().columns));
    if (stone_at(position, cell)) throw IllegalMove(text, Refusal::taken);
    if (const auto foul = foul_at(position, cell); foul && position.mover == Player::first)
      throw IllegalMove(text, *foul);
    return move_at(cell);
  }
  const bool lettered = text.size() == 1 && detail::is_letter(text[0]);
  const auto column =
      lettered ? detail::to_lower(text[0]) - 'a' + 1 : detail::parse_integer<long long>(text);
  if (!column) throw IllegalMove(text, Refusal::unreadable);
  if (*column < 1 || *column > rules().columns) throw IllegalMove(text, Refusal::off_board);
  for (const Move move : legal_moves(position)) {
    if (cell_of(move).column + 1 == *column) return move;
  }
  throw IllegalMove(text, Refusal::column_full);
}

inline std::vector<InARow::Move> InARow::parse_moves(const Position& position,
                                                     std::string_view text) const {
  if (!rules().gravity) return detail::parse_each(*this, position, detail::split_cells(text));
  std::vector<std::string_view> words;
  for (const std::string_view word : detail::split_words(text, ",;")) {
    // On a wide board, a word is one column if it can be.
    const bool one_column = rules().columns > 9 && word.size() == 2 &&
                            detail::parse_integer(word).value_or(0) <= rules().columns;
    const bool run_together = std::ranges::all_of(word, detail::is_letter) ||
                              (!one_column && std::ranges::all_of(word, detail::is_digit));
    const std::size_t length = run_together ? 1 : word.size();
    for (std::size_t at = 0; at < word.size(); at += length)
      words.push_back(word.substr(at, length));
  }
  return detail::parse_each(*this, position, words);
}

inline std::vector<InARow::Move> InARow::parse_opening(std::string_view text) const {
  if (rules().gravity || std::ranges::any_of(text, detail::is_letter))
    return parse_moves(start(), text);
  const auto numbers = detail::split_words(text, ",;");
  if (numbers.size() % 2 != 0)
    throw InputError("offsets come in pairs, but there are " + std::to_string(numbers.size()));
  std::vector<std::string> cells;
  for (std::size_t at = 0; at < numbers.size(); at += 2) {
    const auto right = detail::parse_integer<short>(numbers[at]);
    const auto down = detail::parse_integer<short>(numbers[at + 1]);
    const std::string pair = std::string(numbers[at]).append(",").append(numbers[at + 1]);
    if (!right || !down) throw IllegalMove(pair, Refusal::unreadable);
    const Cell cell{rules().rows / 2 + *down, rules().columns / 2 + *right};
    if (!geometry().contains(cell)) throw IllegalMove(pair, Refusal::off_board);
    cells.push_back(format_cell(cell));
  }
  return detail::parse_each(*this, start(), {cells.begin(), cells.end()});
}

}  // namespace damier
