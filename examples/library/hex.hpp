// Hex on 7×7, without the swap rule. The first player joins the top to the bottom, and the second
// the left to the right. There is no evaluation: nobody knows a simple one.
#pragma once

#include <bit>
#include <cstdint>
#include <damier/core/grid.hpp>
#include <damier/core/hooks.hpp>
#include <string>
#include <vector>

struct Hex {
  static constexpr int size = 7;

  // One bit a cell, 8 * row + column. The spare eighth column keeps a step from wrapping round.
  struct Position {
    std::uint64_t first;
    std::uint64_t second;
    damier::Player mover;
    bool joined;  // By the side that has just moved.
  };
  using Move = int;

  static constexpr std::uint64_t top = 0x7f;
  static constexpr std::uint64_t bottom = top << 48;
  static constexpr std::uint64_t left = 0x01010101010101;
  static constexpr std::uint64_t right = left << 6;
  static constexpr std::uint64_t board = top * left;

  static Position start() { return {0, 0, damier::Player::first, false}; }
  static damier::Player to_move(const Position& p) { return p.mover; }

  static damier::MoveList<Move, 49> legal_moves(const Position& p) {
    damier::MoveList<Move, 49> moves;
    for (std::uint64_t empty = board & ~(p.first | p.second); empty != 0; empty &= empty - 1)
      moves.push_back(std::countr_zero(empty));
    return moves;
  }

  // Grows a group through its six neighbours, until it stops growing.
  static std::uint64_t group_of(std::uint64_t group, std::uint64_t stones) {
    for (std::uint64_t before = 0; group != before;) {
      before = group;
      group |=
          stones & (group << 1 | group >> 1 | group << 8 | group >> 8 | group << 7 | group >> 7);
    }
    return group;
  }

  static Position apply(Position p, Move cell) {
    const bool first = p.mover == damier::Player::first;
    const std::uint64_t stone = std::uint64_t{1} << cell;
    std::uint64_t& own = first ? p.first : p.second;
    own |= stone;
    const std::uint64_t group = group_of(stone, own);
    p.joined = (group & (first ? top : left)) != 0 && (group & (first ? bottom : right)) != 0;
    p.mover = opponent(p.mover);
    return p;
  }

  // A full board always has a winner.
  static std::optional<damier::Score> outcome(const Position& p) {
    return p.joined ? std::optional(damier::loss) : std::nullopt;
  }

  // The stones tell whose turn it is.
  static damier::Key128 key(const Position& p) { return {p.first, p.second}; }

  static std::string format_move(Move cell) {
    return {static_cast<char>('a' + cell % 8), static_cast<char>('1' + cell / 8)};
  }

  // On the square grid, a cell also touches those to its upper right and lower left.
  static constexpr auto board_style = damier::BoardStyle::hexagons;
  static int rows() { return size; }
  static int columns() { return size; }
  static char piece_at(const Position& p, damier::Cell cell) {
    const std::uint64_t stone = std::uint64_t{1} << (8 * cell.row + cell.column);
    if ((p.first & stone) != 0) return 'X';
    return (p.second & stone) != 0 ? 'o' : '.';
  }

  // The winner's stones that reach both of its edges.
  static std::vector<damier::Cell> winning_line(const Position& p) {
    const bool first = p.mover == damier::Player::second;
    const std::uint64_t own = first ? p.first : p.second;
    std::vector<damier::Cell> cells;
    for (std::uint64_t chain = group_of(own & (first ? top : left), own) &
                               group_of(own & (first ? bottom : right), own);
         chain != 0; chain &= chain - 1)
      cells.push_back({std::countr_zero(chain) / 8, std::countr_zero(chain) % 8});
    return cells;
  }
};
