// The history, killer and counter-move heuristics: a move that cut off in one position often does
// in the next.
#pragma once

#include <array>
#include <cstdint>
#include <damier/core/detail/move_slot.hpp>
#include <damier/core/score.hpp>
#include <damier/search/limits.hpp>
#include <optional>

namespace damier::detail {

template <class Move, bool CounterMoves>
class History {
 public:
  // The history lies within this on either side. A killer adds twice as much.
  static constexpr int most = 1 << 14;

  int merit(Player player, const Move& move, int ply) const {
    const std::size_t slot = slot_for(player, move);
    int merit = merits_[slot] + (move == killers_[static_cast<std::size_t>(ply)] ? 2 * most : 0);
    if constexpr (CounterMoves)
      merit += counters_[previous_[static_cast<std::size_t>(ply)]] == slot + 1 ? most : 0;
    return merit;
  }

  void note_played([[maybe_unused]] Player player, [[maybe_unused]] const Move& move,
                   [[maybe_unused]] int ply) {
    if constexpr (CounterMoves)
      previous_[static_cast<std::size_t>(ply) + 1] =
          static_cast<std::uint16_t>(slot_for(player, move));
  }

  void note_cut_off(Player player, const Move& move, int ply, int rate) {
    const std::size_t slot = slot_for(player, move);
    killers_[static_cast<std::size_t>(ply)] = move;
    if constexpr (CounterMoves)
      counters_[previous_[static_cast<std::size_t>(ply)]] = static_cast<std::uint16_t>(slot + 1);
    lean(slot, most, rate);
  }

  void note_failure(Player player, const Move& move, int rate) {
    lean(slot_for(player, move), -most, rate);
  }

 private:
  // A running mean, so that old results fade. `rate` is the new one's share, in 256ths.
  void lean(std::size_t slot, int towards, int rate) {
    merits_[slot] =
        static_cast<std::int16_t>(merits_[slot] + (towards - merits_[slot]) * rate / 256);
  }

  std::array<std::int16_t, 2 * move_slots> merits_{};
  std::array<std::optional<Move>, max_depth + 1> killers_{};  // The last cut-off at each ply.
  std::array<std::uint16_t, max_depth + 2> previous_{};       // The move that led to each ply,
  std::array<std::uint16_t, CounterMoves ? 2 * move_slots : 1>
      counters_{};  // and its last refutation, from 1.
};

}  // namespace damier::detail
