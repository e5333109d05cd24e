// The hooks that make a proof shorter. A wrong one gives wrong values, so run `check_game`.
#pragma once

#include <concepts>
#include <cstdint>
#include <damier/core/detail/inheritance.hpp>
#include <damier/core/game.hpp>
#include <optional>
#include <vector>

namespace damier {

/// `forced_moves(Position)`: some of the legal moves, a best one always among them: the winning
/// move, or the only defences. Used by `search` and `solve` in place of `legal_moves`.
template <class G>
concept HasForcedMoves = !DAMIER_DETAIL_STALE(forced_moves, detail::KeepsRules) &&
                         requires(const G game, const PositionOf<G> position) {
                           { game.forced_moves(position) } -> detail::RangeOf<MoveOf<G>>;
                         };

/// `Bounds bounds(Position, Score target)`: a range that holds the exact value. The search wants
/// to know whether the value reaches `target`, so work that cannot tell may be skipped.
template <class G>
concept HasBounds = !DAMIER_DETAIL_STALE(bounds, detail::KeepsRules) &&
                    requires(const G game, const PositionOf<G> position) {
                      { game.bounds(position, Score{}) } -> std::same_as<Bounds>;
                    };

/// `canonical_key(Position)`: the `key` of this position or of a mirror image of equal value.
/// The solver uses it in place of `key`, so that images share one entry.
template <class G>
concept HasCanonicalKey = !DAMIER_DETAIL_STALE(canonical_key, detail::KeepsRules) &&
                          requires(const G game, const PositionOf<G> position) {
                            {
                              game.canonical_key(position)
                            } -> std::same_as<decltype(game.key(position))>;
                          };

/// `Score solve_leaf(Position, Score target, std::uint64_t& nodes)`: solves the last
/// `tuning.leaf_moves` moves, and adds its nodes. It returns a lower bound that reaches `target`,
/// or an upper bound that falls short of it.
template <class G>
concept HasLeafSolver = !DAMIER_DETAIL_STALE(solve_leaf, detail::KeepsRules) &&
                        requires(const G game, const PositionOf<G> position, std::uint64_t nodes) {
                          { game.solve_leaf(position, Score{}, nodes) } -> std::same_as<Score>;
                        };

/// A move against which a strategy may fail.
template <class Position>
struct Doubt {
  Position moved;     ///< After the move.
  Position answered;  ///< After the strategy's answer. It is only read if a doubt follows it.
  int parent;         ///< The place in the list of the earlier doubt that it follows, or -1.
};

/// Shows cheaply that the side to move falls short of a target, where that looks likely:
///
///     std::optional<Score> try_strategy(Position, Score target,
///                                       std::vector<Doubt<Position>>& doubts, std::uint64_t&
///                                       nodes);
///
/// It plays every move of that side, answers each by a rule of thumb, and so on to the end of the
/// game. Since nothing is taken back, the lines can be played side by side. It adds to `doubts`
/// each move on the way to a line that it does not refute, and the solver searches just those. It
/// returns an upper bound, below `target`, for all the other lines; or nothing, if it has not
/// tried.
///
/// The sides must take turns. It needs `max_margin`, `visit_children` and
/// `tuning.light_estimate_from`.
template <class G>
concept HasStrategy = !DAMIER_DETAIL_STALE(try_strategy, detail::KeepsRules) &&
                      requires(const G game, const PositionOf<G> position,
                               std::vector<Doubt<PositionOf<G>>> doubts, std::uint64_t nodes) {
                        {
                          game.try_strategy(position, Score{}, doubts, nodes)
                        } -> std::same_as<std::optional<Score>>;
                      };

/// `std::optional<Easier> relaxed(Position, Player attacker)`: another game, far quicker to solve,
/// which `Player::first` wins from its `start()` whenever the attacker can win this position. The
/// solver tries it at the root, to prove a draw.
template <class G>
concept HasRelaxation =
    !DAMIER_DETAIL_STALE(relaxed, detail::KeepsRules) &&
    requires(const G game, const PositionOf<G> position) {
      requires Game<typename decltype(game.relaxed(position, Player::first))::value_type>;
    };

}  // namespace damier
