// A game's symmetries, found by trying its rules. Each gives one more game for every one played.
#pragma once

#include <damier/learn/detail/features.hpp>
#include <damier/learn/detail/games.hpp>
#include <optional>
#include <vector>

namespace damier::detail::learn {

template <class G>
class Mirrors {
 public:
  using Position = PositionOf<G>;

  // Keeps the reflections and rotations under which random games stay legal, and end alike.
  // A game's own features see to their own symmetry.
  explicit Mirrors(const Features<G>& features) : game_(features.game()) {
    if constexpr (HasGrid<G>) {
      if (!features.windows()) return;
      const auto rows = static_cast<std::size_t>(game_.rows());
      const auto columns = static_cast<std::size_t>(game_.columns());
      for (unsigned way = 1; way < (rows == columns ? 8U : 4U); ++way) {
        Mapping mapping;
        for (std::size_t cell = 0; cell < rows * columns; ++cell) {
          const std::size_t row = (way & 1) != 0 ? rows - 1 - cell / columns : cell / columns;
          const std::size_t column = (way & 2) != 0 ? columns - 1 - cell % columns : cell % columns;
          mapping.push_back((way & 4) != 0 ? column * columns + row : row * columns + column);
        }
        if (holds(mapping)) mappings_.push_back(std::move(mapping));
      }
    }
  }

  std::size_t size() const { return mappings_.size(); }

  std::optional<PlayedGame> image([[maybe_unused]] std::size_t mirror,
                                  [[maybe_unused]] const PlayedGame& played) const {
    if constexpr (HasGrid<G>) return image(mappings_[mirror], played);
    return std::nullopt;
  }

 private:
  using Mapping = std::vector<std::size_t>;  // The cell whose piece each cell of an image shows.

  bool holds(const Mapping& mapping) const {
    Random random;
    for (int round = 0, plies = 0; round < 100 && plies < 2000; ++round) {
      PlayedGame played;
      for (Position position = game_.start(); !game_.outcome(position) && played.size() < 400;
           ++plies) {
        const auto moves = to_vector<G>(game_.legal_moves(position));
        played.push_back({.played = static_cast<std::int16_t>(
                              random.below(std::min<std::size_t>(moves.size(), INT16_MAX)))});
        position = game_.apply(position, moves[static_cast<std::size_t>(played.back().played)]);
      }
      if (!image(mapping, played)) return false;
    }
    return true;
  }

  bool shows(const Position& image, const Mapping& mapping, const Position& original) const {
    const auto columns = static_cast<std::size_t>(game_.columns());
    const auto piece = [&](const Position& position, std::size_t cell) {
      return game_.piece_at(
          position, Cell{static_cast<int>(cell / columns), static_cast<int>(cell % columns)});
    };
    for (std::size_t cell = 0; cell < mapping.size(); ++cell) {
      if (piece(image, cell) != piece(original, mapping[cell])) return false;
    }
    return game_.to_move(image) == game_.to_move(original) &&
           game_.outcome(image) == game_.outcome(original);
  }

  std::optional<PlayedGame> image(const Mapping& mapping, PlayedGame played) const {
    Position position = game_.start();
    Position twin = position;
    if (!shows(twin, mapping, position)) return std::nullopt;
    for (Step& step : played) {
      const auto moves = to_vector<G>(game_.legal_moves(position));
      const auto twins = to_vector<G>(game_.legal_moves(twin));
      const auto translate = [&](std::int16_t index) {
        const Position child = game_.apply(position, moves[static_cast<std::size_t>(index)]);
        const auto found = std::ranges::find_if(twins, [&](const auto& move) {
          return shows(game_.apply(twin, move), mapping, child);
        });
        return found == twins.end() ? Step::none : static_cast<std::int16_t>(found - twins.begin());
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

  const G& game_;
  std::vector<Mapping> mappings_;
};

}  // namespace damier::detail::learn
