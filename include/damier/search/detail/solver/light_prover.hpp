// The prover for the last few moves, where a subtree is too small to repay the shared table, a
// remembered move, or any care for other threads. It answers the same question as prover.hpp.
#pragma once

#include <damier/core/detail/processor.hpp>
#include <damier/core/detail/scoring.hpp>
#include <damier/search/detail/budget.hpp>
#include <damier/search/detail/context.hpp>
#include <vector>

namespace damier::detail {

// What the game itself can tell, without a search.
template <class G>
DAMIER_DETAIL_INLINE Bounds static_bounds(const G& game, const PositionOf<G>& position,
                                          Score target) {
  if (const auto outcome = game.outcome(position))
    return {final_score(game, *outcome), final_score(game, *outcome)};
  return bounds(game, position, target);
}

template <class G>
class LightProver {
 public:
  using Position = PositionOf<G>;

  LightProver(const G& game, NodeCounter& counter) : game_(game), counter_(counter) {}

  // For a position that its static bounds do not settle.
  DAMIER_DETAIL_INLINE Score test(const Position& position, Score target) {
    if (!counter_.tick()) return 0;
    if constexpr (HasLeafSolver<G>) {
      if (moves_left(game_, position) <= tuning.leaf_moves) {
        std::uint64_t nodes = 0;
        const Score score = game_.solve_leaf(position, target, nodes);
        counter_.add(nodes);
        return score;
      }
    }
    return test_inner(position, target);
  }

 private:
  using Hash =
      decltype(signature_of(std::declval<const G&>().key(std::declval<const Position&>())));

  struct Slot {
    Hash hash{};
    Bounds bounds{};
  };

  static constexpr Tuning tuning = tuning_of<G>;
  static constexpr int slot_bits = 13;  // Few enough to stay in the cache.

  Score test_inner(const Position& position, Score target) {
    return search_node([&]() DAMIER_DETAIL_INLINE_LAMBDA { return test_node(position, target); });
  }

  DAMIER_DETAIL_INLINE Score test_node(const Position& position, Score target) {
    const bool stored = moves_left(game_, position) >= tuning.table_from;
    const Hash hash = signature_of(game_.key(position));
    Slot& slot = slots_[hash[0] >> (64 - slot_bits)];
    const bool found = stored && slot.hash[0] == hash[0] && slot.hash.back() == hash.back();
    if (found && settles(slot.bounds, target)) return settling_bound(slot.bounds, target);

    Score best = -infinite_score;
    game_.visit_children(position, [&](const Position& child) DAMIER_DETAIL_INLINE_LAMBDA {
      const Ply step(game_, position, child);
      const Score bar = step.target_for_child(target);
      const Bounds known = static_bounds(game_, child, bar);
      best = std::max(best, step.for_parent(settles(known, bar) ? settling_bound(known, bar)
                                                                : test(child, bar)));
      return best >= target;
    });
    if (stored && !counter_.stopped()) slot = {hash, bounds_shown(best, target - 1, target)};
    return best;
  }

  const G& game_;
  NodeCounter& counter_;
  std::vector<Slot> slots_ = std::vector<Slot>(1 << slot_bits);
};

}  // namespace damier::detail
