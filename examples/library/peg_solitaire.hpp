// Peg solitaire on the English board: jump pegs off it, and leave one, in the centre.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <damier/core/hooks.hpp>
#include <string>

struct PegSolitaire {
  using Position = std::uint64_t;  // A bit for each peg, in rows of eight.
  struct Move {
    int from, to;
    friend bool operator==(Move, Move) = default;
  };
  static constexpr Position holes = 0x1c1c7f7f7f1c1c, centre = Position{1} << 27;

  static Position start() { return holes ^ centre; }
  static int to_move(Position /*pegs*/) { return 0; }

  static damier::MoveList<Move, 76> legal_moves(Position pegs) {
    damier::MoveList<Move, 76> moves;
    for (Position rest = pegs; rest != 0; rest &= rest - 1) {
      const int from = std::countr_zero(rest);
      for (const int step : {-8, -1, 1, 8}) {
        const int to = from + 2 * step;
        if (to >= 0 && to < 64 && has(pegs, from + step) && has(holes & ~pegs, to))
          moves.push_back({from, to});
      }
    }
    return moves;
  }

  static Position apply(Position pegs, Move move) {
    return pegs ^ bit(move.from) ^ bit((move.from + move.to) / 2) ^ bit(move.to);
  }

  // A point for each peg that is gone, and one more for a last peg in the centre.
  static std::optional<std::array<double, 1>> outcome(Position pegs) {
    if (!legal_moves(pegs).empty()) return std::nullopt;
    return std::array{pegs == centre ? 32.0 : 32.0 - std::popcount(pegs)};
  }

  // With this, a solve stops at the first game that gets all 32.
  static damier::PayoffBounds payoff_bounds(Position /*pegs*/) { return {0, 32}; }

  static std::uint64_t key(Position pegs) { return pegs; }

  static std::string format_move(Move move) { return name(move.from) + '-' + name(move.to); }

  static int rows() { return 7; }
  static int columns() { return 7; }
  static char piece_at(Position pegs, damier::Cell cell) {
    const int hole = 8 * cell.row + cell.column;
    if (!has(holes, hole)) return '#';
    return has(pegs, hole) ? '1' : '.';
  }

  static Position bit(int hole) { return Position{1} << hole; }
  static bool has(Position pegs, int hole) { return (pegs & bit(hole)) != 0; }
  static std::string name(int hole) {
    return {static_cast<char>('a' + hole % 8), static_cast<char>('1' + hole / 8)};
  }
};
