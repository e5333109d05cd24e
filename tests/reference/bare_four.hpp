// Connect Four from its bare rules and its grid, with none of `InARow`'s hooks. All that it knows
// of good play, it must learn.
#pragma once

#include <cstdint>
#include <damier/core/grid.hpp>
#include <damier/core/hooks.hpp>
#include <string>

template <int Rows, int Columns>
struct BareFour {
  // One bit a cell, column by column from the bottom, with a spare bit above each column.
  struct Position {
    std::uint64_t first;
    std::uint64_t second;
    damier::Player mover;
  };
  using Move = int;

  static constexpr std::uint64_t bit(int height, int column) {
    return std::uint64_t{1} << ((Rows + 1) * column + height);
  }

  static Position start() { return {0, 0, damier::Player::first}; }
  static damier::Player to_move(const Position& p) { return p.mover; }

  static damier::MoveList<Move, Columns> legal_moves(const Position& p) {
    damier::MoveList<Move, Columns> moves;
    for (int column = 0; column < Columns; ++column) {
      if (((p.first | p.second) & bit(Rows - 1, column)) == 0) moves.push_back(column);
    }
    return moves;
  }

  static Position apply(Position p, Move column) {
    const std::uint64_t taken = p.first | p.second;
    (p.mover == damier::Player::first ? p.first : p.second) |= (taken + bit(0, column)) & ~taken;
    p.mover = opponent(p.mover);
    return p;
  }

  static std::optional<damier::Score> outcome(const Position& p) {
    const std::uint64_t stones = p.mover == damier::Player::first ? p.second : p.first;
    for (const int step : {1, Rows, Rows + 1, Rows + 2}) {
      const std::uint64_t pairs = stones & (stones >> step);
      if ((pairs & (pairs >> (2 * step))) != 0) return damier::loss;
    }
    std::uint64_t top = 0;
    for (int column = 0; column < Columns; ++column) top |= bit(Rows - 1, column);
    return ((p.first | p.second) & top) == top ? std::optional(damier::draw) : std::nullopt;
  }

  static damier::Key128 key(const Position& p) { return {p.first, p.second}; }
  static std::string format_move(Move column) { return std::to_string(column + 1); }

  static int rows() { return Rows; }
  static int columns() { return Columns; }
  static char piece_at(const Position& p, damier::Cell cell) {
    const std::uint64_t stone = bit(Rows - 1 - cell.row, cell.column);
    if ((p.first & stone) != 0) return 'X';
    return (p.second & stone) != 0 ? 'o' : '.';
  }
};
