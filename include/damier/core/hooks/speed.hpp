// The hooks for the last few percent of speed.
#pragma once

#include <concepts>
#include <damier/core/detail/inheritance.hpp>
#include <damier/core/game.hpp>

namespace damier {

/// Where each technique starts to pay in a game: `static constexpr Tuning tuning{...};`.
/// These numbers change speed, never a proved value.
struct Tuning {
  /// A threshold that no position reaches.
  static constexpr int never = 1 << 30;

  // The solver's thresholds count `moves_left`.
  int leaf_moves = 0;           ///< `solve_leaf` takes over at this many, and fewer.
  int table_from = 0;           ///< The table is used from this many up.
  int whole_table_from = 0;     ///< Below this, each thread keeps to a private zone of the table.
  int probe_children_from = 0;  ///< Children are looked up before any is searched.
  int share_from = 10;          ///< Threads divide the moves, where they share the table.
  int estimate_from = never;    ///< The evaluation helps to guess which move is cheapest to prove.

  // The depth-limited search's thresholds count the depth left.
  int table_from_depth = 1;         ///< The table is used from this depth up.
  int priority_from_depth = 1;      ///< `priority` orders the moves.
  int estimate_from_depth = never;  ///< Shallow searches help to order the moves.

  int estimate_weight = 1;  ///< The `priority` that one point of an estimate is worth.

  int solver_lead = 10;  ///< The solver sees this many plies further than the search in equal time.

  // The history, killer and counter-move heuristics.
  int history_percent = 100;  ///< Their weight beside `priority`; with 0, it alone decides.

  bool counter_moves = true;  ///< Whether the move that last refuted the previous one comes early.
  bool history_by_depth = true;  ///< Whether deep cut-offs, and wins, count for more.

  int light_moves = 0;  ///< The solver uses `visit_children` at this many `moves_left`, and fewer.
  /// The most `priority` that the solver's history may add. Without that hook, it alone decides.
  int solver_history = 0;

  /// Within `light_moves`, positions are evaluated from this many `moves_left` up.
  int light_estimate_from = never;
  /// How far the evaluation of an ending usually is from its value.
  int estimate_error = 8;

  /// From this depth up, a selective search takes a ply off a position for
  /// which the table has no move.
  int shorten_from_depth = never;
};

/// `static constexpr Tuning tuning`: see `Tuning`.
template <class G>
concept HasTuning = std::same_as<decltype(G::tuning), const Tuning>;

/// `void visit_children(Position, auto visit)`: calls `visit(child)` with the position after each
/// legal move, the most promising first, until that returns true. A game may be able to make and
/// rank them faster together than one by one. It needs `moves_left`, `key` and
/// `tuning.light_moves`.
template <class G>
concept HasChildVisitor =
    !DAMIER_DETAIL_STALE(template visit_children<detail::AnyChildVisitor>, detail::KeepsRules) &&
    requires(const G game, const PositionOf<G> position) {
      game.visit_children(position, detail::AnyChildVisitor{});
    };

/// `auto specialize(Position, auto visit)`: returns `visit(faster_game, same_position)`, where the
/// faster game has the same `Move` and the same rules, in storage that suits this object's size.
template <class G>
concept HasSpecialize =
    !DAMIER_DETAIL_STALE(template specialize<detail::AnyVisitor>, detail::KeepsSearchHooks) &&
    requires(const G game, const PositionOf<G> position) {
      game.specialize(position, detail::AnyVisitor{});
    };

}  // namespace damier
