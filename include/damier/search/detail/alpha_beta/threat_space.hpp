// Threat-space search (gomoku's VCF), as a quiescence search: it looks for a win by a series of
// moves that each force the reply.
#pragma once

#include <algorithm>
#include <damier/core/detail/defaults.hpp>
#include <damier/core/detail/scoring.hpp>
#include <damier/search/detail/budget.hpp>
#include <optional>

namespace damier::detail {

template <class G, class Tracker>
class ThreatSpaceSearch {
 public:
  using Position = PositionOf<G>;

  ThreatSpaceSearch(const G& game, Tracker& tracker, NodeCounter& counter)
      : game_(game), tracker_(tracker), counter_(counter) {}

  // The score of a win for the side to move, if one is found.
  std::optional<Score> find(const Position& position, int attacks = 0) {
    if (attacks == most_attacks) return std::nullopt;
    for (MoveOf<G> move : tracker_.noisy_moves(position, attacks > 0)) {
      const Score score =
          play(position, move, [&](const Position& child) { return defend(child, attacks); });
      if (is_win(score)) return score;
    }
    return std::nullopt;
  }

 private:
  static constexpr int most_attacks = 12;

  // The defender's loss, or `draw` as soon as a reply holds.
  Score defend(const Position& position, int attacks) {
    if (const Bounds known = bounds(game_, position, draw); is_loss(known.upper))
      return known.upper;
    Score best = loss;
    for (MoveOf<G> move : forced_moves(game_, position)) {
      best = std::max(best, play(position, move, [&](const Position& child) {
                        const Score score = promise_of(child);
                        return is_win(score) ? score : find(child, attacks + 1).value_or(draw);
                      }));
      if (!is_loss(best)) return draw;
    }
    return best;
  }

  Score promise_of(const Position& position) {
    if constexpr (requires { tracker_.promised_win(position); }) {
      return tracker_.promised_win(position);
    } else {
      return tracker_.appraise(position).score;
    }
  }

  template <class Search>
  Score play(const Position& position, MoveOf<G> move, Search search) {
    if (!counter_.tick()) return draw;
    const Position child = game_.apply(position, move);
    const Ply step(game_, position, child);
    if (const auto outcome = game_.outcome(child))
      return step.for_parent(final_score(game_, *outcome));
    tracker_.push(position, move, child);
    const Score score = search(child);
    tracker_.pop();
    return step.for_parent(score);
  }

  const G& game_;
  Tracker& tracker_;
  NodeCounter& counter_;
};

}  // namespace damier::detail
