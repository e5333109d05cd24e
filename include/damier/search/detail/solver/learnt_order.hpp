// Trained weights order the moves of a proof, in a game that has no order of its own.
#pragma once

#include <array>
#include <cstdint>
#include <damier/core/detail/scoring.hpp>
#include <damier/core/evaluator.hpp>
#include <damier/search/detail/alpha_beta/move_order.hpp>
#include <span>

namespace damier::detail {

// The network costs as much as some twenty nodes, so it is only asked at plies whose proofs have
// been large.
template <class G, class E>
class LearntOrder {
 public:
  using Position = PositionOf<G>;
  using Move = MoveOf<G>;

  LearntOrder(const G& game, const E& evaluator)
      : game_(game),
        tracker_(make_tracker<G>(evaluator)),
        is_on_(tracker_.gives_odds() && !hooks_of(game).priority) {}

  DAMIER_DETAIL_INLINE bool pays(int ply) const {
    return usual_nodes_[place_of(ply)] >= memory * large_proof;
  }

  // Hears of each finished proof.
  DAMIER_DETAIL_INLINE void note(int ply, std::uint64_t nodes) {
    if (is_on_) usual_nodes_[place_of(ply)] += nodes - usual_nodes_[place_of(ply)] / memory;
  }

  // Gives each move its odds, plus the evaluation of its child. The unit is the history's.
  void rank(const Position& position, std::span<RankedMove<Move>> moves) {
    tracker_.reset(position);
    ask_for_priorities(tracker_, position, moves);
    const Score full_lead = has_margin(game_) ? std::max(max_margin(game_), 1) : 1000;
    for (RankedMove<Move>& ranked : moves) {
      const Position child = game_.apply(position, ranked.move);
      tracker_.push(position, ranked.move, child);
      const Score score = clamp_evaluation(game_, tracker_.evaluate(child));
      tracker_.pop();
      ranked.priority = 20 * std::clamp(ranked.priority, -100'000, 100'000) +
                        20'000 * Ply(game_, position, child).for_parent(score) / full_lead;
    }
  }

 private:
  static constexpr std::uint64_t large_proof = 100;  // In nodes,
  static constexpr std::uint64_t memory = 64;        // as the mean of about so many.
  static constexpr int plies = 64;

  static std::size_t place_of(int ply) {
    return static_cast<std::size_t>(std::min(ply, plies - 1));
  }

  const G& game_;
  decltype(make_tracker<G>(std::declval<const E&>())) tracker_;
  bool is_on_;
  std::array<std::uint64_t, plies> usual_nodes_{};  // Times `memory`.
};

}  // namespace damier::detail
