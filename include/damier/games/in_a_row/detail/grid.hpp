// A board as a grid, and its evaluation by a network that was trained on that.
#pragma once

#include <damier/games/in_a_row/detail/weights.hpp>

namespace damier::detail::in_a_row {

template <std::size_t Words>
struct BoardGrid {
  using Position = Board<Words>;

  const Geometry<Words>* geometry;

  int rows() const { return geometry->rows; }
  int columns() const { return geometry->columns; }
  char piece_at(const Position& position, Cell cell) const {
    const int number = geometry->number_of(cell);
    if (!position.own.has(number) && !position.other.has(number)) return '.';
    return position.own.has(number) == (position.mover == Player::first) ? 'X' : 'o';
  }
};

// Cut towards zero, as version 1 of the weights was.
DAMIER_DETAIL_INLINE Score score_of(const learn::Head<Network::width>& head,
                                    const Network::Sums& sums) {
  const std::int64_t output = with_small_kernels(
      [&](auto set) { return learn::run_head(set, head, Network::activate(sums)); });
  return static_cast<Score>(
      std::clamp<std::int64_t>(output * learn::result_unit / Network::output_scale, -999, 999));
}

template <std::size_t Words>
class GridEvaluation {
 public:
  GridEvaluation(const Geometry<Words>& geometry, const GridWeights& weights)
      : grid_{&geometry},
        weights_(&weights),
        last_(weights.windows, weights.network),
        next_(last_) {}

  Score operator()(const Board<Words>& board) {
    next_.board.scan(grid_, board);
    with_small_kernels([&](auto set) {
      next_.follow(set, last_, weights_->windows, weights_->uses, weights_->view,
                   weights_->network);
    });
    std::swap(last_, next_);
    return score_of(weights_->network.heads[static_cast<std::size_t>(board.mover)], last_.sums);
  }

 private:
  BoardGrid<Words> grid_;
  const GridWeights* weights_;
  learn::WindowSums<Network> last_;
  learn::WindowSums<Network> next_;
};

}  // namespace damier::detail::in_a_row
