// Forward pruning for an evaluator that knows the game's threats, and states its own `Margins`.
#pragma once

#include <damier/search/detail/alpha_beta/horizon.hpp>
#include <damier/search/detail/alpha_beta/odds.hpp>
#include <damier/search/detail/alpha_beta/threat_space.hpp>

namespace damier::detail {

template <class G, class E>
class TacticalPruning {
  using Position = PositionOf<G>;

 public:
  static constexpr bool prunes = true;

  static bool tries_probcut(int /*depth*/) { return true; }

  TacticalPruning(Horizon<G, E>& horizon, const E& evaluator)
      : horizon_(horizon),
        stated_(evaluator.margins().has_value()),
        margins_(evaluator.margins().value_or(Margins{})) {}

  void begin(const Position& /*root*/, bool selective) {
    on_ = selective && stated_;
    if constexpr (HasOdds<E, G>) odds_.is_on = on_ && horizon_.tracker.gives_odds();
  }
  bool is_on() const { return on_; }
  bool goes_by_odds() const { return HasOdds<E, G> && odds_.is_on; }

  DAMIER_DETAIL_INLINE void note_odds(std::span<const RankedMove<MoveOf<G>>> moves, int ply) {
    odds_.note(moves, ply);
  }

  // The margins are given, so nothing is measured.
  static std::optional<Score> aspiration() { return std::nullopt; }
  static void enter(const Position& /*position*/, int /*ply*/) {}
  static void order(const auto&... /*node*/) {}
  static void note_result(Score /*score*/) {}

  // Returns whether the node is safe to prune in other ways.
  DAMIER_DETAIL_INLINE bool try_futility(const Position& position, int depth, Bounds window,
                                         int ply, std::optional<Score>& score) {
    if (!on_) return true;
    // 1. The threats on the board may win outright, or need an answer.
    const Appraisal seen = appraise(position);
    if (is_win(seen.score) && seen.score >= window.upper) score = seen.score;
    if (score || seen.threatened) return false;
    if (!techniques.futility || is_decided(window.upper)) return true;

    if (seen.score - margins_.futility * depth >= window.upper) {
      // 2. Reverse futility: so far ahead that the opponent will not catch up in the depth left.
      score = seen.score;
    } else if (depth <= 4 && seen.score + margins_.razoring * depth < window.upper) {
      // 3. Razoring: so far behind that only a series of threats could help.
      score = at_horizon(position, window, ply);
    }
    return true;
  }

  DAMIER_DETAIL_INLINE Depths for_move(const Position& position, const Turn& turn, bool losing) {
    const int depth = turn.depth;
    // An only move is extended: it costs no depth.
    if (techniques.extensions && turn.count == 1) return {depth + 1, depth + 1};
    if (goes_by_odds()) return by_odds(turn, losing);
    // Move-count pruning: the moves after the first few are skipped.
    const bool late =
        static_cast<int>(turn.tried) >= margins_.moves + margins_.moves_per_depth * depth;
    if (techniques.move_counts && late && !losing && !appraise(position).threatened) return {};
    return reduced(depth, turn.principal, turn.tried);
  }

  Depths for_root_move(int depth, std::size_t tried) const { return reduced(depth, true, tried); }

  DAMIER_DETAIL_INLINE Score at_horizon(const Position& position, Bounds window, int /*ply*/) {
    if (!on_) return horizon_.quiet_score(position, horizon_.evaluate(position), window);
    const Score score = appraise(position).score;
    if (score >= window.upper || is_win(score)) return score;
    return ThreatSpaceSearch(horizon_.game, horizon_.tracker, horizon_.counter)
        .find(position)
        .value_or(score);
  }

 private:
  static constexpr Techniques techniques = declared_hooks<G>.techniques;
  // One overlooked threat loses such a game, so fewer moves are skipped than in others.
  static constexpr float more_patience = 0.7F;

  Depths reduced(int depth, bool principal, std::size_t tried) const {
    if (!techniques.reductions || tried == 0) return {depth, depth};
    return {depth, std::clamp(depth - reductions_.plies(depth, principal, tried),
                              std::min(depth, 2), depth)};
  }

  DAMIER_DETAIL_INLINE Depths by_odds(const Turn& turn, bool losing) const {
    const std::optional<int> certainty = odds_.at(turn);
    if (!certainty) return {turn.depth, turn.depth};
    const Surprise surprise(turn, *certainty, 0, reductions_);
    if (techniques.move_counts && !losing && surprise.rules_out(more_patience)) return {};
    return {turn.depth, techniques.reductions ? surprise.reduced_depth() : turn.depth};
  }

  Appraisal appraise(const Position& position) {
    ++horizon_.inexact_leaves;
    return horizon_.tracker.appraise(position);
  }

  Horizon<G, E>& horizon_;
  bool stated_;
  bool on_ = false;
  Certainties odds_;
  Margins margins_;
  Reductions reductions_{margins_.reduction};
};

}  // namespace damier::detail
