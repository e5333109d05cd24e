// The hooks that let a larger game be solved whole. Each may be given a game that is over.
#pragma once

#include <concepts>
#include <cstddef>
#include <damier/core/detail/inheritance.hpp>
#include <damier/core/game.hpp>
#include <damier/core/hooks/chance.hpp>
#include <damier/core/hooks/rules.hpp>

namespace damier {

/// The highest `tier`, and the highest `part`.
inline constexpr int max_tier = 65'535;

/// `int tier(Position)`: a count from 0 that no move raises, such as the pieces left. A table is
/// then made one tier at a time, from the lowest, and may stop at any.
template <class G>
concept HasTier = !DAMIER_DETAIL_STALE(tier, detail::KeepsRules) &&
                  requires(const G game, const PositionOf<G> position) {
                    { game.tier(position) } -> std::same_as<int>;
                  };

/// `int part(Position)`: a number from 0 that only changes when the tier falls. A tier's parts are
/// solved apart, in less memory, or at once on several machines.
template <class G>
concept HasPart = HasTier<G> && !DAMIER_DETAIL_STALE(part, detail::KeepsRules) &&
                  requires(const G game, const PositionOf<G> position) {
                    { game.part(position) } -> std::same_as<int>;
                  };

/// `int clock(Position)`: the plies left before a draw is called, where `index_of` leaves them out.
/// That only suits a game of wins, so any other then goes by its `key`.
template <class G>
concept HasClock = requires(const G game, const PositionOf<G> position) {
  { game.clock(position) } -> std::same_as<int>;
};

namespace detail {
template <class G>
concept StatesIndex = !DAMIER_DETAIL_STALE(position_at, detail::KeepsRules) &&
                      requires(const G game, const PositionOf<G> position, std::size_t index) {
                        { game.position_count() } -> std::same_as<std::size_t>;
                        { game.index_of(position) } -> std::same_as<std::size_t>;
                        { game.position_at(index) } -> std::same_as<PositionOf<G>>;
                      };

}  // namespace detail

/// The index hooks number the positions, so that a table needs no keys. Positions of equal value,
/// such as mirror images, may share a number. With `tier` the numbers rise with the tier, and then
/// with the part, and may cover only the low tiers.
///
///     std::size_t position_count();
///     std::size_t index_of(Position);    // from 0; leaves out any clock
///     Position position_at(std::size_t); // with a clock that never runs out
template <class G>
concept HasIndex = detail::StatesIndex<G> && !(HasClock<G> && (HasMargin<G> || HasPayoffs<G>));

/// With the index hooks, `MoveList<Position, N> predecessors(Position)`, once for each move that
/// leads here. A game of wins is then solved in two bytes a position, and the computer does so
/// before it plays.
template <class G>
concept HasNumbering =
    detail::StatesIndex<G> && !DAMIER_DETAIL_STALE(predecessors, detail::KeepsRules) &&
    requires(const G game, const PositionOf<G> position) {
      { game.predecessors(position) } -> detail::RangeOf<PositionOf<G>>;
    };

/// `Score take_banked(Position&)`, with `max_margin`, in a game without dice or cycles: clears the
/// points that play can no longer change, and returns the mover's lead in them. Positions that
/// differ only in those then share an entry, in a table and in the solver.
template <class G>
concept HasBank = !DAMIER_DETAIL_STALE(take_banked, detail::KeepsRules) &&
                  requires(const G game, PositionOf<G> position) {
                    { game.max_margin() } -> std::same_as<Score>;
                    { game.take_banked(position) } -> std::same_as<Score>;
                  };

}  // namespace damier
