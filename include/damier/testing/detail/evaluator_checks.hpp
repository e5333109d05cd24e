// The checks that `check_game` makes of a game's evaluator and its tracker.
#pragma once

#include <algorithm>
#include <damier/core/evaluator.hpp>
#include <damier/core/notation.hpp>
#include <damier/search/limits.hpp>
#include <damier/testing/detail/broken_rule.hpp>
#include <span>
#include <vector>

namespace damier::detail {

// A tracker that has followed a game must say what one that starts from its end says. `value` holds
// the position's value, and `follows_up` is whether two moves have been pushed.
template <class G, class E, class Tracker>
void check_tracker(const G& game, const E& evaluator, Tracker& tracker,
                   const PositionOf<G>& position, [[maybe_unused]] Bounds value,
                   [[maybe_unused]] bool follows_up) {
  require(tracker.evaluate(position) == evaluator(position), "tracker",
          "after push or pop, it differs from evaluate");
  auto fresh = make_tracker<G>(evaluator);
  fresh.reset(position);
  const std::vector<MoveOf<G>> legal = to_vector<G>(game.legal_moves(position));
  if constexpr (HasTrackedPriority<E, G>) {
    for (const MoveOf<G> move : legal) {
      require(tracker.priority(position, move) == fresh.priority(position, move), "tracker",
              "after push or pop, its priority differs from that after reset");
    }
  }
  if constexpr (HasTactics<E, G>) {
    if (!evaluator.margins()) return;
    require_some_of(legal, tracker.plausible_moves(position), "plausible_moves");
    require_legal(legal, tracker.noisy_moves(position, false), "noisy_moves");
    if (follows_up) require_legal(legal, tracker.noisy_moves(position, true), "noisy_moves");
    const Appraisal seen = tracker.appraise(position);
    const Appraisal afresh = fresh.appraise(position);
    require(seen.score == afresh.score && seen.threatened == afresh.threatened, "appraise",
            "after push or pop, it differs from that after reset");
    require(std::abs(seen.score) <= win, "appraise", "its score is beyond a win");
    if (!is_distance(game, seen.score)) return;
    require(seen.score > 0 ? value.upper > draw : value.lower < draw, "appraise",
            "it promises a win or a loss that is not there");
  }
}

// The tracker follows part of the game, and then steps into a move and out again.
template <class G>
void check_evaluator(const G& game, const PositionOf<G>& position,
                     const std::vector<MoveOf<G>>& path, Bounds value, Random& random) {
  const auto evaluator = game.evaluator();
  if constexpr (HasEvaluate<G>)
    require(evaluator(position) == game.evaluate(position), "evaluator",
            "it differs from evaluate");
  auto tracker = make_tracker<G>(evaluator);
  const std::size_t pushed = std::min<std::size_t>(path.size(), random.below(max_depth));
  PositionOf<G> now = apply_all(game, game.start(), std::span(path).first(path.size() - pushed));
  tracker.reset(now);
  for (const MoveOf<G> move : std::span(path).last(pushed)) {
    const PositionOf<G> child = game.apply(now, move);
    tracker.push(now, move, child);
    now = child;
  }
  check_tracker(game, evaluator, tracker, position, value, pushed >= 2);
  const MoveOf<G> move = random.pick(to_vector<G>(game.legal_moves(position)));
  const PositionOf<G> child = game.apply(position, move);
  tracker.push(position, move, child);
  if (!game.outcome(child)) check_tracker(game, evaluator, tracker, child, {}, false);
  tracker.pop();
  check_tracker(game, evaluator, tracker, position, value, false);
}

}  // namespace damier::detail
