// Tic-tac-toe, as a user would write it.
#pragma once

#include <array>
#include <damier/core/grid.hpp>
#include <damier/core/hooks.hpp>
#include <string>

namespace reference {

struct TicTacToe {
  struct Position {
    unsigned own;  // One bit a cell, for the side to move.
    unsigned other;
    damier::Player mover;
  };
  using Move = int;

  static Position start() { return {0, 0, damier::Player::first}; }
  static damier::Player to_move(Position p) { return p.mover; }
  static damier::MoveList<Move, 9> legal_moves(Position p) {
    damier::MoveList<Move, 9> moves;
    for (int cell = 0; cell < 9; ++cell) {
      if (((p.own | p.other) >> cell) % 2 == 0) moves.push_back(cell);
    }
    return moves;
  }
  static Position apply(Position p, Move cell) {
    return {p.other, p.own | 1U << cell, opponent(p.mover)};
  }
  static std::optional<damier::Score> outcome(Position p) {
    for (const unsigned line : std::array{07U, 070U, 0700U, 0111U, 0222U, 0444U, 0421U, 0124U}) {
      if ((p.other & line) == line) return damier::loss;
    }
    return (p.own | p.other) == 0777 ? std::optional(damier::draw) : std::nullopt;
  }

  static std::uint64_t key(Position p) { return p.own << 9 | p.other; }
  static std::string format_move(Move cell) {
    return damier::detail::format_cell({cell / 3, cell % 3});
  }
  static int rows() { return 3; }
  static int columns() { return 3; }
  static char piece_at(Position p, damier::Cell cell) {
    const unsigned bit = 1U << (3 * cell.row + cell.column);
    if (((p.own | p.other) & bit) == 0) return '.';
    return ((p.own & bit) != 0) == (p.mover == damier::Player::first) ? 'X' : 'o';
  }
};

}  // namespace reference
