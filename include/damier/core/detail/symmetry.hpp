// The reflections and rotations of a game's grid, and which of them its rules keep.
#pragma once

#include <algorithm>
#include <damier/core/detail/defaults.hpp>
#include <optional>
#include <vector>

namespace damier::detail {

// A square can be mirrored in twice as many ways as any other grid.
constexpr int count_ways(int rows, int columns) { return rows == columns ? 8 : 4; }

// `way` has a bit each for reversed rows, reversed columns, and rows taken for columns. The game
// must outlive it.
template <class G>
class Symmetry {
 public:
  using Position = PositionOf<G>;

  Symmetry(const G& game, unsigned way) : game_(&game), way_(way) {}

  static unsigned ways([[maybe_unused]] const G& game) {
    if constexpr (HasGrid<G>) {
      if (hooks_of(game).grid)
        return static_cast<unsigned>(
            count_ways(static_cast<int>(game.rows()), static_cast<int>(game.columns())));
    }
    return 1;
  }

  // Those under which random games stay legal, and end alike.
  static std::vector<Symmetry> all_of(const G& game) {
    std::vector<Symmetry> all;
    for (unsigned way = 1; way < ways(game); ++way) {
      if (const Symmetry symmetry(game, way); symmetry.holds()) all.push_back(symmetry);
    }
    return all;
  }

  unsigned way() const { return way_; }

  // The place among `moves` of the one that takes `mirrored` to the image of `child`.
  std::optional<std::size_t> mirror_move(const Position& mirrored,
                                         const std::vector<MoveOf<G>>& moves,
                                         const Position& child) const {
    // The right move must mend a cell that differs now, and one look there rules out most others.
    const std::optional<Cell> changed = difference(mirrored, child);
    for (std::size_t index = 0; index < moves.size(); ++index) {
      const Position image = game_->apply(mirrored, moves[index]);
      if ((!changed || agree_at(*changed, image, child)) && shows(image, child)) return index;
    }
    return std::nullopt;
  }

  // The image of `child`, from that of its parent.
  std::optional<Position> follow(const Position& mirrored, const Position& child) const {
    const auto moves = to_vector<G>(game_->legal_moves(mirrored));
    const auto index = mirror_move(mirrored, moves, child);
    return index ? std::optional(game_->apply(mirrored, moves[*index])) : std::nullopt;
  }

 private:
  bool agree_at([[maybe_unused]] Cell shown, [[maybe_unused]] const Position& image,
                [[maybe_unused]] const Position& original) const {
    if constexpr (HasGrid<G>) {
      Cell source{
          (way_ & 1) != 0 ? static_cast<int>(game_->rows()) - 1 - shown.row : shown.row,
          (way_ & 2) != 0 ? static_cast<int>(game_->columns()) - 1 - shown.column : shown.column};
      if ((way_ & 4) != 0) std::swap(source.row, source.column);
      return game_->piece_at(image, shown) == game_->piece_at(original, source);
    } else {
      return true;
    }
  }

  std::optional<Cell> difference([[maybe_unused]] const Position& image,
                                 [[maybe_unused]] const Position& original) const {
    if constexpr (HasGrid<G>) {
      for (int row = 0; row < static_cast<int>(game_->rows()); ++row) {
        for (int column = 0; column < static_cast<int>(game_->columns()); ++column) {
          if (!agree_at({row, column}, image, original)) return Cell{row, column};
        }
      }
    }
    return std::nullopt;
  }

  bool shows(const Position& image, const Position& original) const {
    return !difference(image, original) && game_->to_move(image) == game_->to_move(original) &&
           game_->outcome(image) == game_->outcome(original);
  }

  bool holds() const {
    Random random;
    if (!shows(game_->start(), game_->start())) return false;
    for (int round = 0, plies = 0; round < 100 && plies < 2000; ++round) {
      Position position = game_->start();
      Position mirrored = position;
      for (int ply = 0; ply < 400 && !game_->outcome(position); ++ply, ++plies) {
        const auto moves = to_vector<G>(game_->legal_moves(position));
        position = game_->apply(position, random.pick(moves));
        const std::optional<Position> image = follow(mirrored, position);
        if (!image || game_->legal_moves(mirrored).size() != moves.size()) return false;
        mirrored = *image;
      }
    }
    return true;
  }

  const G* game_;
  unsigned way_;
};

}  // namespace damier::detail
