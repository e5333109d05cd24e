// The optional members of a game. These five give the most for the least; the rest are in hooks/,
// by purpose. Each has a concept, so `static_assert(damier::HasKey<MyGame>)` catches a misspelt
// name, and `check_game` tests each against brute force.
//
// Hooks that take a position are only called on games that are not over, `key`, `piece_at` and the
// child given to `priority` excepted. A subclass that replaces a rule, or `evaluate`, loses the
// inherited hooks that stood for the old one.
#pragma once

#include <concepts>
#include <cstdint>
#include <damier/core/cell.hpp>
#include <damier/core/game.hpp>
#include <damier/core/hooks/learning.hpp>
#include <damier/core/hooks/playing.hpp>
#include <damier/core/hooks/rules.hpp>
#include <damier/core/hooks/solving.hpp>
#include <damier/core/hooks/speed.hpp>
#include <damier/core/hooks/text.hpp>
#include <string>

namespace damier {

/// `std::string format_move(Move)`: one word, different for each legal move. It is all that
/// the console, records and `run_program` need.
template <class G>
concept HasFormatMove = requires(const G game, const MoveOf<G> move) {
  { game.format_move(move) } -> std::convertible_to<std::string>;
};

/// `Score evaluate(Position)`: a guess at the position's worth for the side to move.
/// Used at the horizon of a search. Without it, every guess is 0.
template <class G>
concept HasEvaluate = requires(const G game, const PositionOf<G> position) {
  { game.evaluate(position) } -> std::same_as<Score>;
};

/// `std::uint64_t key(Position)` or `Key128 key(Position)`: differs between positions that play
/// differently, so it covers any clock, and the side to move unless both play alike. Without it
/// there is no table.
template <class G>
concept HasKey = requires(const G game, const PositionOf<G> position) {
  { game.key(position) } -> detail::TableKey;
};

/// `int priority(Position, Move, Position child)`: moves with a higher one are searched first.
/// Its unit is the game's own. It adds to what the search learns of the moves that cut off.
template <class G>
concept HasPriority = requires(const G game, const PositionOf<G> position, const MoveOf<G> move) {
  { game.priority(position, move, position) } -> std::same_as<int>;
};

/// The board as a grid, for the console, for pictures and to learn from. `Cell{0, 0}` is top left.
///
///     int rows();
///     int columns();
///     char piece_at(Position, Cell);  // `.` empty, `#` no cell; a capital is a piece of the
///                                     // first player, and a small letter one of the second
template <class G>
concept HasGrid = requires(const G game, const PositionOf<G> position) {
  { game.rows() } -> std::convertible_to<int>;
  { game.columns() } -> std::convertible_to<int>;
  { game.piece_at(position, Cell{}) } -> std::same_as<char>;
};

}  // namespace damier
