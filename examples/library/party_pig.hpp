// Pig for up to eight. The dice are as in pig.hpp; what changes is who moves, and what each gets.
#pragma once

#include <array>
#include <damier/core/hooks.hpp>
#include <string>

struct PartyPig {
  struct Position {
    std::array<int, 8> kept;
    int turn;
    bool rolling;
    std::size_t seat;
  };
  using Move = int;
  static constexpr Move roll = 7, hold = 8;
  using Moves = damier::MoveList<Move, 6>;

  int goal = 20;
  std::size_t seats = 3;

  int players() const { return static_cast<int>(seats); }
  static int to_move(const Position& p) { return static_cast<int>(p.seat); }
  std::optional<std::array<double, 8>> outcome(const Position& p) const {
    if (p.kept[p.seat] + p.turn < goal) return std::nullopt;
    std::array<double, 8> payoffs{};
    payoffs[p.seat] = 1;
    return payoffs;
  }

  static Position start() { return {}; }
  static bool is_chance(const Position& p) { return p.rolling; }
  static Moves legal_moves(const Position& p) {
    if (p.rolling) return {1, 2, 3, 4, 5, 6};
    return p.turn > 0 ? Moves{roll, hold} : Moves{roll};
  }
  Position apply(Position p, Move move) const {
    if (move == hold) p.kept[p.seat] += p.turn;
    if (move == hold || move == 1) return {p.kept, 0, false, (p.seat + 1) % seats};
    return {p.kept, move == roll ? p.turn : p.turn + move, move == roll, p.seat};
  }
  static damier::Key128 key(const Position& p) {
    return damier::hash_fields(p.kept, p.turn, p.rolling, p.seat);
  }
  static std::string format_move(Move move) {
    if (move < roll) return std::to_string(move);
    return move == roll ? "roll" : "hold";
  }
};
