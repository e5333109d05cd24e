// Breakthrough. Pawns step forward, straight or diagonally, and capture diagonally. The first to
// reach the far row wins.
#pragma once

#include <bit>
#include <cstdint>
#include <damier/core/grid.hpp>
#include <damier/core/hooks.hpp>
#include <string>

struct Breakthrough {
  // One bit a square: a1 is bit 0, and h8 bit 63. White starts on ranks 1 and 2, and moves first.
  struct Position {
    std::uint64_t white;
    std::uint64_t black;
    damier::Player mover;
  };
  using Move = int;  // 64 * from + to.

  static constexpr std::uint64_t rank_1 = 0xff;
  static constexpr std::uint64_t rank_8 = rank_1 << 56;

  static bool has(std::uint64_t squares, int square) { return (squares >> square) % 2 == 1; }
  static bool white_moves(const Position& p) { return p.mover == damier::Player::first; }

  static Position start() { return {0xffff, 0xffff000000000000, damier::Player::first}; }
  static damier::Player to_move(const Position& p) { return p.mover; }

  static damier::MoveList<Move, 48> legal_moves(const Position& p) {
    const std::uint64_t own = white_moves(p) ? p.white : p.black;
    damier::MoveList<Move, 48> moves;
    for (std::uint64_t pawns = own; pawns != 0; pawns &= pawns - 1) {
      const int from = std::countr_zero(pawns);
      const int ahead = from + (white_moves(p) ? 8 : -8);
      if (from % 8 > 0 && !has(own, ahead - 1)) moves.push_back(64 * from + ahead - 1);
      if (!has(p.white | p.black, ahead)) moves.push_back(64 * from + ahead);
      if (from % 8 < 7 && !has(own, ahead + 1)) moves.push_back(64 * from + ahead + 1);
    }
    return moves;
  }

  static Position apply(const Position& p, Move move) {
    const std::uint64_t to = std::uint64_t{1} << (move % 64);
    const std::uint64_t step = to | std::uint64_t{1} << (move / 64);
    if (white_moves(p)) return {p.white ^ step, p.black & ~to, damier::Player::second};
    return {p.white & ~to, p.black ^ step, damier::Player::first};
  }

  // Only the side that has just moved can have won. The foremost pawn can always move.
  static std::optional<damier::Score> outcome(const Position& p) {
    const bool over =
        (p.white & rank_8) != 0 || (p.black & rank_1) != 0 || p.white == 0 || p.black == 0;
    return over ? std::optional(damier::loss) : std::nullopt;
  }

  // A beginner's guess: pawns, and how far they have come.
  static damier::Score evaluate(const Position& p) {
    int lead = 0;
    for (int rank = 0; rank < 8; ++rank) {
      lead += (100 + 3 * rank * rank) * (std::popcount(p.white & (rank_1 << (8 * rank))) -
                                         std::popcount(p.black & (rank_8 >> (8 * rank))));
    }
    return white_moves(p) ? lead : -lead;
  }

  // Captures, and steps onto the far row.
  static damier::MoveList<Move, 48> noisy_moves(const Position& p) {
    damier::MoveList<Move, 48> noisy;
    for (const Move move : legal_moves(p)) {
      if (has(p.white | p.black | rank_1 | rank_8, move % 64)) noisy.push_back(move);
    }
    return noisy;
  }

  static damier::Key128 key(const Position& p) {
    return damier::hash_fields(p.white, p.black, p.mover);
  }

  static std::string name(int square) {
    return {static_cast<char>('a' + square % 8), static_cast<char>('1' + square / 8)};
  }
  static std::string format_move(Move move) { return name(move / 64) + name(move % 64); }

  static int rows() { return 8; }
  static int columns() { return 8; }
  static char piece_at(const Position& p, damier::Cell cell) {
    const int square = 8 * (7 - cell.row) + cell.column;
    if (has(p.white, square)) return 'P';
    return has(p.black, square) ? 'p' : '.';
  }
};
