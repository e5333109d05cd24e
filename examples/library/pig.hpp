// Pig: roll a die as often as you dare, then hold, and keep the sum. A 1 loses the turn's points.
#pragma once

#include <array>
#include <damier/core/hooks.hpp>
#include <string>

struct Pig {
  struct Position {
    int own, other;  // What the side to move has kept, and its opponent.
    int turn;        // The points at stake.
    bool rolling;
    damier::Player mover;
  };
  using Move = int;  // A face of the die, or one of these:
  static constexpr Move roll = 7, hold = 8;
  using Moves = damier::MoveList<Move, 6>;
  int goal = 100;

  static Position start() { return {0, 0, 0, false, damier::Player::first}; }
  static damier::Player to_move(Position p) { return p.mover; }
  static bool is_chance(Position p) { return p.rolling; }
  static Moves legal_moves(Position p) {
    if (p.rolling) return {1, 2, 3, 4, 5, 6};
    return p.turn > 0 ? Moves{roll, hold} : Moves{roll};
  }
  static Position apply(Position p, Move move) {
    if (move == roll) return {p.own, p.other, p.turn, true, p.mover};
    if (move == hold) return {p.other, p.own + p.turn, 0, false, opponent(p.mover)};
    if (move == 1) return {p.other, p.own, 0, false, opponent(p.mover)};
    return {p.own, p.other, p.turn + move, false, p.mover};
  }
  std::optional<damier::Score> outcome(Position p) const {
    return p.own + p.turn >= goal ? std::optional(damier::win) : std::nullopt;
  }
  static damier::Key128 key(Position p) {
    return damier::hash_fields(p.own, p.other, p.turn, p.rolling);
  }
  static std::string format_move(Move move) {
    if (move < roll) return std::to_string(move);
    return move == roll ? "roll" : "hold";
  }
  static std::string format_position(Position p) {
    return std::to_string(p.own) + "+" + std::to_string(p.turn) + " to " + std::to_string(p.other);
  }
};
