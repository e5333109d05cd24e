// Rapid action value estimation: a move's results at any later turn ("all moves as first") stand in
// for its own while those are few.
#pragma once

#include <cstdint>
#include <damier/core/detail/defaults.hpp>
#include <damier/core/detail/move_slot.hpp>
#include <vector>

namespace damier::detail {

class Rave {
 public:
  // Its estimates do much of the exploring.
  static constexpr float exploration = 0.5F;

  Rave() = default;

  // It only helps where a move means the same whenever it is played, as a stone on a cell does. The
  // sign of such a game is that a side hardly ever plays one move twice, and that its choice
  // shrinks at every ply.
  template <class G>
  Rave(const G& game, const PositionOf<G>& root) : played_(2 * move_slots) {
    Random random;
    int moves = 0;
    int doubts = 0;
    for (int round = 0; round < 4 && moves < 100; ++round) {
      begin_simulation();
      PositionOf<G> position = root;
      std::size_t width = 0;
      for (int ply = 0; ply < 100 && !game.outcome(position); ++ply, ++moves) {
        const auto legal = to_vector<G>(game.legal_moves(position));
        const MoveOf<G> move = random.pick(legal);
        doubts +=
            was_played(game.to_move(position), move) || (ply > 0 && legal.size() >= width) ? 1 : 0;
        width = legal.size();
        note(game.to_move(position), move);
        position = game.apply(position, move);
      }
    }
    applies_ = 4 * doubts < moves;
  }

  bool applies() const { return applies_; }

  // A stamp that has come round again only blurs one estimate.
  void begin_simulation() { ++simulation_; }

  template <class Move>
  void note(Player player, const Move& move) {
    played_[2 * slot_of(move) + static_cast<std::size_t>(player)] = simulation_;
  }

  template <class Move>
  bool was_played(Player player, const Move& move) const {
    return played_[2 * slot_of(move) + static_cast<std::size_t>(player)] == simulation_;
  }

  float blend(float mean, float visits, float amaf_mean, float amaf_visits) const {
    if (!applies_) return mean;
    const float borrowed = amaf_visits * most_borrowed / (amaf_visits + most_borrowed);
    return (mean * visits + amaf_mean * borrowed) / (visits + borrowed);
  }

 private:
  static constexpr float most_borrowed = 100;  // Visits.

  bool applies_ = false;
  std::uint32_t simulation_ = 0;
  std::vector<std::uint32_t> played_;  // The simulation in which each side last played each move.
};

}  // namespace damier::detail
