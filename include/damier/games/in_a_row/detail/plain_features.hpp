// The features of a position and of its moves, listed one by one. The trainer learns from these,
// and the tracker's sums must agree with them.
#pragma once

#include <damier/games/in_a_row/detail/shape_board.hpp>
#include <vector>

namespace damier::detail::in_a_row {

template <std::size_t Words>
class PlainFeatures {
 public:
  PlainFeatures(const Geometry<Words>& geometry, const ShapeTables& tables,
                const Board<Words>& board)
      : geometry_(geometry),
        board_(board),
        empty_(geometry.board - board.own - board.other),
        players_{board.mover, opponent(board.mover)},
        shapes_(geometry, tables) {
    shapes_.reset(board);
  }

  std::vector<std::size_t> of_position() const {
    std::vector<std::size_t> features{initiative_of(strongest(0), strongest(1))};
    for (const int cell : empty_) {
      features.push_back(contest_of(grade(cell, 0), grade(cell, 1)));
      for (std::size_t side = 0; side < 2; ++side) {
        features.push_back(side * crossing_count + shapes_.rating(cell, players_[side]).number());
        for (std::size_t way = 0; way < 4 && grade(cell, side) >= first_threat_grade; ++way) {
          visit_threats(side, cell, geometry_.steps[way], pair_reach, [&](int other, int distance) {
            features.push_back(pair_of(side, grade(cell, side), grade(other, side),
                                       std::min(shape(cell, side, way), shape(other, side, way)),
                                       distance));
          });
        }
      }
    }
    return features;
  }

  std::vector<std::size_t> of_move(int move) const {
    std::vector<std::size_t> features;
    features.reserve(64);
    for (std::size_t side = 0; side < 2; ++side) {
      const std::size_t number = shapes_.rating(move, players_[side]).number();
      visit_traits(sorted_crossings[number], [&](std::size_t trait) {
        features.push_back(move_feature::trait(side, trait));
      });
      features.push_back(move_feature::crossing(side, number, grade(move, 1 - side)));
      features.push_back(
          move_feature::setting(side, strongest(0), strongest(1), grade(move, side)));
      for (std::size_t way = 0; way < 4; ++way) {
        for (const int step : {geometry_.steps[way], -geometry_.steps[way]}) {
          visit_threats(side, move, step, move_feature::threat_reach, [&](int other, int distance) {
            features.push_back(
                move_feature::threat(side, shape(move, side, way), distance, grade(other, side)));
          });
        }
      }
    }
    const Neighbourhood around = neighbourhood_of(geometry_, board_, move);
    for (std::size_t byte = 0; byte < neighbourhood_bytes; ++byte)
      features.push_back(move_feature::neighbours(byte, around >> (8 * byte) & 255, board_.mover));
    return features;
  }

 private:
  Threat strongest(std::size_t side) const { return shapes_.strongest(players_[side]); }
  Grade grade(int cell, std::size_t side) const {
    return shapes_.rating(cell, players_[side]).grade();
  }
  Shape shape(int cell, std::size_t side, std::size_t way) const {
    return shape_in(shapes_.crossing(cell, players_[side]), way);
  }

  // Calls `visit(cell, distance)` for each of a side's threats, as far as its line is open.
  template <class Visitor>
  void visit_threats(std::size_t side, int cell, int step, int reach, Visitor visit) const {
    for (int distance = 1; distance <= reach; ++distance) {
      cell += step;
      if ((side == 0 ? board_.own : board_.other).has(cell)) continue;
      if (!empty_.has(cell)) return;
      if (grade(cell, side) >= first_threat_grade) visit(cell, distance);
    }
  }

  const Geometry<Words>& geometry_;
  const Board<Words>& board_;
  Bitboard<Words> empty_;
  std::array<Player, 2> players_;
  ShapeBoard<Words> shapes_;
};

}  // namespace damier::detail::in_a_row
