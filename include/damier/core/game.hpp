// What a game must state. The optional members are in hooks.hpp.
#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <damier/core/key.hpp>
#include <damier/core/move_list.hpp>
#include <damier/core/score.hpp>
#include <optional>
#include <type_traits>
#include <utility>

namespace damier {

/// The type of a game's positions: a small value that holds the side to move.
template <class G>
using PositionOf = typename G::Position;

/// The type of a game's moves: a small value with `==`. A pass is an ordinary move.
template <class G>
using MoveOf = typename G::Move;

/// The most seats in a game.
inline constexpr int max_seats = 8;

namespace detail {

template <class Outcome>
inline constexpr std::size_t seats_in = 0;
template <std::size_t Seats>
inline constexpr std::size_t seats_in<std::optional<std::array<double, Seats>>> = Seats;

template <class G>
using OutcomeOf = decltype(std::declval<const G&>().outcome(std::declval<const PositionOf<G>&>()));

}  // namespace detail

/// A game whose `outcome` is an array of N payoffs has N seats, from 1 to `max_seats`. Each seat
/// plays for its own payoff. The scale is the game's own, and the sum need not be constant.
///
///     int to_move(Position) const;                                   // the seat, from 0
///     std::optional<std::array<double, N>> outcome(Position) const;  // more is better
template <class G>
concept HasSeats = detail::seats_in<detail::OutcomeOf<G>> > 0;

namespace detail {

template <class Range, class Move>
concept RangeOf = requires(const Range range) {
  { *range.begin() } -> std::convertible_to<Move>;
  { range.begin() != range.end() } -> std::convertible_to<bool>;
  { range.size() } -> std::convertible_to<std::size_t>;
};

template <class Key>
concept TableKey = std::same_as<Key, std::uint64_t> || std::same_as<Key, Key128>;

template <class G>
concept HasPosition = std::semiregular<PositionOf<G>>;

template <class G>
concept HasMove = std::regular<MoveOf<G>>;

template <class G>
concept HasStart = requires(const G game) {
  { game.start() } -> std::same_as<PositionOf<G>>;
};

template <class G>
concept HasToMove = requires(const G game, const PositionOf<G> position) {
  { game.to_move(position) } -> std::same_as<std::conditional_t<HasSeats<G>, int, Player>>;
};

template <class G>
concept HasLegalMoves = requires(const G game, const PositionOf<G> position) {
  { game.legal_moves(position) } -> RangeOf<MoveOf<G>>;
};

template <class G>
concept HasApply = requires(const G game, const PositionOf<G> position, const MoveOf<G> move) {
  { game.apply(position, move) } -> std::same_as<PositionOf<G>>;
};

template <class G>
concept HasOutcome = std::same_as<OutcomeOf<G>, std::optional<Score>> ||
                     (HasSeats<G> && seats_in<OutcomeOf<G>> <= max_seats);

}  // namespace detail

/// The rules of a game without secrets. The object holds any run-time size, never changes, and is
/// read by several threads at once. These are for two players; for any other number see `HasSeats`.
///
///     Position start() const;
///     Player to_move(Position) const;       // the same side may move twice running
///     MoveList<Move, N> legal_moves(Position) const;  // or any container; not empty in play
///     Position apply(Position, Move) const;           // the move is a legal one
///     std::optional<Score> outcome(Position) const;   // once the game is over: `win`, `draw`
///                                                     // or `loss`, for the side to move
template <class G>
concept Game = std::copy_constructible<G> && detail::HasPosition<G> && detail::HasMove<G> &&
               detail::HasStart<G> && detail::HasToMove<G> && detail::HasLegalMoves<G> &&
               detail::HasApply<G> && detail::HasOutcome<G>;

}  // namespace damier
