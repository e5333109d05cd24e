// The optional members of a game, which buy speed. `check_game` tests each against brute force.
// Hooks that take a position are only called on games that are not over, `key` and the child given
// to `priority` excepted. A subclass that replaces a rule, or `evaluate`, loses the inherited hooks
// that stood for the old one.
#pragma once

#include <concepts>
#include <cstdint>
#include <damier/core/detail/inheritance.hpp>
#include <damier/core/game.hpp>
#include <damier/core/random.hpp>

namespace damier {

/// Where each technique starts to pay in a game: `static constexpr Tuning tuning{...};`.
/// These numbers change speed, never a proved value.
struct Tuning {
  /// A threshold that no position reaches.
  static constexpr int never = 1 << 30;

  // The solver's thresholds count `moves_left`.
  int leaf_moves = 0;           ///< `solve_leaf` takes over at this many, and fewer.
  int table_from = 0;           ///< The table is used from this many up.
  int whole_table_from = 0;     ///< Below this, each thread keeps to a corner of the table.
  int probe_children_from = 0;  ///< Children are looked up before any is searched.
  int share_from = 10;          ///< Threads divide the moves, where they share the table.
  int estimate_from = never;    ///< Shallow searches help to order the moves.

  // The depth-limited search's thresholds count the depth left.
  int table_from_depth = 1;         ///< The table is used from this depth up.
  int priority_from_depth = 1;      ///< `priority` orders the moves.
  int estimate_from_depth = never;  ///< Shallow searches help to order the moves.

  int estimate_weight = 1;  ///< The `priority` that one point of an estimate is worth.
};

namespace detail {

template <class Key>
concept TableKey = std::same_as<Key, std::uint64_t> || std::same_as<Key, Key128>;

/// `Score evaluate(Position)`: a guess at the position's worth for the side to move.
/// Used at the horizon of a search. Without it, every guess is 0.
template <class G>
concept HasEvaluate = requires(const G game, const PositionOf<G> position) {
  { game.evaluate(position) } -> std::same_as<Score>;
};

/// `SomeEvaluator evaluator()`: a faster form of `evaluate`, with the same values.
/// See evaluator.hpp.
template <class G>
concept HasEvaluator = !DAMIER_DETAIL_STALE(evaluator, KeepsEvaluation) &&
                       requires(const G game) { game.evaluator(); };

/// `Score max_margin()`: says that `outcome` is a final margin, of at most this size, and that
/// evaluations estimate it in the same unit. The limit is `largest_margin`. Without it, only the
/// sign of `outcome` counts, and a quicker win is a better one.
template <class G>
concept HasMargin = requires(const G game) {
  { game.max_margin() } -> std::same_as<Score>;
};

/// `std::uint64_t key(Position)` or `Key128 key(Position)`: differs between positions that play
/// differently, so it covers any clock, and the side to move unless both play alike. Without it
/// there is no table.
template <class G>
concept HasKey = requires(const G game, const PositionOf<G> position) {
  { game.key(position) } -> TableKey;
};

/// `canonical_key(Position)`: the `key` of this position or of a mirror image of equal value.
/// The solver uses it in place of `key`, so that images share one entry.
template <class G>
concept HasCanonicalKey = !DAMIER_DETAIL_STALE(canonical_key, KeepsRules) &&
                          requires(const G game, const PositionOf<G> position) {
                            {
                              game.canonical_key(position)
                            } -> std::same_as<decltype(game.key(position))>;
                          };

/// `int moves_left(Position)`: the most moves that the game can still last, passes aside. It tells
/// `search` when to hand over to the solver, and the solver which `Tuning` applies.
template <class G>
concept HasMovesLeft = requires(const G game, const PositionOf<G> position) {
  { game.moves_left(position) } -> std::same_as<int>;
};

/// `int priority(Position, Move, Position child)`: moves with a higher one are searched first.
/// Without it, moves come in the order of `legal_moves`, after those that cut off before.
template <class G>
concept HasPriority = requires(const G game, const PositionOf<G> position, const MoveOf<G> move) {
  { game.priority(position, move, position) } -> std::same_as<int>;
};

/// `forced_moves(Position)`: some of the legal moves, a best one always among them: the winning
/// move, or the only defences. Used by `search` and `solve` in place of `legal_moves`.
template <class G>
concept HasForcedMoves = !DAMIER_DETAIL_STALE(forced_moves, KeepsRules) &&
                         requires(const G game, const PositionOf<G> position) {
                           { game.forced_moves(position) } -> RangeOf<MoveOf<G>>;
                         };

/// `plausible_moves(Position)`: some of the legal moves, at least one, chosen by rule of thumb.
/// Used only under `Pruning::selective`, so never in a proof.
template <class G>
concept HasPlausibleMoves = !DAMIER_DETAIL_STALE(plausible_moves, KeepsRules) &&
                            requires(const G game, const PositionOf<G> position) {
                              { game.plausible_moves(position) } -> RangeOf<MoveOf<G>>;
                            };

/// `Bounds bounds(Position, Score target)`: a range that holds the exact value. The search wants
/// to know whether the value reaches `target`, so work that cannot tell may be skipped.
template <class G>
concept HasBounds = !DAMIER_DETAIL_STALE(bounds, KeepsRules) &&
                    requires(const G game, const PositionOf<G> position) {
                      { game.bounds(position, Score{}) } -> std::same_as<Bounds>;
                    };

/// `Score solve_leaf(Position, Score target, std::uint64_t& nodes)`: solves the last
/// `tuning.leaf_moves` moves, and adds its nodes. It returns a lower bound that reaches `target`,
/// or an upper bound that falls short of it.
template <class G>
concept HasLeafSolver = !DAMIER_DETAIL_STALE(solve_leaf, KeepsRules) &&
                        requires(const G game, const PositionOf<G> position, std::uint64_t nodes) {
                          { game.solve_leaf(position, Score{}, nodes) } -> std::same_as<Score>;
                        };

/// `Move random_move(Position, Random&)`: a legal move for a rollout of `mcts`.
/// Without it, one of `legal_moves` is drawn.
template <class G>
concept HasRandomMove = !DAMIER_DETAIL_STALE(random_move, KeepsRules) &&
                        requires(const G game, const PositionOf<G> position, Random random) {
                          { game.random_move(position, random) } -> std::same_as<MoveOf<G>>;
                        };

/// Four members that let `Retrograde` do with two bytes a position. Without them it walks the game
/// from its start, and stores every position.
///
///     std::size_t position_count();
///     std::size_t index_of(Position);    // from 0; leaves out any clock
///     Position position_at(std::size_t); // with a clock that never runs out
///     MoveList<Position, N> predecessors(Position);  // once for each move that leads here
template <class G>
concept HasNumbering = !DAMIER_DETAIL_STALE(predecessors, KeepsRules) &&
                       requires(const G game, const PositionOf<G> position, std::size_t index) {
                         { game.position_count() } -> std::same_as<std::size_t>;
                         { game.index_of(position) } -> std::same_as<std::size_t>;
                         { game.position_at(index) } -> std::same_as<PositionOf<G>>;
                         { game.predecessors(position) } -> RangeOf<PositionOf<G>>;
                       };

/// `int clock(Position)`: the plies left before a draw is called, where `index_of` leaves them out.
template <class G>
concept HasClock = requires(const G game, const PositionOf<G> position) {
  { game.clock(position) } -> std::same_as<int>;
};

/// `static constexpr Tuning tuning`: see `Tuning`.
template <class G>
concept HasTuning = std::same_as<decltype(G::tuning), const Tuning>;

/// `auto specialize(Position, auto visit)`: returns `visit(faster_game, same_position)`, where the
/// faster game has the same `Move` and the same rules, in storage that suits this object's size.
template <class G>
concept HasSpecialize = !DAMIER_DETAIL_STALE(template specialize<AnyVisitor>, KeepsSearchHooks) &&
                        requires(const G game, const PositionOf<G> position) {
                          game.specialize(position, AnyVisitor{});
                        };

}  // namespace detail
}  // namespace damier
