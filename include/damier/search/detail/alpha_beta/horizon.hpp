// Evaluation, and the quiescence search behind it, for one thread of a depth-limited search.
#pragma once

#include <damier/core/evaluator.hpp>
#include <damier/search/detail/alpha_beta/quiescence.hpp>

namespace damier::detail {

template <class G, class E>
struct Horizon {
  using Position = PositionOf<G>;
  using Tracker = decltype(make_tracker<G>(std::declval<const E&>()));

  Horizon(const Context<G, E>& context, Tracker& own_tracker, NodeCounter& own_counter)
      : game(context.game),
        tracker(own_tracker),
        counter(own_counter),
        like_minimax(context.options.pruning == Pruning::minimax),
        quiescence(game, tracker, counter) {}

  // For a decision about the search. It does not become a score.
  DAMIER_DETAIL_INLINE Score static_score(const Position& position) {
    return clamp_evaluation(game, tracker.evaluate(position));
  }

  DAMIER_DETAIL_INLINE Score evaluate(const Position& position) {
    ++inexact_leaves;
    return static_score(position);
  }

  // The evaluation once any noisy moves have been played out.
  DAMIER_DETAIL_INLINE Score quiet_score([[maybe_unused]] const Position& position,
                                         Score evaluation, [[maybe_unused]] Bounds window) {
    if constexpr (HasNoisyMoves<G>) {
      if (!like_minimax) return quiescence.search(position, evaluation, window);
    }
    return evaluation;
  }

  const G& game;
  Tracker& tracker;
  NodeCounter& counter;
  bool like_minimax;
  Quiescence<G, Tracker> quiescence;
  // Counts evaluations and prunings. A subtree that adds none has been proved.
  std::uint64_t inexact_leaves = 0;
};

}  // namespace damier::detail
