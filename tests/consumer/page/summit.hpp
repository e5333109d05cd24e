// A game of dice for three. Each has two climbers on a ladder of its own. Roll, and move one of
// them by so much; whoever first has both at the top wins. Only the required members, and a grid.
#pragma once

#include <damier/core/hooks.hpp>

struct Summit {
  static constexpr int top = 7;
  struct Position {
    std::array<int, 6> heights;  // Two for each seat.
    int roll;                    // Or 0 before it.
    int seat;
  };
  using Move = int;  // A face of the die, from 1 to 3; or one of these:
  static constexpr Move inner = 4, outer = 5;

  static Position start() { return {}; }
  static int to_move(const Position& p) { return p.seat; }
  static bool is_chance(const Position& p) { return p.roll == 0; }
  static std::size_t climber(int seat, Move move) {
    return static_cast<std::size_t>(2 * seat + move - inner);
  }

  static damier::MoveList<Move, 3> legal_moves(const Position& p) {
    if (is_chance(p)) return {1, 2, 3};
    damier::MoveList<Move, 3> moves;
    for (const Move move : {inner, outer}) {
      if (p.heights[climber(p.seat, move)] < top) moves.push_back(move);
    }
    return moves;
  }
  static Position apply(Position p, Move move) {
    if (is_chance(p)) return {p.heights, move, p.seat};
    int& height = p.heights[climber(p.seat, move)];
    height = std::min(height + p.roll, top);
    return {p.heights, 0, (p.seat + 1) % 3};
  }
  static std::optional<std::array<double, 3>> outcome(const Position& p) {
    for (int seat = 0; seat < 3; ++seat) {
      if (p.heights[climber(seat, inner)] + p.heights[climber(seat, outer)] < 2 * top) continue;
      std::array<double, 3> payoffs{};
      payoffs[static_cast<std::size_t>(seat)] = 1;
      return payoffs;
    }
    return std::nullopt;
  }

  static std::string format_move(Move move) {
    if (move < inner) return std::to_string(move);
    return move == inner ? "inner" : "outer";
  }
  static int rows() { return top + 1; }
  static int columns() { return 6; }
  static char piece_at(const Position& p, damier::Cell cell) {
    const bool stands = p.heights[static_cast<std::size_t>(cell.column)] == top - cell.row;
    return stands ? static_cast<char>('1' + cell.column / 2) : '.';
  }
};
