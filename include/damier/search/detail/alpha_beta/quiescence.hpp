// Quiescence search: plays out the game's `noisy_moves` before an evaluation is trusted.
#pragma once

#include <damier/core/detail/scoring.hpp>
#include <damier/search/detail/budget.hpp>
#include <damier/search/detail/context.hpp>

namespace damier::detail {

template <class G, class Tracker>
class Quiescence {
 public:
  using Position = PositionOf<G>;
  using Move = MoveOf<G>;

  Quiescence(const G& game, Tracker& tracker, NodeCounter& counter)
      : game_(game), tracker_(tracker), counter_(counter) {}

  Score search(const Position& position, Score evaluation, Bounds window) {
    nodes_left_ = most_nodes;
    return search(position, evaluation, window, 0);
  }

 private:
  // Whatever the game, one horizon costs no more than this and the moves of one position.
  static constexpr int most_nodes = 32;

  struct Child {
    Position position;
    Move move;
    Score evaluation;  // For its own side to move.
    int priority;      // The same for the parent's.
  };

  Score search(const Position& position, Score evaluation, Bounds window, int ply) {
    if (nodes_left_ <= 0) return evaluation;

    // Standing pat takes it that some quiet move keeps the evaluation. The test for one costs
    // more than all else here, so it is dropped in a game that nearly always has one.
    const bool may_be_forced = 4 * forced_ + 16 > tested_;
    if (!may_be_forced && evaluation >= window.upper) return evaluation;
    const auto moves = game_.noisy_moves(position);
    if (moves.size() == 0) return evaluation;
    const bool forced = may_be_forced && moves.size() == game_.legal_moves(position).size();
    tested_ += may_be_forced ? 1 : 0;
    forced_ += forced ? 1 : 0;
    if (!forced && evaluation >= window.upper) return evaluation;
    return search_moves(position, moves, forced ? -infinite_score : evaluation, window, ply);
  }

  template <class Moves>
  Score search_moves(const Position& position, const Moves& moves, Score best, Bounds window,
                     int ply) {
    Child* const first = children_.at(ply, moves.size());
    Child* last = first;
    for (Move move : moves) {
      if (!counter_.tick()) return 0;
      Child& child = *last;
      child.position = game_.apply(position, move);
      const Ply step(game_, position, child.position);
      if (const auto outcome = game_.outcome(child.position)) {
        best = std::max(best, step.for_parent(final_score(game_, *outcome)));
        continue;
      }
      tracker_.push(position, move, child.position);
      child.evaluation = clamp_evaluation(game_, tracker_.evaluate(child.position));
      tracker_.pop();
      child.move = move;
      child.priority = step.for_parent(child.evaluation);
      ++last;
    }
    nodes_left_ -= static_cast<int>(moves.size());
    for (Child* child = first; child < last && best < window.upper; ++child) {
      bring_best_forward(child, last);
      window.lower = std::max(window.lower, best);
      const Ply step(game_, position, child->position);
      tracker_.push(position, child->move, child->position);
      best = std::max(best, step.for_parent(search(child->position, child->evaluation,
                                                   step.for_child(window), ply + 1)));
      tracker_.pop();
    }
    return best;
  }

  const G& game_;
  Tracker& tracker_;
  NodeCounter& counter_;

  PlyArrays<Child> children_;
  int nodes_left_ = 0;
  std::uint64_t tested_ = 0;
  std::uint64_t forced_ = 0;
};

}  // namespace damier::detail
