// The prover for the last few moves, where a subtree is too small to repay the shared table, a
// remembered move, or any care for other threads. It answers the same question as prover.hpp.
#pragma once

#include <damier/core/detail/processor.hpp>
#include <damier/core/detail/scoring.hpp>
#include <damier/search/detail/budget.hpp>
#include <damier/search/detail/context.hpp>
#include <damier/search/detail/solver/doubts.hpp>
#include <optional>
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

template <class G, class E>
class LightProver {
 public:
  using Position = PositionOf<G>;

  LightProver(const G& game, const E& evaluator, NodeCounter& counter)
      : game_(game), evaluator_(evaluator), counter_(counter) {}

  // For a position that its static bounds do not settle.
  DAMIER_DETAIL_INLINE Score test(const Position& position, Score target) {
    return test(position, target, unknown);
  }

 private:
  using Hash =
      decltype(signature_of(std::declval<const G&>().key(std::declval<const Position&>())));

  struct Slot {
    Hash hash{};
    Bounds bounds{};
  };

  // A child that is tried only after the more promising ones.
  struct PutOff {
    Position position;
    Score lead;
    int priority;
  };

  static constexpr Tuning tuning = tuning_of<G>;
  static constexpr int slot_bits = 13;  // Few enough to stay in the cache.
  static constexpr Score unknown = 4 * infinite_score;

  // `lead` is how far above the target the value is expected to lie.
  DAMIER_DETAIL_INLINE Score test(const Position& position, Score target, Score lead) {
    if (!counter_.tick()) return 0;
    if constexpr (HasLeafSolver<G>) {
      if (moves_left(game_, position) <= tuning.leaf_moves) {
        std::uint64_t nodes = 0;
        const Score score = game_.solve_leaf(position, target, nodes);
        counter_.add(nodes);
        return score;
      }
    }
    return test_inner(position, target, lead);
  }

  // For the parent. Nothing is known of the child but its bounds.
  DAMIER_DETAIL_INLINE Score test_child(Ply<G> step, const Position& child, Score target) {
    const Score bar = step.target_for_child(target);
    const Bounds known = static_bounds(game_, child, bar);
    return step.for_parent(settles(known, bar) ? settling_bound(known, bar) : test(child, bar, 0));
  }

  Score test_inner(const Position& position, Score target, Score lead) {
    return search_node(
        [&]() DAMIER_DETAIL_INLINE_LAMBDA { return test_node(position, target, lead); });
  }

  DAMIER_DETAIL_INLINE Score test_node(const Position& position, Score target, Score lead) {
    // 1. Its own table.
    const int left = moves_left(game_, position);
    const bool stored = left >= tuning.table_from;
    const Hash hash = signature_of(game_.key(position));
    Slot& slot = slot_of(hash);
    const bool found = stored && slot.hash[0] == hash[0] && slot.hash.back() == hash.back();
    if (found && settles(slot.bounds, target)) return settling_bound(slot.bounds, target);

    // 2. The game's strategy, if the side to move looks lost; or else the children.
    std::optional<Score> best;
    if (left >= tuning.light_estimate_from) {
      if (lead == unknown) lead = lead_of(position, target);
      if (looks_lost(lead)) best = try_strategy(position, target);
      if (lead >= 0 && left > tuning.light_estimate_from) best = test_promising(position, target);
    }
    const Score score = best ? *best : test_in_order(position, target);
    if (stored && !counter_.stopped()) slot = {hash, bounds_shown(score, target - 1, target)};
    return score;
  }

  DAMIER_DETAIL_INLINE Score test_in_order(const Position& position, Score target) {
    Score best = -infinite_score;
    game_.visit_children(position, [&](const Position& child) DAMIER_DETAIL_INLINE_LAMBDA {
      best = std::max(best, test_child(Ply(game_, position, child), child, target));
      return best >= target;
    });
    return best;
  }

  // At a node that should cut off, a child is only tried at once if it looks sure to do so.
  DAMIER_DETAIL_INLINE Score test_promising(const Position& position, Score target) {
    Score best = -infinite_score;
    const std::size_t first = put_off_.size();
    game_.visit_children(position, [&](const Position& child) DAMIER_DETAIL_INLINE_LAMBDA {
      const Ply step(game_, position, child);
      const Score bar = step.target_for_child(target);
      if (const Bounds known = static_bounds(game_, child, bar); settles(known, bar)) {
        best = std::max(best, step.for_parent(settling_bound(known, bar)));
        return best >= target;
      }
      const Score lead = lead_of(child, bar);
      const Score own_lead = game_.to_move(child) == game_.to_move(position) ? lead : -lead;
      if (looks_lost(-own_lead)) {
        best = std::max(best, step.for_parent(test(child, bar, lead)));
      } else {
        put_off_.push_back({child, lead, own_lead - 2 * static_cast<int>(put_off_.size() - first)});
      }
      return best >= target;
    });
    for (std::size_t next = first; next < put_off_.size() && best < target; ++next) {
      bring_best_forward(&put_off_[next], put_off_.data() + put_off_.size());
      const PutOff child = put_off_[next];
      const Ply step(game_, position, child.position);
      best = std::max(
          best, step.for_parent(test(child.position, step.target_for_child(target), child.lead)));
    }
    put_off_.erase(put_off_.begin() + static_cast<std::ptrdiff_t>(first), put_off_.end());
    return best;
  }

  std::optional<Score> try_strategy([[maybe_unused]] const Position& position,
                                    [[maybe_unused]] Score target) {
    if constexpr (HasStrategy<G>) {
      const std::size_t start = doubts_.list().size();
      std::uint64_t nodes = 0;
      std::optional<Score> score = game_.try_strategy(position, target, doubts_.list(), nodes);
      counter_.add(nodes);
      if (score && doubts_.list().size() > start)
        score = std::max(*score, settle(position, target, doubts_.link(start)));
      doubts_.drop(start);
      return score;
    }
    return std::nullopt;
  }

  // The best that the root's mover gets from this doubt, and from those beside it. The strategy's
  // answer may hold after all; if not, the search looks for a better one.
  Score settle(const Position& root, Score target, int doubt) {
    Score best = -infinite_score;
    for (; doubt != doubts_.none && best < target; doubt = doubts_.next_beside(doubt)) {
      Score score = infinite_score;
      if (doubts_.first_below(doubt) != doubts_.none) {
        score = settle(root, target, doubts_.first_below(doubt));
        if (score >= target && !counter_.stopped()) {
          const Hash hash = signature_of(game_.key(doubts_[doubt].answered));
          slot_of(hash) = {hash, {score, infinite_score}};
        }
      }
      if (score >= target) {
        const Position moved = doubts_[doubt].moved;  // The list may grow, and move.
        score = test_child(Ply(game_, root, moved), moved, target);
      }
      best = std::max(best, score);
    }
    return best;
  }

  static bool looks_lost(Score lead) { return lead <= -tuning.estimate_error; }
  Score lead_of(const Position& position, Score target) const {
    return clamp_evaluation(game_, static_cast<Score>(evaluator_(position))) - target;
  }
  Slot& slot_of(const Hash& hash) { return slots_[hash[0] >> (64 - slot_bits)]; }

  const G& game_;
  const E& evaluator_;
  NodeCounter& counter_;
  std::vector<Slot> slots_ = std::vector<Slot>(1 << slot_bits);
  std::vector<PutOff> put_off_;
  Doubts<Position> doubts_;
};

}  // namespace damier::detail
