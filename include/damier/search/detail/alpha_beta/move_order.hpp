// The order in which a depth-limited search tries its moves.
#pragma once

#include <algorithm>
#include <climits>
#include <damier/core/evaluator.hpp>
#include <damier/search/detail/alpha_beta/history.hpp>
#include <damier/search/detail/context.hpp>
#include <span>

namespace damier::detail {

// A shallow search that orders moves does not tell apart those this far below the score wanted.
inline constexpr Score estimate_reach = 12;

template <class Move>
struct RankedMove {
  Move move;
  int index;  // In the generated list.
  int priority;
};

// Our own tracker is quicker if it is asked about all the moves at once.
template <class Tracker, class Position, class Move>
DAMIER_DETAIL_INLINE void ask_for_priorities(Tracker& tracker, const Position& position,
                                             std::span<RankedMove<Move>> moves) {
  if constexpr (requires { tracker.rank_all(position, moves); }) {
    tracker.rank_all(position, moves);
  } else {
    for (auto& ranked : moves) ranked.priority = tracker.priority(position, ranked.move);
  }
}

template <class G>
class MoveOrder {
 public:
  using Position = PositionOf<G>;
  using Move = MoveOf<G>;
  using Moves = std::span<RankedMove<Move>>;

  explicit MoveOrder(const G& game) : game_(game) {}

  // The moves in their given order. The list stays valid while deeper plies are searched.
  template <class Generated>
  DAMIER_DETAIL_INLINE Moves list(const Generated& moves, int ply) {
    RankedMove<Move>* ranked = lists_.at(ply, moves.size());
    int count = 0;
    for (Move move : moves) {
      ranked[count] = {.move = move, .index = count, .priority = -count};
      ++count;
    }
    return {ranked, static_cast<std::size_t>(count)};
  }

  // The tracker's priority plus the history heuristic. A tracker's priority is fitted to the few
  // moves of a selective search, so in a full-width one the history gets ten times the weight.
  template <class Tracker>
  DAMIER_DETAIL_INLINE void rank_by_tracker(const Position& position, Moves moves, int ply,
                                            Tracker& tracker, bool tactical) const {
    constexpr int divisor = 160;  // It brings the history to the scale of a learnt priority.
    ask_for_priorities(tracker, position, moves);
    for (auto& ranked : moves) {
      const int history = merit(position, ranked.move, ply);
      ranked.priority += tactical ? history / divisor : history / (divisor / 10);
    }
  }

  // The deeper the search, the dearer the order that pays: the history's, then the game's, then
  // that of `estimate(move, child, depth)`, a shallow search.
  template <class Estimate>
  DAMIER_DETAIL_INLINE void rank(const Position& position, Moves moves, int depth, int ply,
                                 Estimate estimate) const {
    int percent = 100;
    if ((HasPriority<G> && depth >= tuning.priority_from_depth) ||
        depth >= tuning.estimate_from_depth) {
      rank_by_children(position, moves, depth, estimate);
      if constexpr (tuning.history_percent == 0) return;
      standardise(moves);
      percent = tuning.history_percent;
    }
    for (auto& ranked : moves) ranked.priority += merit(position, ranked.move, ply) * percent / 100;
  }

  void note_played(const Position& position, const Move& move, int ply) {
    history_.note_played(game_.to_move(position), move, ply);
  }

  // The last of `tried` has cut off, and the others have not.
  void learn(const Position& position, Moves tried, int ply, int depth, bool wins) {
    // A deep result tells more than a shallow one, and a forced win most of all.
    const int by_depth = wins ? 128 : std::min(2 * depth * depth, 64);
    const int rate = tuning.history_by_depth ? by_depth : 16;
    history_.note_cut_off(game_.to_move(position), tried.back().move, ply, rate);
    for (const auto& failed : tried.first(tried.size() - 1))
      history_.note_failure(game_.to_move(position), failed.move, rate);
  }

 private:
  static constexpr Tuning tuning = tuning_of<G>;

  int merit(const Position& position, Move move, int ply) const {
    return history_.merit(game_.to_move(position), move, ply);
  }

  // A priority's unit is the game's own, so the range is stretched to match that of the history.
  static void standardise(Moves moves) {
    int least = INT_MAX;
    int highest = INT_MIN;
    for (const auto& ranked : moves) {
      least = std::min(least, ranked.priority);
      highest = std::max(highest, ranked.priority);
    }
    const double scale =
        4 * decltype(history_)::most / std::max(static_cast<double>(highest) - least, 1.0);
    for (auto& ranked : moves)
      ranked.priority =
          static_cast<int>(scale * (static_cast<double>(ranked.priority) - least)) - ranked.index;
  }

  template <class Estimate>
  void rank_by_children(const Position& position, Moves moves, int depth, Estimate estimate) const {
    for (auto& ranked : moves) {
      const Position child = game_.apply(position, ranked.move);
      if constexpr (HasPriority<G>) ranked.priority = game_.priority(position, ranked.move, child);
      if (depth < tuning.estimate_from_depth) continue;
      const int shallow = (depth - tuning.estimate_from_depth) / 8;
      ranked.priority += tuning.estimate_weight * estimate(ranked.move, child, shallow);
    }
  }

  const G& game_;
  PlyArrays<RankedMove<Move>> lists_;
  History<Move, tuning.counter_moves> history_;
};

}  // namespace damier::detail
