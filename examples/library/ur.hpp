// The Royal Game of Ur, by Finkel's rules: a race along 14 squares, of which the middle 8 are
// shared.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <damier/core/hooks.hpp>
#include <string>
#include <vector>

struct Ur {
  struct Side {
    unsigned squares;  // A bit for each of the squares 1 to 14 that holds a piece.
    int waiting;       // The pieces that have not come on yet.
  };
  struct Position {
    Side own, other;
    int roll;  // Of the four two-sided dice, or `unrolled`.
    damier::Player mover;
  };
  // The square that a piece leaves, where 0 brings one on; or `pass`; or `rolled` plus a roll.
  using Move = int;
  static constexpr Move pass = 15, rolled = 16;
  static constexpr int unrolled = -1, home = 15, safe_square = 8;
  static constexpr unsigned shared = 0x1fe0, rosettes = 1U << 4 | 1U << 8 | 1U << 14;

  int pieces = 7;

  Position start() const { return {{0, pieces}, {0, pieces}, unrolled, damier::Player::first}; }
  static damier::Player to_move(const Position& p) { return p.mover; }
  static bool is_chance(const Position& p) { return p.roll == unrolled; }
  static double probability(const Position& /*p*/, Move move) {
    return std::array{1, 4, 6, 4, 1}[static_cast<std::size_t>(move - rolled)] / 16.0;
  }

  static damier::MoveList<Move, 8> legal_moves(const Position& p) {
    if (is_chance(p)) return {rolled, rolled + 1, rolled + 2, rolled + 3, rolled + 4};
    const unsigned sources = p.own.squares | (p.own.waiting > 0 ? 1U : 0U);
    const unsigned blocked = p.own.squares | (p.other.squares & 1U << safe_square);
    damier::MoveList<Move, 8> moves;
    for (int from = 0; p.roll > 0 && from + p.roll <= home; ++from) {
      if (has(sources, from) && !has(blocked, from + p.roll)) moves.push_back(from);
    }
    if (moves.empty()) moves.push_back(pass);
    return moves;
  }

  static Position apply(Position p, Move move) {
    if (move >= rolled) return {p.own, p.other, move - rolled, p.mover};
    const int to = move + p.roll;
    if (move != pass) {
      p.own.waiting -= move == 0 ? 1 : 0;
      p.own.squares = (p.own.squares & ~(1U << move)) | (to < home ? 1U << to : 0U);
      if (has(p.other.squares & shared, to))
        p.other = {p.other.squares & ~(1U << to), p.other.waiting + 1};
      if (has(rosettes, to)) return {p.own, p.other, unrolled, p.mover};
    }
    return {p.other, p.own, unrolled, opponent(p.mover)};
  }

  static std::optional<damier::Score> outcome(const Position& p) {
    return left(p.other) == 0 ? std::optional(damier::loss) : std::nullopt;
  }

  static damier::Score evaluate(const Position& p) {
    return distance(p.other) - distance(p.own) + 2;  // The turn is worth a mean roll.
  }

  static std::uint64_t key(const Position& p) {
    const auto word = [](Side side) {
      return side.squares << 8 | static_cast<unsigned>(side.waiting);
    };
    return (std::uint64_t{word(p.own)} << 24 | word(p.other)) << 8 |
           static_cast<unsigned>(p.roll + 1);
  }

  // For a table: a piece that is borne off never comes back.
  static int tier(const Position& p) { return left(p.own) + left(p.other); }
  static int part(const Position& p) { return std::min(left(p.own), left(p.other)); }

  static std::string format_move(Move move) {
    if (move >= rolled) return std::to_string(move - rolled);
    if (move == pass) return "pass";
    return move == 0 ? "enter" : std::string("s").append(std::to_string(move));
  }

  // The first player, X, goes round the top and the middle row; the second, o, the bottom.
  static int rows() { return 3; }
  static int columns() { return 8; }
  static char piece_at(const Position& p, damier::Cell cell) {
    const int square = square_at(cell);
    const bool first = p.mover == damier::Player::first;
    if (square == 0) return '#';
    if (cell.row < 2 && has((first ? p.own : p.other).squares, square)) return 'X';
    return cell.row > 0 && has((first ? p.other : p.own).squares, square) ? 'o' : '.';
  }

  // Each square shows its piece, or else its number. A star marks a rosette.
  static std::string format_position(const Position& p) {
    const bool first = p.mover == damier::Player::first;
    std::string text;
    for (int row = 0; row < rows(); ++row) {
      for (int column = 0; column < columns(); ++column) {
        const char piece = piece_at(p, {row, column});
        const int square = square_at({row, column});
        const std::string name = piece == '.' ? std::to_string(square) : std::string(1, piece);
        text.append(3 - name.size(), ' ').append(piece == '#' ? " " : name);
        text += has(rosettes, square) ? '*' : ' ';
      }
      const Side side = (row == 0) == first ? p.own : p.other;
      if (row != 1) text.append("  waiting: ").append(std::to_string(side.waiting));
      text += '\n';
    }
    return text;
  }

  // Here the first player is at the bottom. The gaps in a side's row hold its pieces that wait, and
  // those that are home.
  damier::PageTiles page_tiles(const Position& p) const {
    damier::PageTiles tiles(3, std::vector<damier::PageTile>(8));
    for (int place = 0; place < 24; ++place) {
      const damier::Cell cell{place / 8, place % 8};
      const int square = square_at(cell);
      const int seat = piece_at(p, cell) == 'o' || cell.row == 2 ? 1 : 0;
      const Side side = seat == static_cast<int>(p.mover) ? p.own : p.other;
      damier::PageTile& tile =
          tiles[2 - static_cast<std::size_t>(cell.row)][static_cast<std::size_t>(cell.column)];
      tile = {seat, has(side.squares, square) ? 1 : 0, "", 1, format_move(square)};
      if (has(rosettes, square)) tile = {seat, tile.pieces, "✿", 4, tile.name};
      if (square == 0 && cell.column == 4) tile = {seat, side.waiting, "", 0, "start"};
      if (square == 0 && cell.column == 5) tile = {seat, pieces - left(side), "⌂", 0, "home"};
    }
    return tiles;
  }
  std::vector<damier::PageCounter> page_counters(const Position& p) const {
    const int mover = static_cast<int>(p.mover);
    return {{"home", pieces - left(p.own), mover}, {"home", pieces - left(p.other), 1 - mover}};
  }

  static bool has(unsigned squares, int square) { return (squares >> square & 1U) != 0; }
  static int left(Side side) { return side.waiting + std::popcount(side.squares); }

  static int distance(Side side) {
    int sum = home * side.waiting;
    for (unsigned rest = side.squares; rest != 0; rest &= rest - 1)
      sum += home - std::countr_zero(rest);
    return sum;
  }

  static int square_at(damier::Cell cell) {
    if (cell.row == 1) return 5 + cell.column;
    return std::array{4, 3, 2, 1, 0, 0, 14, 13}[static_cast<std::size_t>(cell.column)];
  }
};
