// Ataxx on 7×7. A piece grows into a neighbouring cell, or jumps two cells away, and turns the
// opponent's pieces around the cell where it lands. Whoever has more at the end wins.
#pragma once

#include <bit>
#include <cstdint>
#include <damier/core/hooks.hpp>
#include <string>

struct Ataxx {
  using Cells = std::uint64_t;  // One bit a cell, 8 * row + column.
  struct Position {
    Cells own;
    Cells other;
    int jumps;  // Since a piece last grew. A hundred draw the game.
    damier::Player mover;
  };
  using Move = int;  // 64 * from + to, where a piece that grows comes "from" its new cell.

  static constexpr Move pass = 63;
  static constexpr Cells board = 0x7f7f7f7f7f7f7f;

  static Cells bit(int cell) { return Cells{1} << cell; }
  static Cells around(Cells cells) {
    const Cells row = (cells | cells << 1 | cells >> 1) & board;
    return (row | row << 8 | row >> 8) & board;
  }

  static Position start() { return {bit(0) | bit(54), bit(6) | bit(48), 0, damier::Player::first}; }
  static damier::Player to_move(const Position& p) { return p.mover; }

  static damier::MoveList<Move, 256> legal_moves(const Position& p) {
    const Cells empty = board & ~(p.own | p.other);
    damier::MoveList<Move, 256> moves;
    for (Cells to = around(p.own) & empty; to != 0; to &= to - 1)
      moves.push_back(65 * std::countr_zero(to));
    for (Cells pieces = p.own; pieces != 0; pieces &= pieces - 1) {
      const int from = std::countr_zero(pieces);
      const Cells near = around(bit(from));
      for (Cells to = around(near) & ~near & empty; to != 0; to &= to - 1)
        moves.push_back(64 * from + std::countr_zero(to));
    }
    if (moves.empty()) moves.push_back(pass);
    return moves;
  }

  static Position apply(const Position& p, Move move) {
    if (move == pass) return {p.other, p.own, p.jumps + 1, opponent(p.mover)};
    const Cells turned = around(bit(move % 64)) & p.other;
    return {p.other ^ turned, (p.own & ~bit(move / 64)) | bit(move % 64) | turned,
            move % 65 == 0 ? 0 : p.jumps + 1, opponent(p.mover)};
  }

  static std::optional<damier::Score> outcome(const Position& p) {
    const Cells taken = p.own | p.other;
    if (p.own == 0 || around(around(taken)) == taken) return evaluate(p);
    return p.jumps >= 100 ? std::optional(damier::draw) : std::nullopt;
  }

  static damier::Score evaluate(const Position& p) {
    return std::popcount(p.own) - std::popcount(p.other);
  }

  static damier::Key128 key(const Position& p) {
    return damier::hash_fields(p.own, p.other, p.jumps);
  }

  static std::string name(int cell) {
    return {static_cast<char>('a' + cell % 8), static_cast<char>('7' - cell / 8)};
  }
  static std::string format_move(Move move) {
    if (move == pass) return "0000";
    return (move % 65 == 0 ? "" : name(move / 64)) + name(move % 64);
  }

  static int rows() { return 7; }
  static int columns() { return 7; }
  static char piece_at(const Position& p, damier::Cell cell) {
    const Cells place = bit(8 * cell.row + cell.column);
    if (((p.own | p.other) & place) == 0) return '.';
    return ((p.own & place) != 0) == (p.mover == damier::Player::first) ? 'X' : 'o';
  }
};
