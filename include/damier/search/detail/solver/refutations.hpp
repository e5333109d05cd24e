// The history heuristic for a proof: an order of moves that is learnt as the proof goes.
#pragma once

#include <damier/core/detail/move_slot.hpp>
#include <damier/core/game.hpp>
#include <vector>

namespace damier::detail {

// It hears only of cut-offs that came late, and so learns what the game's own order misses.
template <class Move>
class Refutations {
 public:
  // From `-weight` to `weight`.
  DAMIER_DETAIL_INLINE int merit(Player player, const Move& move, int weight) const {
    return static_cast<int>(std::int64_t{merits_[slot_for(player, move)]} * weight >> bits);
  }

  DAMIER_DETAIL_INLINE void note(Player player, const Move& move, bool cut_off) {
    int& merit = merits_[slot_for(player, move)];
    merit += ((cut_off ? 1 : -1) * (1 << bits) - merit) >> memory_bits;
  }

 private:
  static constexpr int bits = 20;
  static constexpr int memory_bits = 9;  // A running mean of about 500 results.

  std::vector<int> merits_ = std::vector<int>(2 * move_slots);
};

}  // namespace damier::detail
