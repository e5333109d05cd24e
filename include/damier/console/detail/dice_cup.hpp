// The dice of a console game. To take a move back does not shake them again.
#pragma once

#include <damier/core/any_game.hpp>
#include <damier/play/played_game.hpp>
#include <vector>

namespace damier::detail {

class DiceCup {
 public:
  // For a game that has come so far.
  DiceCup(const AnyGame& game, const PlayedGame<AnyGame>& played, std::uint64_t seed)
      : seed_(seed), rolls_(rolls_in(game, played)), used_(rolls_.size()) {}

  // A roll that was taken back comes again, if the dice can still show it.
  AnyMove roll(const AnyGame& game, const AnyPosition& position) const {
    if (used_ < rolls_.size() && contains(game.legal_moves(position), rolls_[used_]) &&
        is_possible(game, position, rolls_[used_]))
      return rolls_[used_];
    Random random(hash_fields(seed_, used_)[0]);
    return roll_dice(game, position, random);
  }

  std::size_t used() const { return used_; }

  // It must hear of each roll that is played, whoever made it.
  void note(const AnyMove& roll) {
    rolls_.resize(std::max(rolls_.size(), used_ + 1));
    rolls_[used_++] = roll;
  }

  // The same game has been cut short.
  void rewind(const AnyGame& game, const PlayedGame<AnyGame>& played) {
    used_ = rolls_in(game, played).size();
  }

 private:
  static std::vector<AnyMove> rolls_in(const AnyGame& game, const PlayedGame<AnyGame>& played) {
    std::vector<AnyMove> rolls;
    AnyPosition position = played.start;
    for (const AnyMove& move : played.moves) {
      if (game.is_chance(position)) rolls.push_back(move);
      position = game.apply(position, move);
    }
    return rolls;
  }

  std::uint64_t seed_;
  std::vector<AnyMove> rolls_;
  std::size_t used_;
};

}  // namespace damier::detail
