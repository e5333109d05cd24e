// What a search may skip, shorten or lengthen: the one policy beside alpha-beta. It is asked before
// a node's moves, for each move, and at the horizon.
//
// Its numbers are an evaluator's `Margins`; or, without those, multiples of the measured swings.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <damier/core/detail/scoring.hpp>
#include <damier/core/evaluator.hpp>
#include <damier/search/detail/alpha_beta/move_order.hpp>
#include <damier/search/detail/alpha_beta/probcut.hpp>
#include <damier/search/detail/alpha_beta/quiescence.hpp>
#include <damier/search/detail/alpha_beta/swings.hpp>
#include <damier/search/detail/alpha_beta/threat_space.hpp>

namespace damier::detail {

// A late move is first searched to the reduced depth, and again in full only if it surprises.
struct Depths {
  int full;  // 0 skips this move and the rest.
  int reduced;
};

template <class G, class E>
class Selectivity {
 public:
  using Position = PositionOf<G>;
  using Move = MoveOf<G>;
  using Tracker = decltype(make_tracker<G>(std::declval<const E&>()));

  static constexpr Techniques declared = declared_hooks<G>.techniques;
  // Whether margins are measured. An evaluator with tactics gives its own, or else wants none.
  static constexpr bool measures = !std::same_as<E, NoEvaluation> && !HasTactics<E, G> &&
                                   (declared.reductions || declared.futility ||
                                    declared.move_counts || declared.evaluation_order);
  static constexpr bool has_margins = measures || HasTactics<E, G>;
  static bool can_prune(const G& game) {
    if (std::same_as<G, AnyGame>) return hooks_of(game).evaluate || hooks_of(game).plausible_moves;
    return has_margins || HasForecast<E, G> || HasPlausibleMoves<G>;
  }

  Selectivity(const Context<G, E>& context, Tracker& tracker, NodeCounter& counter)
      : game_(context.game),
        evaluator_(context.evaluator),
        tracker_(tracker),
        counter_(counter),
        like_minimax_(context.options.pruning == Pruning::minimax),
        quiescence_(game_, tracker, counter) {
    if constexpr (HasTactics<E, G>) margins_ = evaluator_.margins();
    if constexpr (measures) margins_ = Margins{.moves = 3, .moves_per_depth = 3, .reduction = 1};
    for (std::size_t n = 1; margins_ && n < logarithms_.size(); ++n)
      logarithms_[n] = std::log(static_cast<float>(n));
  }

  void begin(const Position& root, SelectivityLevel level) {
    level_ = level;
    if (measuring()) frames_[0] = {static_score(root), game_.to_move(root)};
  }

  SelectivityLevel level() const { return level_; }
  bool is_on() const { return has_margins && level_ != full_width && margins_; }

  // Counts evaluations and prunings. A subtree that adds none has been proved.
  std::uint64_t inexact_leaves = 0;

  // Half the width of an aspiration window, or 0 for none.
  Score aspiration(Score score) const {
    if (!techniques().aspiration) return 0;
    if (!measuring()) return 2 + std::abs(score) / 16 + (has_margin(game_) ? 0 : 16);
    return static_cast<Score>(std::ceil(swings_.spread()));
  }

  // Calls `use` with the moves that are worth a search.
  template <class Use>
  DAMIER_DETAIL_INLINE auto with_moves(const Position& position, Use use) {
    if constexpr (HasTactics<E, G>) {
      if (is_on()) {
        ++inexact_leaves;
        return use(tracker_.plausible_moves(position));
      }
    }
    if constexpr (HasPlausibleMoves<G>) {
      if (hooks_of(game_).plausible_moves && level_ != full_width) {
        ++inexact_leaves;
        return use(game_.plausible_moves(position));
      }
    }
    if constexpr (HasForcedMoves<G>) {
      if (!like_minimax_) return use(game_.forced_moves(position));
    }
    return use(game_.legal_moves(position));
  }

  // 1. Before the moves: a score that a null-window node may return without them.
  // `reaches(depth, bar)` is a shallow search.
  template <class Search>
  DAMIER_DETAIL_INLINE std::optional<Score> before_moves(const Position& position, int depth,
                                                         Bounds window, int ply, bool principal,
                                                         Search reaches) {
    if (level_ == full_width) return std::nullopt;
    if constexpr (measures) enter(position, ply);
    if (principal) return std::nullopt;
    const Score target = window.upper;
    if constexpr (HasTactics<E, G>) {
      if (margins_) {
        const Appraisal appraisal = appraise(position);
        if (is_win(appraisal.score) && appraisal.score >= target) return appraisal.score;
        if (appraisal.threatened) return std::nullopt;
        if (const auto score = given_futility(position, appraisal.score, depth, window, ply))
          return score;
      }
    } else if constexpr (measures) {
      if (const auto score = measured_futility(position, depth, window, ply)) {
        ++inexact_leaves;
        return score;
      }
    }
    if (HasTactics<E, G> || depth > 2) return try_probcut(position, depth, target, level_, reaches);
    return std::nullopt;
  }

  // ProbCut: the bound that a search to `depth` would very likely give, if a shallow one tells.
  template <class Search>
  std::optional<Score> try_probcut([[maybe_unused]] const Position& position,
                                   [[maybe_unused]] int depth, [[maybe_unused]] Score target,
                                   [[maybe_unused]] SelectivityLevel level,
                                   [[maybe_unused]] Search reaches) {
    if constexpr (HasForecast<E, G>) {
      if (const std::optional<Forecast> forecast = evaluator_.forecast(position, depth)) {
        return probcut(game_, target, evaluate(position), forecast->error, level,
                       [&](Score bar) { return reaches(forecast->depth, bar); });
      }
    }
    return std::nullopt;
  }

  // Without knowing what a capture is, this puts captures first. Among few moves it does not pay.
  DAMIER_DETAIL_INLINE void order_by_evaluation(const Position& position,
                                                std::span<RankedMove<Move>> moves, int depth,
                                                int ply) {
    if (!measuring() || !techniques().evaluation_order || depth < 2 || moves.size() < 12) return;
    for (RankedMove<Move>& ranked : moves) {
      const Position child = game_.apply(position, ranked.move);
      const Ply step(game_, position, child);
      float surprise = 0;
      if (const auto outcome = game_.outcome(child)) {
        surprise = 100 * static_cast<float>(sign(step.for_parent(final_score(game_, *outcome)) -
                                                 frame(ply).score));
      } else {
        tracker_.push(position, ranked.move, child);
        surprise =
            std::clamp(swings_.surprise(step.for_parent(static_score(child)) - frame(ply).score),
                       -50.0F, 50.0F);
        tracker_.pop();
      }
      ranked.priority += static_cast<int>(12'000 * surprise);
    }
  }

  // 2. For each move: how deep to search it, after `tried` of `count` have given `best`.
  DAMIER_DETAIL_INLINE Depths for_move(const Position& position, int depth, bool principal,
                                       std::size_t tried, std::size_t count, Score best) {
    if (!is_on()) return {depth, depth};
    if (!measures && techniques().extensions && count == 1) return {depth + 1, depth + 1};
    // Move-count pruning. A side that is losing looks at every defence.
    const bool late =
        static_cast<int>(tried) >= margins_->moves + margins_->moves_per_depth * depth;
    const bool near_horizon = !measures || (!principal && depth >= 2 && depth <= 4);
    const bool losing = !has_margin(game_) && is_loss(best);
    if (techniques().move_counts && late && near_horizon && !losing && !is_threatened(position)) {
      ++inexact_leaves;
      return {};
    }
    return reduced(depth, principal, tried);
  }

  // Past the first few, the root's moves are in no order, so a later one is reduced no further.
  Depths for_root_move(int depth, std::size_t tried) const {
    return reduced(depth, true, measures ? std::min<std::size_t>(tried, 3) : tried);
  }

  // After the moves, with their best score.
  void note_result([[maybe_unused]] Score score) {
    if constexpr (measures)
      sharpness_ += ((is_distance(game_, score) ? 1.0F : 0.0F) - sharpness_) / 1024;
  }

  // 3. At the horizon: the evaluation, once the position is quiet.
  DAMIER_DETAIL_INLINE Score at_horizon(const Position& position, [[maybe_unused]] Bounds window,
                                        [[maybe_unused]] int ply) {
    if constexpr (HasTactics<E, G>) {
      if (is_on()) {
        const Score score = appraise(position).score;
        if (score >= window.upper || is_win(score)) return score;
        return ThreatSpaceSearch(game_, tracker_, counter_).find(position).value_or(score);
      }
    }
    const Score score = evaluate(position);
    if (measuring() && ply > 0) note_gain(position, score, ply);
    if constexpr (HasNoisyMoves<G>) {
      if (!like_minimax_) return quiescence_.search(position, score, window);
    }
    return score;
  }

 private:
  // A node on the path.
  struct Frame {
    Score score;
    Player mover;
  };

  const Techniques& techniques() const { return hooks_of(game_).techniques; }
  bool measuring() const { return measures && level_ != full_width; }
  Frame& frame(int ply) { return frames_[static_cast<std::size_t>(ply)]; }

  // Late-move reductions.
  Depths reduced(int depth, bool principal, std::size_t tried) const {
    if (!techniques().reductions || !is_on() || tried == 0) return {depth, depth};
    const auto logarithm = [this](std::size_t n) {
      return logarithms_[std::min(n, logarithms_.size() - 1)];
    };
    auto plies = static_cast<int>(margins_->reduction * logarithm(static_cast<std::size_t>(depth)) *
                                      logarithm(tried + 1) +
                                  0.3F);
    plies = std::max(plies - (principal ? 1 : 0), 0);
    if constexpr (!measures) return {depth, std::clamp(depth - plies, std::min(depth, 2), depth)};
    // Most evaluations favour whoever moved last, so a reduction keeps the depth's parity.
    return {depth, depth - 2 * std::min((plies + 1) / 2, (depth - 1) / 2)};
  }

  void enter(const Position& position, int ply) {
    frame(ply) = {static_score(position), game_.to_move(position)};
    if (ply > 0) note_gain(position, frame(ply).score, ply);
  }

  // Of the move that led here.
  DAMIER_DETAIL_INLINE void note_gain(const Position& position, Score score, int ply) {
    const Frame& parent = frame(ply - 1);
    swings_.note((game_.to_move(position) == parent.mover ? score : -score) - parent.score);
  }

  DAMIER_DETAIL_INLINE Score static_score(const Position& position) {
    return clamp_evaluation(game_, tracker_.evaluate(position));
  }

  DAMIER_DETAIL_INLINE Score evaluate(const Position& position) {
    ++inexact_leaves;
    return static_score(position);
  }

  Appraisal appraise(const Position& position) {
    ++inexact_leaves;
    return tracker_.appraise(position);
  }

  DAMIER_DETAIL_INLINE std::optional<Score> given_futility(const Position& position, Score score,
                                                           int depth, Bounds window, int ply) {
    if (!techniques().futility || is_decided(window.upper)) return std::nullopt;
    // Futility: so far ahead that the opponent will not catch up within `depth`.
    if (score - margins_->futility * depth >= window.upper) return score;
    // Razoring: so far behind that only a noisy move would help.
    if (depth <= 4 && score + margins_->razoring * depth < window.upper)
      return at_horizon(position, window, ply);
    return std::nullopt;
  }

  // The same, by the swings. Where wins and losses are forced all over the tree, as in a
  // race, the evaluation is no guide, and neither is tried.
  std::optional<Score> measured_futility(const Position& position, int depth, Bounds window,
                                         int ply) {
    if (!techniques().futility || sharpness_ > 0.002F || !swings_.known() ||
        is_distance(game_, window.upper))
      return std::nullopt;
    const Score score = frame(ply).score;
    const float reach = swings_.spread() * static_cast<float>(depth);
    if (depth <= 8 &&
        static_cast<float>(score - window.lower) >=
            0.6F * reach + std::max(-swings_.mean(), 0.0F) &&
        has_free_choice(position))
      return score;
    if constexpr (HasNoisyMoves<G>) {
      if (!hooks_of(game_).noisy_moves || depth > 3 ||
          static_cast<float>(window.lower - score) - swings_.mean() <
              0.5F * reach - 0.2F * swings_.spread())
        return std::nullopt;
      if (const Score quiet = quiescence_.search(position, score, window); quiet < window.upper)
        return quiet;
    }
    return std::nullopt;
  }

  // The evaluation says little of a side that is made to capture, as in the midst of a sacrifice.
  bool has_free_choice(const Position& position) const {
    const std::size_t moves = game_.legal_moves(position).size();
    if constexpr (HasNoisyMoves<G>)
      return moves > std::max<std::size_t>(game_.noisy_moves(position).size(), 1);
    return moves > 1;
  }

  bool is_threatened([[maybe_unused]] const Position& position) {
    if constexpr (HasTactics<E, G>) return appraise(position).threatened;
    return false;
  }

  const G& game_;
  const E& evaluator_;
  Tracker& tracker_;
  NodeCounter& counter_;
  bool like_minimax_;
  SelectivityLevel level_ = full_width;
  std::optional<Margins> margins_;
  std::array<float, 64> logarithms_{};
  Swings swings_;
  float sharpness_ = 0;  // The share of recent nodes that were won or lost by force.
  std::array<Frame, max_depth + 1> frames_{};
  Quiescence<G, Tracker> quiescence_;
};

}  // namespace damier::detail
