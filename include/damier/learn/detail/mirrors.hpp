// A game's symmetries for training: each gives one more game for every one played.
#pragma once

#include <damier/core/any_game.hpp>
#include <damier/core/detail/symmetry.hpp>
#include <damier/learn/detail/games.hpp>
#include <damier/nnue/features.hpp>
#include <optional>
#include <vector>

namespace damier::detail::learn {

class Mirrors {
 public:
  // A game's own features see to their own symmetry.
  explicit Mirrors(const Features<AnyGame>& features) : game_(features.game()) {
    if (features.windows()) symmetries_ = Symmetry<AnyGame>::all_of(game_);
  }

  std::size_t size() const { return symmetries_.size(); }

  std::optional<Episode> image(std::size_t mirror, Episode played) const {
    AnyPosition position = game_.start();
    AnyPosition mirrored = position;
    for (Step& step : played) {
      const auto moves = game_.legal_moves(position);
      const auto mirror_moves = game_.legal_moves(mirrored);
      const auto translate = [&](std::int16_t index) {
        const auto found = symmetries_[mirror].mirror_move(
            mirrored, mirror_moves, game_.apply(position, moves[static_cast<std::size_t>(index)]));
        return found ? static_cast<std::int16_t>(*found) : Step::none;
      };
      const Step original = step;
      step.played = moves.size() == mirror_moves.size() ? translate(original.played) : Step::none;
      if (step.played < 0) return std::nullopt;
      if (step.best != Step::none)
        step.best = original.best == original.played ? step.played : translate(original.best);
      position = game_.apply(position, moves[static_cast<std::size_t>(original.played)]);
      mirrored = game_.apply(mirrored, mirror_moves[static_cast<std::size_t>(step.played)]);
    }
    return played;
  }

 private:
  const AnyGame& game_;
  std::vector<Symmetry<AnyGame>> symmetries_;
};

}  // namespace damier::detail::learn
