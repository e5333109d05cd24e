// MAST, or move-average sampling: a rollout mostly plays the moves that have done best so far,
// wherever they were played. Wholly random play can misjudge a game, as it does by holding too soon
// in Pig.
#pragma once

#include <damier/core/detail/move_slot.hpp>
#include <damier/core/detail/seats.hpp>
#include <limits>
#include <utility>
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
    // One draw both says whether to play at random, and which move, without a branch to guess.
    const std::size_t drawn = random.below(10 * moves.size());
    const std::array places{best_place(moves, seat), drawn / random_in_ten};
    auto move = moves.begin();
    std::advance(move, static_cast<std::ptrdiff_t>(places[places[1] < moves.size() ? 1 : 0]));
    const MoveOf<G> chosen = *move;
    const std::uint32_t played = slot(seat, chosen);
    if (averages_[played].plays++ == 0) played_.push_back(played);
    return chosen;
  }

  // Ends a rollout.
  void learn(const SeatValues<G>& payoffs) {
    for (const std::uint32_t played : played_) {
      Average& average = averages_[played];
      const auto payoff = static_cast<float>(payoffs[played / move_slots]);
      const auto plays = static_cast<float>(std::exchange(average.plays, 0));
      const float mean = average.count == 0 ? 0 : average.mean;
      average.count = std::min(average.count + plays, longest_memory);
      average.mean = mean + (payoff - mean) * plays / average.count;
    }
    played_.clear();
  }

 private:
  struct Average {
    float mean = std::numeric_limits<float>::infinity();  // So that each move is tried.
    float count = 0;
    std::uint32_t plays = 0;  // In this rollout.
  };

  static constexpr std::size_t random_in_ten = 3;
  static constexpr float longest_memory = 1e5;  // Beyond that, a `float` would stop moving.

  static std::uint32_t slot(std::size_t seat, const MoveOf<G>& move) {
    return static_cast<std::uint32_t>(seat * move_slots + slot_of(move));
  }

  std::size_t best_place(const auto& moves, std::size_t seat) const {
    std::size_t best = 0;
    float highest = -std::numeric_limits<float>::infinity();
    for (std::size_t place = 0; const MoveOf<G>& move : moves) {
      const float mean = averages_[slot(seat, move)].mean;
      best = mean > highest ? place : best;
      highest = std::max(highest, mean);
      ++place;
    }
    return best;
  }

  std::vector<Average> averages_ = std::vector<Average>(room_for_seats<G> * move_slots);
  std::vector<std::uint32_t> played_;
};

}  // namespace damier::detail
