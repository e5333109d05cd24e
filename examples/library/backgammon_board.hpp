// Backgammon with the hooks for the web page: piles on points, and turns made checker by checker.
#pragma once

#include "backgammon.hpp"

struct BackgammonBoard : Backgammon {
  static constexpr auto board_style = damier::BoardStyle::points;

  // The first player goes from the top right to the bottom right, and the second the other way. The
  // bar is the middle column, and the last holds the checkers that are off.
  static damier::Cell cell_of(std::size_t point, damier::Player player) {
    const int number = static_cast<int>(point);
    const int along = point > 12 ? number - 13 : 12 - number;
    const int column = point == bar ? 6 : along + (along >= 6 ? 1 : 0);
    return {(point > 12) == (player == damier::Player::first) ? 0 : 1, column};
  }

  // The points have the numbers of the side to move, as its moves do.
  static damier::PageTiles page_tiles(const Position& p) {
    damier::PageTiles tiles(2, std::vector<damier::PageTile>(14));
    for (const damier::Player player : {opponent(p.mover), p.mover}) {
      for (std::size_t point = off; point <= bar; ++point) {
        const auto [row, column] = cell_of(point, player);
        damier::PageTile& tile =
            tiles[static_cast<std::size_t>(row)][static_cast<std::size_t>(column)];
        if (const int count = (player == p.mover ? p.own : p.other)[point]; count > 0)
          tile = {static_cast<int>(player), count};
        tile.shade = point == off || point == bar ? 0 : 1;
        tile.name = name(point);
      }
    }
    return tiles;
  }

  static std::vector<damier::PageCounter> page_counters(const Position& p) {
    const auto pips = [](const Side& side) {
      int sum = 0;
      for (int point = 0; const int count : side) sum += count * point++;
      return sum;
    };
    const int mover = static_cast<int>(p.mover);
    return {{"pips", pips(p.own), mover}, {"pips", pips(p.other), 1 - mover}};
  }

  // Every order of the dice and of the checkers.
  static std::vector<damier::PageWay<Move>> page_ways(const Position& p) {
    const std::vector<Move> legal = legal_moves(p);
    std::vector<damier::PageWay<Move>> ways;
    add_ways(p, {}, p.high, p.low, legal, ways);
    if (p.high != p.low) add_ways(p, {}, p.low, p.high, legal, ways);
    return ways;
  }

  static void add_ways(const Position& p, const damier::PageWay<Move>& so_far, std::size_t die,
                       std::size_t next_die, const std::vector<Move>& legal,
                       std::vector<damier::PageWay<Move>>& ways) {
    if (so_far.move.count > 0 && std::ranges::count(legal, so_far.move) > 0) ways.push_back(so_far);
    if (so_far.move.count == legal.front().count) return;
    for (std::uint32_t points = sources(p, die); points != 0; points &= points - 1) {
      damier::PageWay<Move> longer = so_far;
      Position after = p;
      extend(after, longer.move, static_cast<std::size_t>(std::countr_zero(points)), die);
      const Step step = longer.move.steps[so_far.move.count];
      longer.cells.insert(longer.cells.end(),
                          {cell_of(step.from, p.mover), cell_of(step.to, p.mover)});
      add_ways(after, longer, next_die, die, legal, ways);
    }
  }
};
