// What a search may skip, shorten or lengthen. Alpha-beta asks at four points of each node, in the
// order of this file. One of two policies has the numbers.
#pragma once

#include <damier/search/detail/alpha_beta/measured_pruning.hpp>
#include <damier/search/detail/alpha_beta/probcut.hpp>
#include <damier/search/detail/alpha_beta/tactical_pruning.hpp>

namespace damier::detail {

template <class G, class E>
class Selectivity {
 public:
  using Position = PositionOf<G>;
  using Tracker = typename Horizon<G, E>::Tracker;
  using Policy = std::conditional_t<HasTactics<E, G>, TacticalPruning<G, E>, MeasuredPruning<G, E>>;

  static bool can_prune(const G& game) {
    if (std::same_as<G, AnyGame>) return hooks_of(game).evaluate || hooks_of(game).plausible_moves;
    return Policy::prunes || HasForecast<E, G> || HasPlausibleMoves<G>;
  }

  Selectivity(const Context<G, E>& context, Tracker& tracker, NodeCounter& counter)
      : game_(context.game),
        evaluator_(context.evaluator),
        horizon_(context, tracker, counter),
        policy_(horizon_, evaluator_) {}

  void begin(const Position& root, SelectivityLevel level) {
    level_ = level;
    policy_.begin(root, level != full_width);
  }

  SelectivityLevel level() const { return level_; }
  Policy& policy() { return policy_; }
  std::uint64_t& inexact_leaves() { return horizon_.inexact_leaves; }

  // Half the width of an aspiration window, or 0 for none.
  Score aspiration(Score score) const {
    if (!hooks_of(game_).techniques.aspiration) return 0;
    return policy_.aspiration().value_or(2 + std::abs(score) / 16 + (has_margin(game_) ? 0 : 16));
  }

  // 1. Before the moves: a score that a null-window node may return without them, by futility or
  // else by ProbCut. `reaches(depth, bar)` is a shallow search.
  template <class Search>
  DAMIER_DETAIL_INLINE std::optional<Score> before_moves(const Position& position, int depth,
                                                         Bounds window, int ply, bool principal,
                                                         Search reaches) {
    if (level_ == full_width) return std::nullopt;
    policy_.enter(position, ply);
    std::optional<Score> score;
    if (principal || !policy_.try_futility(position, depth, window, ply, score) || score ||
        !policy_.tries_probcut(depth))
      return score;
    return try_probcut(position, depth, window.upper, level_, reaches);
  }

  // Internal iterative reduction: a node for which the table has no move is seldom worth its depth.
  DAMIER_DETAIL_INLINE int depth_without_hint(int depth) const {
    return level_ != full_width && depth >= std::max(tuning_of<G>.shorten_from_depth, 2) ? depth - 1
                                                                                         : depth;
  }

  // 2. Which moves: calls `use` with those that are worth a search.
  template <class Use>
  DAMIER_DETAIL_INLINE auto with_moves(const Position& position, Use use) {
    if constexpr (HasTactics<E, G>) {
      if (policy_.is_on()) {
        ++inexact_leaves();
        return use(horizon_.tracker.plausible_moves(position));
      }
    }
    if constexpr (HasPlausibleMoves<G>) {
      if (hooks_of(game_).plausible_moves && level_ != full_width) {
        ++inexact_leaves();
        return use(game_.plausible_moves(position));
      }
    }
    if constexpr (HasForcedMoves<G>) {
      if (!horizon_.like_minimax) return use(game_.forced_moves(position));
    }
    return use(game_.legal_moves(position));
  }

  // 3. How deep for each.
  DAMIER_DETAIL_INLINE Depths for_move(const Position& position, const Turn& turn) {
    if (!policy_.is_on()) return {turn.depth, turn.depth};
    // A side that is losing looks at every defence.
    return policy_.for_move(position, turn, !has_margin(game_) && is_loss(turn.best));
  }

  Depths for_root_move(int depth, std::size_t tried) const {
    return policy_.is_on() ? policy_.for_root_move(depth, tried) : Depths{depth, depth};
  }

  // 4. At the horizon: the evaluation, once the position is quiet.
  DAMIER_DETAIL_INLINE Score at_horizon(const Position& position, Bounds window, int ply) {
    return policy_.at_horizon(position, window, ply);
  }

  // ProbCut: the bound that a search to `depth` would very likely give, if a shallow one tells. The
  // solver asks this too.
  template <class Search>
  std::optional<Score> try_probcut([[maybe_unused]] const Position& position,
                                   [[maybe_unused]] int depth, [[maybe_unused]] Score target,
                                   [[maybe_unused]] SelectivityLevel level,
                                   [[maybe_unused]] Search reaches) {
    if constexpr (HasForecast<E, G>) {
      if (const std::optional<Forecast> forecast = evaluator_.forecast(position, depth)) {
        return probcut(game_, target, horizon_.evaluate(position), *forecast, level,
                       [&](Score bar) { return reaches(forecast->depth, bar); });
      }
    }
    return std::nullopt;
  }

 private:
  const G& game_;
  const E& evaluator_;
  SelectivityLevel level_ = full_width;
  Horizon<G, E> horizon_;
  Policy policy_;
};

}  // namespace damier::detail
