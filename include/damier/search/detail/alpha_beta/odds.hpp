// Depth by probability, for an evaluator that knows how likely each move is to be the best (see
// `HasOdds`). A move's surprise is minus the logarithm of that chance, and costs it depth.
#pragma once

#include <array>
#include <bit>
#include <climits>
#include <damier/search/detail/alpha_beta/move_order.hpp>
#include <damier/search/detail/alpha_beta/reductions.hpp>

namespace damier::detail {

// The priority of a move that was sure to be the best of these: the logarithm of the sum of their
// odds. A float's bits are nearly its logarithm, and give the same result on every machine.
template <class Move>
DAMIER_DETAIL_INLINE int priority_of_certainty(std::span<const RankedMove<Move>> moves) {
  constexpr std::int32_t one = 127 << 23;
  constexpr std::int32_t per_priority = 121'022;  // 2^23 / (100 ln 2).
  int highest = INT_MIN;
  for (const auto& ranked : moves) highest = std::max(highest, ranked.priority);
  float sum = 0;
  for (const auto& ranked : moves)
    sum += std::bit_cast<float>(one - per_priority * std::min(highest - ranked.priority, 2000));
  return highest + (std::bit_cast<std::int32_t>(sum) - one) / per_priority;
}

// For each ply of the path, the certainty among the moves that have been ranked. Those are all but
// any from the table.
class Certainties {
 public:
  bool is_on = false;

  template <class Move>
  DAMIER_DETAIL_INLINE void note(std::span<const RankedMove<Move>> moves, int ply) {
    if (!is_on) return;
    by_ply_[static_cast<std::size_t>(ply)] =
        moves.empty() ? std::nullopt : std::optional(priority_of_certainty(moves));
  }

  // Nothing for a node's first move, which is always searched in full.
  DAMIER_DETAIL_INLINE std::optional<int> at(const Turn& turn) const {
    return turn.tried == 0 ? std::nullopt : by_ply_[static_cast<std::size_t>(turn.ply)];
  }

 private:
  std::array<std::optional<int>, max_depth + 1> by_ply_{};
};

// Matches in four unlike games chose the numbers.
class Surprise {
 public:
  // `behind` is how far the evaluation lies below the score that the node needs, in σ.
  Surprise(const Turn& turn, int certainty, float behind, const Reductions& reductions)
      : turn_(turn),
        size_(static_cast<float>(certainty - turn.priority) / 100 +
              0.8F * reductions.logarithm(turn.tried) + 0.65F * std::clamp(behind, -2.0F, 4.0F)),
        plies_for_one_(0.8F + 0.15F * reductions.logarithm(static_cast<std::size_t>(turn.depth))) {}

  // Among hundreds of moves, none may be likely. The first depth looks at some all the same, so
  // that self-play can correct the odds. To look at all would leave it no nodes for a second ply.
  bool rules_out(float more_patience = 0) const {
    if (turn_.ply == 0 && turn_.depth == 1 && 16 * turn_.tried < turn_.count) return false;
    const float patience = 1.4F + (turn_.principal ? 1.0F : 0) + (turn_.ply == 0 ? 2.5F : 0);
    return size_ > patience + more_patience + 1.1F * static_cast<float>(turn_.depth);
  }

  int reduced_depth() const {
    const float plies = (size_ - 1.2F) * plies_for_one_ + (turn_.principal ? 0.1F : 0.5F);
    return std::clamp(turn_.depth - static_cast<int>(plies), 1, turn_.depth);
  }

 private:
  const Turn& turn_;
  float size_;
  float plies_for_one_;
};

}  // namespace damier::detail
