// The cells within two of each cell, packed into a word, so that a few bytes tell a move's setting.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <damier/games/in_a_row/detail/board.hpp>

namespace damier::detail::in_a_row {

// Two bits a cell: 1 for the first player's stone, 2 for the second's, and 3 off the board. Each
// byte has four cells: a line's, in order, or knight's moves, round the clock. The last byte has
// the distances to the nearest edges.
using Neighbourhood = std::uint64_t;
inline constexpr std::size_t neighbourhood_bytes = 7;

inline constexpr std::array<Cell, 24> neighbours{{{-2, 0},  {-1, 0},  {1, 0},   {2, 0},   //
                                                  {0, -2},  {0, -1},  {0, 1},   {0, 2},   //
                                                  {-2, -2}, {-1, -1}, {1, 1},   {2, 2},   //
                                                  {-2, 2},  {-1, 1},  {1, -1},  {2, -2},  //
                                                  {1, 2},   {2, -1},  {-1, -2}, {-2, 1},  //
                                                  {2, 1},   {1, -2},  {-2, -1}, {-1, 2}}};

constexpr Neighbourhood edge_distances(const InARowRules& rules, Cell cell) {
  const int down = std::min({cell.row, rules.rows - 1 - cell.row, 7});
  const int across = std::min({cell.column, rules.columns - 1 - cell.column, 7});
  return static_cast<Neighbourhood>(8 * std::max(down, across) + std::min(down, across)) << 48;
}

template <std::size_t Words>
Neighbourhood neighbourhood_of(const Geometry<Words>& geometry, const Board<Words>& board,
                               int number) {
  const Cell centre = geometry.cell_of(number);
  Neighbourhood word = edge_distances(geometry, centre);
  const bool first = board.mover == Player::first;
  for (std::size_t place = 0; place < neighbours.size(); ++place) {
    const Cell cell{centre.row + neighbours[place].row, centre.column + neighbours[place].column};
    Neighbourhood code = 3;
    if (geometry.contains(cell)) {
      code = (first ? board.own : board.other).has(geometry.number_of(cell)) ? 1 : 0;
      code += (first ? board.other : board.own).has(geometry.number_of(cell)) ? 2U : 0U;
    }
    word |= code << (2 * place);
  }
  return word;
}

// The same for every cell, kept up to date stone by stone.
class Neighbourhoods {
 public:
  static constexpr std::uint16_t place_of(Cell cell) {
    return static_cast<std::uint16_t>((cell.row + 2) * side + cell.column + 2);
  }

  // An empty board.
  void reset(const InARowRules& rules) {
    std::fill_n(words_.begin(), (rules.rows + 4) * side, (Neighbourhood{1} << 48) - 1);
    for (int row = 0; row < rules.rows; ++row) {
      for (int column = 0; column < rules.columns; ++column) {
        toggle(place_of({row, column}), stamps[2]);
        words_[place_of({row, column})] |= edge_distances(rules, {row, column});
      }
    }
  }

  DAMIER_DETAIL_INLINE void toggle(std::size_t place, Player player) {
    toggle(place, stamps[static_cast<std::size_t>(player)]);
  }
  Neighbourhood at(std::size_t place) const { return words_[place]; }

 private:
  static constexpr int side = InARowRules::max_side + 4;

  // What a cell of each code adds to the five rows of five around it.
  using Stamp = std::array<std::array<Neighbourhood, 5>, 5>;
  static constexpr std::array<Stamp, 3> stamps = [] {
    std::array<Stamp, 3> all{};
    for (std::size_t code = 1; code <= 3; ++code) {
      for (std::size_t place = 0; place < neighbours.size(); ++place) {
        all[code - 1][static_cast<std::size_t>(2 - neighbours[place].row)]
           [static_cast<std::size_t>(2 - neighbours[place].column)] =
               Neighbourhood{code} << (2 * place);
      }
    }
    return all;
  }();

  DAMIER_DETAIL_INLINE void toggle(std::size_t place, const Stamp& stamp) {
    Neighbourhood* row = &words_[place - 2 * std::size_t{side} - 2];
    DAMIER_DETAIL_UNROLL
    for (const auto& codes : stamp) {
      for (std::size_t column = 0; column < codes.size(); ++column) row[column] ^= codes[column];
      row += side;
    }
  }

  std::array<Neighbourhood, std::size_t{side} * (side + 1)> words_{};
};

}  // namespace damier::detail::in_a_row
