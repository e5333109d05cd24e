// MAST, or move-average sampling: a rollout mostly plays the moves that have done best so far,
// wherever they were played. Wholly random play can misjudge a game, as it does by holding too soon
// in Pig.
#pragma once

#include <damier/core/detail/move_slot.hpp>
#include <damier/core/detail/seats.hpp>
#include <limits>
#include <vector>

namespace damier::detail {

template <class G>
class MoveAverages {
 public:
  // A move of a rollout. A game that draws its own keeps to those.
  MoveOf<G> choose(const G& game, const PositionOf<G>& position, Random& random) {
    if (hooks_of(game).random_move || detail::is_chance(game, position))
      return random_move(game, position, random);
    const auto moves = some_moves(game, position);
    if (moves.size() == 1) return *moves.begin();
    const std::size_t seat = seat_to_move(game, position);
    MoveOf<G> chosen = random.pick(moves);
    if (!random.chance(randomness)) {
      float best = averages_[slot(seat, chosen)].mean;
      for (const MoveOf<G>& move : moves) {
        const float mean = averages_[slot(seat, move)].mean;
        if (mean > best) chosen = move;
        best = std::max(best, mean);
      }
    }
    played_.push_back(slot(seat, chosen));
    return chosen;
  }

  // Ends a rollout.
  void learn(const SeatValues<G>& payoffs) {
    for (const std::uint32_t played : played_) {
      Average& average = averages_[played];
      const auto payoff = static_cast<float>(payoffs[played / move_slots]);
      average.count = std::min(average.count + 1, longest_memory);
      average.mean =
          average.count == 1 ? payoff : average.mean + (payoff - average.mean) / average.count;
    }
    played_.clear();
  }

 private:
  struct Average {
    float mean = std::numeric_limits<float>::infinity();  // So that each move is tried.
    float count = 0;
  };

  static constexpr double randomness = 0.3;
  static constexpr float longest_memory = 1e5;  // Beyond that, a `float` would stop moving.

  static std::uint32_t slot(std::size_t seat, const MoveOf<G>& move) {
    return static_cast<std::uint32_t>(seat * move_slots + slot_of(move));
  }

  std::vector<Average> averages_ = std::vector<Average>(room_for_seats<G> * move_slots);
  std::vector<std::uint32_t> played_;
};

}  // namespace damier::detail
