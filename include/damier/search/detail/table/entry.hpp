// What the table remembers of one position.
#pragma once

#include <algorithm>
#include <damier/core/score.hpp>
#include <damier/search/limits.hpp>

namespace damier::detail {

// How boldly a search prunes forward: 0 not at all, and each step up is bolder.
using SelectivityLevel = int;
inline constexpr SelectivityLevel full_width = 0;
inline constexpr SelectivityLevel most_selective = 3;

struct Entry {
  static constexpr int no_move = 1023;

  Bounds bounds{};
  // The best move's place in the generated list. Only a hint for ordering, so it may be stale.
  int move = no_move;
  // The depth searched. The solver's entries lie above `max_depth`, by the effort that they took.
  int depth = 0;
  SelectivityLevel level = full_width;
  // No evaluation was taken for a score: the bounds are about the end of the game.
  bool reaches_end = false;

  bool is_proof() const { return reaches_end && level == full_width; }
};

// The bounds that a fail-soft search in the window (alpha, beta) has shown.
constexpr Bounds bounds_shown(Score score, Score alpha, Score beta) {
  return {score > alpha ? score : -infinite_score, score < beta ? score : infinite_score};
}

// Combines two findings on one position.
inline Entry merge(const Entry& old, Entry fresh) {
  const bool old_is_better = fresh.reaches_end ? old.is_proof() && !fresh.is_proof()
                                               : old.depth > fresh.depth + 1 &&
                                                     (old.reaches_end || old.level <= fresh.level);
  if (old_is_better) return old;
  if (fresh.move == Entry::no_move) fresh.move = old.move;
  const bool same_question = old.level == fresh.level && old.reaches_end == fresh.reaches_end &&
                             (old.reaches_end || old.depth == fresh.depth);
  const Bounds both{std::max(old.bounds.lower, fresh.bounds.lower),
                    std::min(old.bounds.upper, fresh.bounds.upper)};
  if (same_question && both.lower <= both.upper) {
    fresh.bounds = both;
    fresh.depth = std::max(old.depth, fresh.depth);
  }
  return fresh;
}

}  // namespace damier::detail
