// Every empty cell's crossings, and their totals, kept up to date stone by stone.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <damier/games/in_a_row/crossings.hpp>
#include <vector>

namespace damier::detail::in_a_row {

template <std::size_t Words>
class ShapeBoard {
 public:
  using Cells = Bitboard<Words>;

  // One player's sums over the empty cells.
  struct Totals {
    int points = 0;
    int mover_value = 0;
    int waiter_value = 0;
    std::array<std::int16_t, threat_count> threats{};
    Cells fours;  // The cells whose threat is `four` or more.

    bool has(Threat threat) const { return threats[static_cast<std::size_t>(threat)] > 0; }
    Threat strongest() const {
      std::size_t threat = threat_count - 1;
      while (threat > 0 && threats[threat] == 0) --threat;
      return static_cast<Threat>(threat);
    }
  };

  ShapeBoard(const Geometry<Words>& geometry, const ShapeTables& tables)
      : geometry_(&geometry), tables_(&tables), reach_(reach_of(geometry)) {}

  void reset(const Board<Words>& board) {
    lines_ = {};
    totals_ = {};
    history_.clear();
    changes_.clear();
    for (const int cell : geometry_->board) {
      for (const Place& place : places_of(cell)) lines_[place.line].board |= place.bit();
      if (board.own.has(cell)) toggle(cell, board.mover);
      if (board.other.has(cell)) toggle(cell, opponent(board.mover));
    }
    for (const int cell : geometry_->board - board.own - board.other) {
      const auto places = places_of(cell);
      for (std::size_t side = 0; side < 2; ++side) {
        unsigned packed = 0;
        for (std::size_t direction = 0; direction < 4; ++direction) {
          packed |= shape_at(lines_[places[direction].line], places[direction].offset, side)
                    << (4 * direction);
        }
        at(cell)[side] = static_cast<PackedCrossing>(packed);
        count(totals_[side], cell, tables_->facts(at(cell)[side]), 1);
      }
    }
  }

  void place(int cell, Player player) {
    history_.push_back({totals_, changes_.size(), cell, player});
    for (std::size_t side = 0; side < 2; ++side)
      count(totals_[side], cell, tables_->facts(at(cell)[side]), -1);
    const auto places = places_of(cell);
    for (std::size_t direction = 0; direction < 4; ++direction) {
      const Place place = places[direction];
      Line& line = lines_[place.line];
      line.stones[static_cast<std::size_t>(player)] |= place.bit();
      const std::uint64_t nearby =
          (stretch_mask() << place.offset >> reach_) | (stretch_mask() >> reach_ << place.offset);
      for (std::uint64_t empty = nearby & line.board & ~(line.stones[0] | line.stones[1]);
           empty != 0; empty &= empty - 1) {
        const int offset = std::countr_zero(empty);
        refresh(cell + (offset - place.offset) * geometry_->steps[direction], direction, line,
                offset);
      }
    }
  }

  void take_back() {
    const Undo& undo = history_.back();
    for (; changes_.size() > undo.changes; changes_.pop_back())
      at(changes_.back().cell) = changes_.back().before;
    totals_ = undo.totals;
    toggle(undo.cell, undo.player);
    history_.pop_back();
  }

  std::size_t stones_placed() const { return history_.size(); }
  const Totals& totals(Player player) const { return totals_[static_cast<std::size_t>(player)]; }
  PackedCrossing crossing(int cell, Player player) const {
    return crossings_[static_cast<std::size_t>(cell)][static_cast<std::size_t>(player)];
  }
  const CrossingFacts& facts(int cell, Player player) const {
    return tables_->facts(crossing(cell, player));
  }

 private:
  using Crossings = std::array<PackedCrossing, 2>;

  // A whole row, column or diagonal, one bit a cell.
  struct Line {
    std::array<std::uint32_t, 2> stones;
    std::uint32_t board;
  };

  struct Place {
    std::size_t line;
    int offset;

    std::uint32_t bit() const { return std::uint32_t{1} << offset; }
  };

  struct Change {
    int cell;
    Crossings before;
  };

  struct Undo {
    std::array<Totals, 2> totals;
    std::size_t changes;
    int cell;
    Player player;
  };

  // In the order of `Geometry::steps`.
  std::array<Place, 4> places_of(int cell) const {
    const int column = cell / geometry_->stride;
    const int height = cell % geometry_->stride;
    const auto place = [](int line, int offset) {
      return Place{static_cast<std::size_t>(line), offset};
    };
    return {place(column, height), place(32 + height, column), place(96 + column - height, column),
            place(128 + column + height, column)};
  }

  Crossings& at(int cell) { return crossings_[static_cast<std::size_t>(cell)]; }
  std::uint64_t stretch_mask() const { return (std::uint64_t{2} << (2 * reach_)) - 1; }

  void toggle(int cell, Player player) {
    for (const Place& place : places_of(cell))
      lines_[place.line].stones[static_cast<std::size_t>(player)] ^= place.bit();
  }

  DAMIER_DETAIL_INLINE unsigned shape_at(const Line& line, int offset, std::size_t side) const {
    const auto stretch = [&](std::uint64_t cells) {
      return (cells << reach_ >> offset) & stretch_mask();
    };
    return static_cast<unsigned>(
        tables_->shape({stretch(line.stones[side]), stretch(line.board ^ line.stones[1 - side])}));
  }

  DAMIER_DETAIL_INLINE void refresh(int cell, std::size_t direction, const Line& line, int offset) {
    const Crossings before = at(cell);
    changes_.push_back({cell, before});
    for (std::size_t side = 0; side < 2; ++side) {
      const auto after =
          static_cast<PackedCrossing>((before[side] & ~(15U << (4 * direction))) |
                                      shape_at(line, offset, side) << (4 * direction));
      at(cell)[side] = after;
      replace(totals_[side], cell, tables_->facts(before[side]), tables_->facts(after));
    }
  }

  DAMIER_DETAIL_INLINE static void replace(Totals& totals, int cell, const CrossingFacts& before,
                                           const CrossingFacts& after) {
    totals.points += after.points - before.points;
    totals.mover_value += after.mover_value - before.mover_value;
    totals.waiter_value += after.waiter_value - before.waiter_value;
    if (after.threat == before.threat) return;
    --totals.threats[static_cast<std::size_t>(before.threat)];
    ++totals.threats[static_cast<std::size_t>(after.threat)];
    if ((before.threat >= Threat::four) != (after.threat >= Threat::four)) totals.fours.flip(cell);
  }

  // Adds a cell to the totals, or takes it out. The count of `Threat::none` is not kept.
  static void count(Totals& totals, int cell, const CrossingFacts& facts, int change) {
    constexpr CrossingFacts nothing;
    replace(totals, cell, change > 0 ? nothing : facts, change > 0 ? facts : nothing);
  }

  const Geometry<Words>* geometry_;
  const ShapeTables* tables_;
  int reach_;
  std::array<Line, 192> lines_{};
  std::array<Crossings, Cells::capacity> crossings_{};
  std::array<Totals, 2> totals_{};
  std::vector<Undo> history_;
  std::vector<Change> changes_;
};

}  // namespace damier::detail::in_a_row
