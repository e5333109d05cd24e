// What lies in line with a player's threats: other threats, which the network weighs in pairs, and
// the empty cells whose moves bear on them.
#pragma once

#include <bit>
#include <damier/games/in_a_row/detail/shape_board.hpp>
#include <vector>

namespace damier::detail::in_a_row {

template <std::size_t Words>
class ThreatLines {
 public:
  explicit ThreatLines(const Geometry<Words>& geometry) {
    for (std::size_t bit = 0; bit < 32; ++bit)
      reaches_[bit] = (static_cast<int>(bit % 8) - 4) * geometry.steps[bit / 8];
  }

  // Calls `visit(cell, other, way, distance)` for each pair within `pair_reach` on an open line.
  template <class Visitor>
  DAMIER_DETAIL_INLINE void visit_pairs(const ShapeBoard<Words>& shapes, Player player,
                                        Visitor visit) {
    std::array<std::uint32_t, Line::count> marks{};
    std::size_t count = 0;
    std::uint64_t found = 0;
    // Four cells' findings fill a word. A loop for each cell would end unpredictably too often.
    std::array<int, 4> cells{};
    const auto flush = [&]() DAMIER_DETAIL_INLINE_LAMBDA {
      for (; found != 0; found &= found - 1) {
        const auto bit = static_cast<std::size_t>(std::countr_zero(found));
        const std::size_t way = bit / 4 % 4;
        const int cell = cells[bit / 16];
        visit(cell, cell + reaches_[8 * way + bit % 4], way, static_cast<int>(4 - bit % 4));
      }
    };
    for (const int cell : shapes.threats(player)) {
      // Cells come in rising order along every line, so the earlier ones are marked already.
      const Spot& spot = shapes.spot(cell);
      std::uint32_t marked = 0;
      std::uint32_t usable = 0;
      DAMIER_DETAIL_UNROLL
      for (std::size_t way = 0; way < 4; ++way) {
        // Four bits for each way. What rotates in lies behind a line's last bit, which is no cell.
        const auto before = [&](std::uint32_t line) {
          return std::rotr(line, spot.offsets[way] - 4 - 4 * static_cast<int>(way)) &
                 15U << (4 * way);
        };
        marked |= before(marks[spot.lines[way]]);
        usable |= before(shapes.line(spot.lines[way]).usable[static_cast<std::size_t>(player)]);
        marks[spot.lines[way]] |= 1U << spot.offsets[way];
      }
      usable &= usable >> 1 | 0x8888;
      const std::uint64_t others = marked & usable & (usable >> 2 | 0xcccc);
      cells[count] = cell;
      found |= others << (16 * count);
      count = (count + (others != 0 ? 1 : 0)) % 4;
      if (count == 0) flush();
    }
    flush();
  }

  // The same for one threat, and each empty cell within `move_feature::threat_reach`.
  template <class Visitor>
  DAMIER_DETAIL_INLINE void visit_cells(const ShapeBoard<Words>& shapes, Player player, int cell,
                                        Visitor visit) const {
    static_assert(move_feature::threat_reach == 3);
    const Spot spot = shapes.spot(cell);
    unsigned found = 0;
    DAMIER_DETAIL_UNROLL
    for (std::size_t way = 0; way < 4; ++way) {
      const unsigned empty = around(shapes.line(spot.lines[way]).empty(), spot, way);
      found |= (open_around(shapes, player, spot, way) & empty & 0b11101110) << (8 * way);
    }
    for (; found != 0; found &= found - 1) {
      const auto bit = static_cast<std::size_t>(std::countr_zero(found));
      visit(cell + reaches_[bit], bit / 8, std::abs(static_cast<int>(bit % 8) - 4));
    }
  }

 private:
  static_assert(pair_reach == 4 && InARowRules::max_side < 32);

  // The four cells before the spot, its own, and the three after it.
  static unsigned around(std::uint32_t line, const Spot& spot, std::size_t way) {
    return static_cast<unsigned>(std::uint64_t{line} << 4 >> spot.offsets[way]) & 255;
  }

  // Those of them that no stone of the opponent's, and no edge, parts from it.
  static unsigned open_around(const ShapeBoard<Words>& shapes, Player player, const Spot& spot,
                              std::size_t way) {
    static constexpr auto runs = [] {
      std::array<std::uint8_t, 256> table{};
      for (unsigned usable = 0; usable < 256; ++usable) {
        unsigned run = 16;
        for (int round = 0; round < 4; ++round) run |= (run << 1 | run >> 1) & usable;
        table[usable] = static_cast<std::uint8_t>(run);
      }
      return table;
    }();
    return runs[around(shapes.line(spot.lines[way]).usable[static_cast<std::size_t>(player)], spot,
                       way)];
  }

  std::array<int, 32> reaches_{};  // From a cell to each one `around` it, a byte for each way.
};

}  // namespace damier::detail::in_a_row
