// A game's grid as text, with labels that agree with its moves.
#pragma once

#include <algorithm>
#include <damier/core/detail/defaults.hpp>
#include <damier/core/grid.hpp>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace damier::detail {

constexpr std::optional<Player> owner_of(char piece) {
  if (!is_letter(piece)) return std::nullopt;
  return piece == to_upper(piece) ? Player::first : Player::second;
}

// With seats, a seat's number stands in a `Player`.
template <class G>
constexpr std::optional<Player> owner_of(const G& game, char piece) {
  if (!hooks_of(game).seats) return owner_of(piece);
  if (piece < '1' || piece > '0' + max_seats) return std::nullopt;
  return static_cast<Player>(piece - '1');
}

// One string for each row.
template <HasGrid G>
std::vector<std::string> pieces_of(const G& game, const PositionOf<G>& position) {
  std::vector<std::string> pieces;
  for (int row = 0; row < static_cast<int>(game.rows()); ++row) {
    pieces.emplace_back();
    for (int column = 0; column < static_cast<int>(game.columns()); ++column)
      pieces.back() += game.piece_at(position, Cell{row, column});
  }
  return pieces;
}

template <HasGrid G>
std::vector<Cell> changed_cells(const G& game, const PositionOf<G>& before,
                                const PositionOf<G>& after) {
  std::vector<Cell> cells;
  for (int row = 0; row < static_cast<int>(game.rows()); ++row) {
    for (int column = 0; column < static_cast<int>(game.columns()); ++column) {
      if (game.piece_at(before, Cell{row, column}) != game.piece_at(after, Cell{row, column}))
        cells.push_back({row, column});
    }
  }
  return cells;
}

// Where a move puts its piece: the cell that it fills, or else the one that it takes.
template <HasGrid G>
std::optional<Cell> arrival_of(const G& game, const PositionOf<G>& before,
                               const PositionOf<G>& after) {
  std::optional<Cell> taken;
  for (const Cell cell : changed_cells(game, before, after)) {
    if (!owner_of(game, game.piece_at(after, cell))) continue;
    if (!owner_of(game, game.piece_at(before, cell))) return cell;
    taken = cell;
  }
  return taken;
}

// How a notation names cells: `a1` top left or bottom left, by a column's number, not at all, or by
// two numbers.
enum class Labels : std::uint8_t { from_top, from_bottom, columns, none, numbers };

// The hook does not say, so the first moves are compared with the cells that they change.
template <HasGrid G>
Labels labels_of(const G& game) {
  std::array<int, 3> agreements{};
  int tried = 0;
  Random random;
  for (PositionOf<G> position = game.start(); tried < 12 && !game.outcome(position); ++tried) {
    // A roll names no cell.
    for (int rolls = 0; rolls < 100 && !game.outcome(position) && detail::is_chance(game, position);
         ++rolls)
      position = game.apply(position, roll_dice(game, position, random));
    if (game.outcome(position)) break;
    const MoveOf<G> move = random.pick(to_vector<G>(game.legal_moves(position)));
    const std::string text = lower_case(game.format_move(move));
    const PositionOf<G> before = std::exchange(position, game.apply(position, move));
    std::array<bool, 3> named{};
    const auto rows = static_cast<int>(game.rows());
    for (const auto [row, column] : changed_cells(game, before, position)) {
      named[0] |= text.find(format_cell({row, column})) != std::string::npos;
      named[1] |= text.find(format_cell({rows - 1 - row, column})) != std::string::npos;
      named[2] |= text == std::to_string(column + 1);
    }
    for (std::size_t kind = 0; kind < 3; ++kind) agreements[kind] += named[kind] ? 1 : 0;
  }
  const auto best = std::ranges::max_element(agreements) - agreements.begin();
  return 2 * agreements[static_cast<std::size_t>(best)] > tried ? static_cast<Labels>(best)
                                                                : Labels::none;
}

// `draw_cell` gives the `width` characters of each cell.
inline std::string draw_grid(int rows, int columns, Labels labels,
                             const std::function<std::string(Cell)>& draw_cell,
                             std::size_t width = 3) {
  const bool lettered = labels == Labels::from_top || labels == Labels::from_bottom;
  const std::size_t margin = rows > 99 ? 3 : 2;
  std::string text;
  if (labels != Labels::none) {
    text.append(margin, ' ');
    for (int column = 0; column < columns; ++column)
      text += pad_left(lettered ? column_name(column) : std::to_string(column + 1), width);
    text += '\n';
  }
  for (int row = 0; row < rows; ++row) {
    const int number = labels == Labels::from_bottom ? rows - row : row + 1;
    text +=
        pad_left(lettered || labels == Labels::numbers ? std::to_string(number) : "", margin) + ' ';
    for (int column = 0; column < columns; ++column) text += draw_cell({row, column});
    text.erase(text.find_last_not_of(' ') + 1).append("\n");
  }
  return text;
}

}  // namespace damier::detail
