// Domineering: one side lays dominoes down and the other across, until one cannot. It has no key
// and no evaluation, and a click on one cell may mean two moves.
#pragma once

#include <damier/core/hooks.hpp>

struct Dominoes {
  struct Position {
    std::array<char, 16> cells;
    damier::Player mover;
  };
  using Move = std::size_t;  // Its upper or left cell.

  static Position start() {
    Position p{{}, damier::Player::first};
    p.cells.fill('.');
    return p;
  }
  static damier::Player to_move(const Position& p) { return p.mover; }
  static Move other_half(const Position& p, Move cell) {
    if (p.mover == damier::Player::first) return cell + 4;
    return cell % 4 == 3 ? 16 : cell + 1;
  }
  static damier::MoveList<Move, 12> legal_moves(const Position& p) {
    damier::MoveList<Move, 12> moves;
    for (Move cell = 0; cell < 16; ++cell) {
      if (other_half(p, cell) < 16 && p.cells[cell] == '.' && p.cells[other_half(p, cell)] == '.')
        moves.push_back(cell);
    }
    return moves;
  }
  static Position apply(Position p, Move cell) {
    p.cells[cell] = p.cells[other_half(p, cell)] = p.mover == damier::Player::first ? 'D' : 'd';
    p.mover = opponent(p.mover);
    return p;
  }
  static std::optional<damier::Score> outcome(const Position& p) {
    return legal_moves(p).empty() ? std::optional(damier::loss) : std::nullopt;
  }

  static std::string format_move(Move cell) {
    return {static_cast<char>('a' + cell % 4), static_cast<char>('1' + cell / 4)};
  }
  static int rows() { return 4; }
  static int columns() { return 4; }
  static char piece_at(const Position& p, damier::Cell cell) {
    const int place = 4 * cell.row + cell.column;
    return p.cells[static_cast<std::size_t>(place)];
  }
};
