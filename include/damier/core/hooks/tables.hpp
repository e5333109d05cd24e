// The hooks that let a larger game be solved whole.
#pragma once

#include <concepts>
#include <cstddef>
#include <damier/core/detail/inheritance.hpp>
#include <damier/core/game.hpp>

namespace damier {

/// Four members that let `Retrograde` do with two bytes a position. Without them it walks the game
/// from its start, and stores every position.
///
///     std::size_t position_count();
///     std::size_t index_of(Position);    // from 0; leaves out any clock
///     Position position_at(std::size_t); // with a clock that never runs out
///     MoveList<Position, N> predecessors(Position);  // once for each move that leads here
template <class G>
concept HasNumbering = !DAMIER_DETAIL_STALE(predecessors, detail::KeepsRules) &&
                       requires(const G game, const PositionOf<G> position, std::size_t index) {
                         { game.position_count() } -> std::same_as<std::size_t>;
                         { game.index_of(position) } -> std::same_as<std::size_t>;
                         { game.position_at(index) } -> std::same_as<PositionOf<G>>;
                         { game.predecessors(position) } -> detail::RangeOf<PositionOf<G>>;
                       };

/// `int clock(Position)`: the plies left before a draw is called, where `index_of` leaves them out.
template <class G>
concept HasClock = requires(const G game, const PositionOf<G> position) {
  { game.clock(position) } -> std::same_as<int>;
};

}  // namespace damier
