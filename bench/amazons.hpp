// The game of the Amazons. A queen moves, and then shoots an arrow in the same way, which blocks
// its cell for good. Whoever cannot move loses. The first player has 2,176 moves to choose from.
#pragma once

#include <array>
#include <damier/core/hooks.hpp>
#include <string>

struct Amazons {
  // Row by row, 11 * row + column, with a wall all round.
  struct Position {
    std::array<char, 134> cells;
    std::array<int, 4> own, other;  // The queens' cells.
    damier::Player mover;
  };
  using Move = int;  // A byte each for the queen's cell, where it goes, and the arrow.

  static constexpr std::array steps{-12, -11, -10, -1, 1, 10, 11, 12};
  static constexpr int cell_at(int row, int column) { return 12 + 11 * row + column; }
  static char at(const Position& p, int cell) { return p.cells[static_cast<std::size_t>(cell)]; }
  static void put(Position& p, int cell, char piece) {
    p.cells[static_cast<std::size_t>(cell)] = piece;
  }

  static Position start() {
    Position p{{},
               {cell_at(6, 0), cell_at(9, 3), cell_at(9, 6), cell_at(6, 9)},
               {cell_at(3, 0), cell_at(0, 3), cell_at(0, 6), cell_at(3, 9)},
               damier::Player::first};
    for (int cell = 0; cell < 100; ++cell) put(p, cell_at(cell / 10, cell % 10), '.');
    for (const int cell : p.own) put(p, cell, 'Q');
    for (const int cell : p.other) put(p, cell, 'q');
    return p;
  }
  static damier::Player to_move(const Position& p) { return p.mover; }

  // Calls `visit` with each cell that a queen reaches, if `left` is empty too.
  static void slide(const Position& p, int from, int left, auto visit) {
    for (const int step : steps) {
      for (int to = from + step; at(p, to) == '.' || to == left; to += step) visit(to);
    }
  }

  static damier::MoveList<Move, 4096> legal_moves(const Position& p) {
    damier::MoveList<Move, 4096> moves;
    for (const int from : p.own) {
      slide(p, from, from, [&](int to) {
        slide(p, to, from, [&](int arrow) { moves.push_back(from << 16 | to << 8 | arrow); });
      });
    }
    return moves;
  }

  static Position apply(Position p, Move move) {
    const int from = move >> 16;
    const int to = move >> 8 & 255;
    put(p, to, at(p, from));
    put(p, from, '.');
    put(p, move & 255, '*');
    for (int& cell : p.own) cell = cell == from ? to : cell;
    return {p.cells, p.other, p.own, opponent(p.mover)};
  }

  static std::optional<damier::Score> outcome(const Position& p) {
    for (const int cell : p.own) {
      for (const int step : steps) {
        if (at(p, cell + step) == '.') return std::nullopt;
      }
    }
    return damier::loss;
  }

  // The cells that each side's queens reach.
  static damier::Score evaluate(const Position& p) {
    int lead = 0;
    for (const int cell : p.own) slide(p, cell, cell, [&](int) { ++lead; });
    for (const int cell : p.other) slide(p, cell, cell, [&](int) { --lead; });
    return lead;
  }

  static damier::Key128 key(const Position& p) { return damier::hash_fields(p.cells); }

  // `d1-d7/g7`.
  static std::string format_move(Move move) {
    const auto name = [](int cell) {
      return static_cast<char>('a' + (cell - 12) % 11) + std::to_string(10 - (cell - 12) / 11);
    };
    return name(move >> 16) + '-' + name(move >> 8 & 255) + '/' + name(move & 255);
  }

  static int rows() { return 10; }
  static int columns() { return 10; }
  static char piece_at(const Position& p, damier::Cell cell) {
    return at(p, cell_at(cell.row, cell.column));
  }
};
