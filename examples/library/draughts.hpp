// English draughts. Men step forward, and kings both ways. A capture must be made, and carried on
// while it can be. Whoever cannot move loses.
#pragma once

#include <bit>
#include <cstdint>
#include <damier/core/grid.hpp>
#include <damier/core/hooks.hpp>
#include <string>

struct Draughts {
  // One bit a square: a1 is bit 0, and h8 bit 63. The first player starts on ranks 1 to 3.
  struct Position {
    std::uint64_t own;  // The pieces of the side to move.
    std::uint64_t other;
    std::uint64_t kings;
    damier::Player mover;
  };
  struct Move {
    std::uint64_t path;  // The squares that it stands on, six bits each, the last one lowest.
    std::uint64_t captured;
    bool operator==(const Move&) const = default;
  };
  using Moves = damier::MoveList<Move, 96>;

  static constexpr bool draw_by_repetition = true;  // Kings could go round for ever.
  static constexpr int repetitions = 3;

  static std::uint64_t bit(int square) { return std::uint64_t{1} << square; }
  static int square_of(const Move& move, int steps_back) {
    return static_cast<int>(move.path >> (6 * steps_back)) & 63;
  }
  static int steps(const Move& move) {
    return move.captured == 0 ? 1 : std::popcount(move.captured);
  }

  // The square so many steps along a diagonal, or 0 if that is off the board or backwards for a
  // man.
  static std::uint64_t reach(const Position& p, int from, bool king, int way, int distance) {
    const int rank = from / 8 + (way < 2 ? distance : -distance);
    const int file = from % 8 + (way % 2 == 0 ? distance : -distance);
    const bool forward = (way < 2) == (p.mover == damier::Player::first);
    return (king || forward) && rank >= 0 && rank < 8 && file >= 0 && file < 8
               ? bit(8 * rank + file)
               : 0;
  }

  static void add_jumps(const Position& p, const Move& so_far, bool king, std::uint64_t empty,
                        Moves& moves) {
    bool goes_on = false;
    for (int way = 0; way < 4; ++way) {
      const std::uint64_t over =
          reach(p, square_of(so_far, 0), king, way, 1) & p.other & ~so_far.captured;
      const std::uint64_t to = over == 0 ? 0 : reach(p, square_of(so_far, 0), king, way, 2) & empty;
      if (to == 0) continue;
      goes_on = true;
      add_jumps(
          p,
          {so_far.path << 6 | static_cast<unsigned>(std::countr_zero(to)), so_far.captured | over},
          king, empty, moves);
    }
    if (!goes_on && so_far.captured != 0) moves.push_back(so_far);
  }

  static Position start() { return {0x55aa55, 0xaa55aa0000000000, 0, damier::Player::first}; }
  static damier::Player to_move(const Position& p) { return p.mover; }

  static Moves legal_moves(const Position& p) {
    const std::uint64_t empty = ~(p.own | p.other);
    Moves jumps;
    Moves slides;
    for (std::uint64_t pieces = p.own; pieces != 0; pieces &= pieces - 1) {
      const int from = std::countr_zero(pieces);
      const bool king = (p.kings & bit(from)) != 0;
      add_jumps(p, {static_cast<unsigned>(from), 0}, king, empty | bit(from), jumps);
      for (int way = 0; way < 4; ++way) {
        if (const std::uint64_t to = reach(p, from, king, way, 1) & empty; to != 0)
          slides.push_back({static_cast<unsigned>(64 * from + std::countr_zero(to)), 0});
      }
    }
    return jumps.empty() ? slides : jumps;
  }

  static Position apply(const Position& p, const Move& move) {
    const std::uint64_t from = bit(square_of(move, steps(move)));
    const std::uint64_t to = bit(square_of(move, 0));
    const bool king = (p.kings & from) != 0;
    const std::uint64_t crowned = king ? to : to & 0xff000000000000ff;
    return {p.other ^ move.captured, (p.own ^ from) | to,
            (p.kings & ~from & ~move.captured) | crowned, opponent(p.mover)};
  }

  static std::optional<damier::Score> outcome(const Position& p) {
    return legal_moves(p).empty() ? std::optional(damier::loss) : std::nullopt;
  }

  // Pieces; then the centre, men that guard the home row, and men in the other half.
  static damier::Score evaluate(const Position& p) {
    const auto worth = [&](std::uint64_t pieces, bool first) {
      const std::uint64_t men = pieces & ~p.kings;
      return 100 * std::popcount(pieces) + 40 * std::popcount(pieces & p.kings) +
             5 * std::popcount(pieces & 0x00003c3c3c3c0000) +
             8 * std::popcount(men & (first ? 0xff : 0xff00000000000000)) +
             6 * std::popcount(men & (first ? 0xffffffff00000000 : 0xffffffff));
    };
    return worth(p.own, p.mover == damier::Player::first) -
           worth(p.other, p.mover == damier::Player::second);
  }

  static Moves noisy_moves(const Position& p) {
    const Moves moves = legal_moves(p);
    return moves[0].captured != 0 ? moves : Moves{};
  }

  static damier::Key128 key(const Position& p) {
    return damier::hash_fields(p.own, p.other, p.kings, p.mover);
  }

  // `c3-d4`, or `c3xe5xg7`.
  static std::string format_move(const Move& move) {
    std::string text;
    for (int back = steps(move); back >= 0; --back) {
      text += {static_cast<char>('a' + square_of(move, back) % 8),
               static_cast<char>('1' + square_of(move, back) / 8)};
      if (back > 0) text += move.captured == 0 ? '-' : 'x';
    }
    return text;
  }

  static int rows() { return 8; }
  static int columns() { return 8; }
  static char piece_at(const Position& p, damier::Cell cell) {
    const std::uint64_t square = bit(8 * (7 - cell.row) + cell.column);
    if ((cell.row + cell.column) % 2 == 0) return '#';
    if (((p.own | p.other) & square) == 0) return '.';
    const bool first = ((p.own & square) != 0) == (p.mover == damier::Player::first);
    return ((p.kings & square) != 0 ? "Kk" : "Mm")[first ? 0 : 1];
  }
};
