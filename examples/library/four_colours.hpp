// Reversi for three or four. A disc turns every run of other colours that it closes. Whoever cannot
// turn any puts a disc beside the others, so nobody passes, and nobody drops out.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <damier/core/hooks.hpp>
#include <string>

struct FourColours {
  using Cells = std::uint64_t;  // A bit for each, row by row.
  struct Position {
    std::array<Cells, 4> discs;
    int mover;
  };
  using Move = int;  // A cell.

  int colours = 4;

  int players() const { return colours; }

  // Clockwise round the centre.
  Position start() const { return {{bit(27), bit(28), bit(36), colours == 4 ? bit(35) : 0}, 0}; }
  static int to_move(const Position& p) { return p.mover; }

  static damier::MoveList<Move, 64> legal_moves(const Position& p) {
    const Cells others = taken(p) & ~own(p);
    Cells turning = 0;
    Cells beside = 0;
    for (std::size_t direction = 0; direction < 8; ++direction) {
      turning |= step(runs(own(p), others, direction), direction) & ~taken(p);
      beside |= step(taken(p), direction) & ~taken(p);
    }
    damier::MoveList<Move, 64> moves;
    for (Cells rest = turning != 0 ? turning : beside; rest != 0; rest &= rest - 1)
      moves.push_back(std::countr_zero(rest));
    return moves;
  }

  Position apply(Position p, Move cell) const {
    Cells gained = bit(cell);
    for (std::size_t direction = 0; direction < 8; ++direction) {
      const Cells run = runs(bit(cell), taken(p) & ~own(p), direction);
      if ((step(run, direction) & own(p)) != 0) gained |= run;
    }
    for (Cells& discs : p.discs) discs &= ~gained;
    p.discs[static_cast<std::size_t>(p.mover)] |= gained;
    return {p.discs, (p.mover + 1) % colours};
  }

  // When the board is full, those with the most discs share one point.
  static std::optional<std::array<double, 4>> outcome(const Position& p) {
    if (~taken(p) != 0) return std::nullopt;
    std::array<int, 4> counts{};
    std::ranges::transform(p.discs, counts.begin(), std::popcount<Cells>);
    const int most = std::ranges::max(counts);
    const double share = 1 / static_cast<double>(std::ranges::count(counts, most));
    std::array<double, 4> payoffs{};
    std::ranges::transform(counts, payoffs.begin(),
                           [&](int count) { return count == most ? share : 0; });
    return payoffs;
  }

  static damier::Key128 key(const Position& p) { return damier::hash_fields(p.discs, p.mover); }

  static std::string format_move(Move cell) {
    return {static_cast<char>('a' + cell % 8), static_cast<char>('1' + cell / 8)};
  }

  static int rows() { return 8; }
  static int columns() { return 8; }
  static char piece_at(const Position& p, damier::Cell cell) {
    for (std::size_t seat = 0; seat < 4; ++seat) {
      if ((p.discs[seat] & bit(8 * cell.row + cell.column)) != 0)
        return static_cast<char>('1' + seat);
    }
    return '.';
  }

  static Cells bit(int cell) { return Cells{1} << cell; }
  static Cells own(const Position& p) { return p.discs[static_cast<std::size_t>(p.mover)]; }
  static Cells taken(const Position& p) {
    return p.discs[0] | p.discs[1] | p.discs[2] | p.discs[3];
  }

  // Each cell's neighbour in one direction.
  static Cells step(Cells cells, std::size_t direction) {
    constexpr Cells not_a = 0xfefefefefefefefe;
    constexpr Cells not_h = 0x7f7f7f7f7f7f7f7f;
    constexpr std::array shifts{1, 7, 8, 9};
    constexpr std::array onward{not_a, not_h, ~Cells{0}, not_a};
    const std::size_t line = direction % 4;
    return direction < 4 ? cells << shifts[line] & onward[line]
                         : (cells & onward[line]) >> shifts[line];
  }

  // The unbroken runs of `others` that start beside `from`.
  static Cells runs(Cells from, Cells others, std::size_t direction) {
    Cells run = step(from, direction) & others;
    for (int length = 1; length < 6; ++length) run |= step(run, direction) & others;
    return run;
  }
};
