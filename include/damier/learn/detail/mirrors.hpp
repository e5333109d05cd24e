// A game's symmetries for training: each gives one more game for every one played.
#pragma once

#include <damier/core/detail/symmetry.hpp>
#include <damier/learn/detail/games.hpp>
#include <damier/nnue/features.hpp>
#include <optional>
#include <vector>

namespace damier::detail::learn {

template <class G>
class Mirrors {
 public:
  using Position = PositionOf<G>;

  // A game's own features see to their own symmetry.
  explicit Mirrors(const Features<G>& features) : game_(features.game()) {
    if (features.windows()) symmetries_ = Symmetry<G>::all_of(game_);
  }

  std::size_t size() const { return symmetries_.size(); }

  std::optional<PlayedGame> image(std::size_t mirror, PlayedGame played) const {
    Position position = game_.start();
    Position twin = position;
    for (Step& step : played) {
      const auto moves = to_vector<G>(game_.legal_moves(position));
      const auto twins = to_vector<G>(game_.legal_moves(twin));
      const auto translate = [&](std::int16_t index) {
        const auto found = symmetries_[mirror].twin_move(
            twin, twins, game_.apply(position, moves[static_cast<std::size_t>(index)]));
        return found ? static_cast<std::int16_t>(*found) : Step::none;
      };
      const Step original = step;
      step.played = moves.size() == twins.size() ? translate(original.played) : Step::none;
      if (step.played < 0) return std::nullopt;
      if (step.best != Step::none)
        step.best = original.best == original.played ? step.played : translate(original.best);
      position = game_.apply(position, moves[static_cast<std::size_t>(original.played)]);
      twin = game_.apply(twin, twins[static_cast<std::size_t>(step.played)]);
    }
    return played;
  }

 private:
  const G& game_;
  std::vector<Symmetry<G>> symmetries_;
};

}  // namespace damier::detail::learn
