// The hooks that dress a game for the web page. Nothing else reads them.
#pragma once

#include <concepts>
#include <damier/core/cell.hpp>
#include <damier/core/game.hpp>
#include <string>
#include <vector>

namespace damier {

/// A number that stands beside the board.
struct PageCounter {
  std::string name;  ///< Such as `waiting`. Without one, it is the seat's points.
  int value = 0;     ///< The number.
  int seat = -1;     ///< Whose it is, from 0; or -1 for nobody's.
};

/// `std::vector<PageCounter> page_counters(Position)`: what the board does not show.
template <class G>
concept HasPageCounters = requires(const G game, const PositionOf<G> position) {
  { game.page_counters(position) } -> std::same_as<std::vector<PageCounter>>;
};

/// One place of a board.
struct PageTile {
  int seat = -1;        ///< Whose pieces lie there, from 0; or -1 for nobody's.
  int pieces = 0;       ///< How many.
  std::string label{};  ///< It is written on the piece, or else on the tile.
  int shade = 0;        ///< From 0, a plain tile, to 12, the most striking.
  std::string name{};   ///< For messages and screen readers. By default `a1` is at the top left.
  bool exists = true;   ///< Or else it is a gap in the board.
};

/// Rows of equal length, from the top. Every position has as many.
using PageTiles = std::vector<std::vector<PageTile>>;

/// `PageTiles page_tiles(Position)`: for a board with piles or numbers, in place of the grid.
template <class G>
concept HasPageTiles = requires(const G game, const PositionOf<G> position) {
  { game.page_tiles(position) } -> std::same_as<PageTiles>;
};

/// One way to make a move by hand.
template <class Move>
struct PageWay {
  Move move;                ///< A legal one.
  std::vector<Cell> cells;  ///< For each step in turn, where a piece is taken and where it is put.
};

/// `std::vector<PageWay<Move>> page_ways(Position)`: for moves of several steps, which the player
/// may take in any order. A move that it leaves out gets a button.
template <class G>
concept HasPageWays = requires(const G game, const PositionOf<G> position) {
  { game.page_ways(position) } -> std::same_as<std::vector<PageWay<MoveOf<G>>>>;
};

}  // namespace damier
