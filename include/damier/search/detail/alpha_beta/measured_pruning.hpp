// Forward pruning for a game that gives only an evaluation. Every margin is a multiple of σ, the
// standard deviation of what one move gains.
#pragma once

#include <damier/search/detail/alpha_beta/gain_statistics.hpp>
#include <damier/search/detail/alpha_beta/horizon.hpp>
#include <damier/search/detail/alpha_beta/odds.hpp>

namespace damier::detail {

template <class G, class E>
class MeasuredPruning {
  using Position = PositionOf<G>;
  static constexpr Techniques declared = declared_hooks<G>.techniques;

 public:
  static constexpr bool prunes =
      !std::same_as<E, NoEvaluation> && (declared.reductions || declared.futility ||
                                         declared.move_counts || declared.evaluation_order);

  MeasuredPruning(Horizon<G, E>& horizon, const E& /*evaluator*/)
      : horizon_(horizon), game_(horizon.game) {}

  void begin(const Position& root, bool selective) {
    selective_ = selective;
    if constexpr (HasOdds<E, G>) odds_.is_on = is_on() && horizon_.tracker.gives_odds();
    if (is_on()) path_[0] = {horizon_.static_score(root), game_.to_move(root)};
  }

  bool is_on() const { return prunes && selective_; }

  bool goes_by_odds() const { return HasOdds<E, G> && odds_.is_on; }

  // Learnt odds keep a hopeless subtree so small that to forecast it costs more than it saves.
  // Near the horizon, futility does the same work.
  bool tries_probcut(int depth) const {
    return !goes_by_odds() && (depth >= 3 || !prunes || !techniques().futility);
  }

  // Under a hand-written evaluation, a window gains nothing.
  std::optional<Score> aspiration() const {
    if (!is_on()) return std::nullopt;
    return goes_by_odds() ? static_cast<Score>(std::ceil(boldness() * gains_.deviation())) : 0;
  }

  DAMIER_DETAIL_INLINE void enter(const Position& position, int ply) {
    if (!is_on()) return;
    step(ply) = {horizon_.static_score(position), game_.to_move(position)};
    if (ply > 0) note_gain(position, step(ply).score, ply);
  }

  // Returns whether the node is safe to prune in other ways.
  DAMIER_DETAIL_INLINE bool try_futility(const Position& position, int depth, Bounds window,
                                         int ply, std::optional<Score>& score) {
    if (prunes && techniques().futility) score = futility(position, depth, window, ply);
    horizon_.inexact_leaves += score ? 1U : 0U;
    return true;
  }

  DAMIER_DETAIL_INLINE void note_odds(std::span<const RankedMove<MoveOf<G>>> moves, int ply) {
    odds_.note(moves, ply);
  }

  DAMIER_DETAIL_INLINE Depths for_move(const Position& /*position*/, const Turn& turn,
                                       bool losing) {
    if (goes_by_odds()) return by_odds(turn, losing);
    const int depth = turn.depth;
    // Move-count pruning: near the horizon, the moves after the first few are skipped.
    const bool late =
        turn.count >= many_moves && static_cast<int>(turn.tried) >= moves_kept * (1 + depth);
    if (techniques().move_counts && late && !turn.principal && depth >= 2 && depth <= 4 &&
        !losing) {
      ++horizon_.inexact_leaves;
      return {};
    }
    return reduced(depth, turn.principal, turn.tried);
  }

  // Past the first few, the root's moves are in no order, so a later one is reduced no further.
  Depths for_root_move(int depth, std::size_t tried) const {
    return reduced(depth, true, std::min<std::size_t>(tried, 3));
  }

  // Moves that raise the evaluation come first. Without knowing what a capture is, this finds them.
  DAMIER_DETAIL_INLINE void order(const Position& position, std::span<RankedMove<MoveOf<G>>> moves,
                                  int depth, int ply) {
    if (!is_on() || !techniques().evaluation_order || depth < 2 || moves.size() < many_moves)
      return;
    for (auto& ranked : moves)
      ranked.priority += static_cast<int>(priority_per_deviation *
                                          gain_of(position, ranked.move, step(ply).score));
  }

  void note_result(Score score) {
    if (prunes)
      decided_share_ += ((is_distance(game_, score) ? 1.0F : 0.0F) - decided_share_) / recent_nodes;
  }

  DAMIER_DETAIL_INLINE Score at_horizon(const Position& position, Bounds window, int ply) {
    const Score score = horizon_.evaluate(position);
    if (is_on() && ply > 0) note_gain(position, score, ply);
    return horizon_.quiet_score(position, score, window);
  }

 private:
  // Matches chose these numbers; docs/benchmarks.md has what each technique is worth.
  static constexpr int moves_kept = 3;            // And as many again for each ply left.
  static constexpr float futility_margin = 0.6F;  // In σ for each ply left.
  static constexpr float razoring_margin = 0.5F;
  static constexpr float razoring_relief = 0.2F;
  static constexpr std::size_t many_moves = 12;            // Among fewer, no order or count pays.
  static constexpr float priority_per_deviation = 12'000;  // A move's history is at most 16,384.
  static constexpr float recent_nodes = 1024;
  static constexpr float most_decided_share = 0.002F;
  static constexpr int longest_extended = 60;

  struct Step {
    Score score;
    Player mover;
  };

  DAMIER_DETAIL_INLINE Depths by_odds(const Turn& turn, bool losing) {
    const int depth = turn.depth;
    if (techniques().extensions && turn.count == 1 && turn.ply < longest_extended)
      return {depth + 1, depth + 1};
    const std::optional<int> certainty = odds_.at(turn);
    if (!certainty) return {depth, depth};
    const float behind =
        static_cast<float>(turn.wanted - step(turn.ply).score) / std::max(gains_.deviation(), 1.0F);
    const Surprise surprise(turn, *certainty, behind, reductions_);
    if (techniques().move_counts && !losing && surprise.rules_out()) {
      ++horizon_.inexact_leaves;
      return {};
    }
    return {depth, techniques().reductions ? surprise.reduced_depth() : depth};
  }

  const Techniques& techniques() const { return hooks_of(game_).techniques; }
  // A trained evaluation can be trusted with narrower margins.
  float boldness() const { return goes_by_odds() ? 0.7F : 1; }
  Step& step(int ply) { return path_[static_cast<std::size_t>(ply)]; }

  // Most evaluations favour whoever moved last, so a reduction keeps the depth's parity.
  Depths reduced(int depth, bool principal, std::size_t tried) const {
    if (!techniques().reductions || tried == 0) return {depth, depth};
    const int plies = reductions_.plies(depth, principal, tried);
    return {depth, depth - 2 * std::min((plies + 1) / 2, (depth - 1) / 2)};
  }

  // Of the move that led here.
  DAMIER_DETAIL_INLINE void note_gain(const Position& position, Score score, int ply) {
    const Step& parent = step(ply - 1);
    gains_.note((game_.to_move(position) == parent.mover ? score : -score) - parent.score);
  }

  // In σ above the mean. A move that ends the game counts for more than any other.
  DAMIER_DETAIL_INLINE float gain_of(const Position& position, const MoveOf<G>& move,
                                     Score before) {
    constexpr float most = 50;
    const Position child = game_.apply(position, move);
    const Ply ply(game_, position, child);
    if (const auto outcome = game_.outcome(child))
      return 2 * most *
             static_cast<float>(sign(ply.for_parent(final_score(game_, *outcome)) - before));
    horizon_.tracker.push(position, move, child);
    const Score after = ply.for_parent(horizon_.static_score(child));
    horizon_.tracker.pop();
    return std::clamp(gains_.z_score(after - before), -most, most);
  }

  std::optional<Score> futility(const Position& position, int depth, Bounds window, int ply) {
    // 1. Where wins are forced all over the tree, as in a race, the evaluation is no guide.
    if (decided_share_ > most_decided_share || !gains_.known() || is_distance(game_, window.upper))
      return std::nullopt;

    // 2. Reverse futility: so far ahead that the opponent will not catch up in the depth left.
    const Score score = step(ply).score;
    const float reach = gains_.deviation() * static_cast<float>(depth);
    const auto lead = static_cast<float>(score - window.lower);
    if (depth <= 8 &&
        lead >= boldness() * futility_margin * reach + std::max(-gains_.mean(), 0.0F) &&
        has_free_choice(position))
      return score;

    // 3. Razoring: so far behind that only a noisy move could help.
    if (!hooks_of(game_).noisy_moves || depth > 3 ||
        -lead - gains_.mean() < razoring_margin * reach - razoring_relief * gains_.deviation())
      return std::nullopt;
    const Score quiet = horizon_.quiet_score(position, score, window);
    return quiet < window.upper ? std::optional(quiet) : std::nullopt;
  }

  // The evaluation says little of a side that is made to capture, as in the midst of a sacrifice.
  bool has_free_choice(const Position& position) const {
    const std::size_t moves = game_.legal_moves(position).size();
    if constexpr (HasNoisyMoves<G>)
      return moves > std::max<std::size_t>(game_.noisy_moves(position).size(), 1);
    return moves > 1;
  }

  Horizon<G, E>& horizon_;
  const G& game_;
  bool selective_ = false;
  Certainties odds_;
  Reductions reductions_{prunes ? 1.0F : 0.0F};
  GainStatistics gains_;
  float decided_share_ = 0;  // Of the recent nodes, those that were won or lost by force.
  std::array<Step, max_depth + 1> path_{};
};

}  // namespace damier::detail
