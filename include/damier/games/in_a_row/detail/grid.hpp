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
      : grid_{&geometry}, network_(&weights.network), sums_(weights.windows, weights.network) {}

  Score operator()(const Board<Words>& board) {
    return score_of(network_->heads[static_cast<std::size_t>(board.mover)],
                    sums_.follow(grid_, board));
  }

 private:
  BoardGrid<Words> grid_;
  const Network* network_;
  learn::WindowSums<Network> sums_;
};

}  // namespace damier::detail::in_a_row
