// Every empty cell's crossings, and their totals, kept up to date stone by stone.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <damier/games/in_a_row/detail/shape_tables.hpp>
#include <span>
#include <vector>

namespace damier::detail::in_a_row {

template <std::size_t Words>
class ShapeBoard {
 public:
  using Cells = Bitboard<Words>;

  using ThreatCounts = learn::Row<threat_count>;

  // One player's sums over the empty cells.
  struct Totals {
    CrossingValues values{};  // These may wrap round, since only differences are read.
    int points = 0;
    ThreatCounts threats{};
    Cells fours;  // The cells whose threat is `four` or more.

    bool has(Threat threat) const { return threats.of[static_cast<std::size_t>(threat)] > 0; }
    Threat strongest() const {
      unsigned held = 0;
      for (std::size_t threat = 1; threat < threat_count; ++threat)
        held |= (threats.of[threat] != 0 ? 1U : 0U) << (threat - 1);
      return static_cast<Threat>(std::bit_width(held));
    }
  };

  ShapeBoard(const Geometry<Words>& geometry, const ShapeTables& tables)
      : geometry_(&geometry),
        tables_{&tables, &tables.of(Player::second)},
        reach_(reach_of(geometry)) {}

  void reset(const Board<Words>& board) {
    lines_ = {};
    history_.assign(1, {});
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
        const Change change{static_cast<std::uint16_t>(cell), ShapeTables::no_crossing,
                            static_cast<PackedCrossing>(packed)};
        at(cell)[side] = change.after;
        count(*tables_[side], history_[0].totals[side], {&change, 1});
      }
    }
  }

  void place(int cell, Player player) {
    history_.push_back(history_.back());
    Step& step = history_.back();
    step.cell = cell;
    step.player = player;
    const auto places = places_of(cell);
    for (const Place& place : places)
      lines_[place.line].stones[static_cast<std::size_t>(player)] |= place.bit();
    std::array<Change*, 2> firsts{};
    for (std::size_t side = 0; side < 2; ++side) {
      std::vector<Change>& changes = changes_[side];
      if (changes.size() < step.changes[side] + most_changes)
        changes.resize(step.changes[side] + 4 * most_changes);
      firsts[side] = changes.data() + step.changes[side];
    }
    const std::array<Change*, 2> ends = reshape(cell, places, firsts);
    for (std::size_t side = 0; side < 2; ++side) {
      const std::span<const Change> made(firsts[side], ends[side]);
      count(*tables_[side], step.totals[side], made);
      step.changes[side] += made.size();
    }
  }

  void take_back() {
    const Step& step = history_.back();
    for (std::size_t side = 0; side < 2; ++side) {
      for (std::size_t index = history_[history_.size() - 2].changes[side];
           index < step.changes[side]; ++index) {
        at(changes_[side][index].cell)[side] = changes_[side][index].before;
      }
    }
    toggle(step.cell, step.player);
    history_.pop_back();
  }

  std::size_t stones_placed() const { return history_.size() - 1; }
  const Totals& totals(Player player) const {
    return history_.back().totals[static_cast<std::size_t>(player)];
  }
  PackedCrossing crossing(int cell, Player player) const {
    return crossings_[static_cast<std::size_t>(cell)][static_cast<std::size_t>(player)];
  }
  const CrossingFacts& facts(int cell, Player player) const {
    return tables_[static_cast<std::size_t>(player)]->facts(crossing(cell, player));
  }

 private:
  using Crossings = std::array<PackedCrossing, 2>;
  static constexpr std::size_t most_changes =
      4 * std::size_t{InARowRules::max_side};  // For one stone and side.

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
    std::uint16_t cell;
    PackedCrossing before;
    PackedCrossing after;
  };

  // The state after a stone.
  struct Step {
    std::array<Totals, 2> totals{};
    std::array<std::size_t, 2> changes{};  // Made so far.
    int cell = 0;
    Player player = Player::first;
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
    return static_cast<unsigned>(tables_[side]->shape(
        {stretch(line.stones[side]), stretch(line.board ^ line.stones[1 - side])}));
  }

  // Updates the crossings around a new stone, and returns the end of each side's list of changes.
  // Whether a cell changes is a toss-up, so each is written down, and kept only if it did.
  DAMIER_DETAIL_INLINE std::array<Change*, 2> reshape(int stone, const std::array<Place, 4>& places,
                                                      std::array<Change*, 2> next) {
    for (std::size_t side = 0; side < 2; ++side)
      *next[side]++ = {static_cast<std::uint16_t>(stone), at(stone)[side],
                       ShapeTables::no_crossing};
    DAMIER_DETAIL_UNROLL
    for (std::size_t direction = 0; direction < 4; ++direction) {
      const Place place = places[direction];
      const Line line = lines_[place.line];
      const int step = geometry_->steps[direction];
      const std::uint64_t nearby =
          (stretch_mask() << place.offset >> reach_) | (stretch_mask() >> reach_ << place.offset);
      for (std::uint64_t empty = nearby & line.board & ~(line.stones[0] | line.stones[1]);
           empty != 0; empty &= empty - 1) {
        const int offset = std::countr_zero(empty);
        const int cell = stone + (offset - place.offset) * step;
        DAMIER_DETAIL_UNROLL
        for (std::size_t side = 0; side < 2; ++side) {
          const PackedCrossing before = at(cell)[side];
          const auto after =
              static_cast<PackedCrossing>((before & ~(15U << (4 * direction))) |
                                          shape_at(line, offset, side) << (4 * direction));
          at(cell)[side] = after;
          *next[side] = {static_cast<std::uint16_t>(cell), before, after};
          next[side] += after != before ? 1 : 0;
        }
      }
    }
    return next;
  }

  // The count of `Threat::none` means nothing.
  DAMIER_DETAIL_INLINE static void count(const ShapeTables& tables, Totals& totals,
                                         std::span<const Change> changes) {
    // Copies can stay in vector registers.
    CrossingValues values = totals.values;
    ThreatCounts threats = totals.threats;
    int points = totals.points;
    for (const Change change : changes) {
      const CrossingValues& lost = tables.values(change.before);
      const CrossingValues& gained = tables.values(change.after);
      learn::replace_row(values.as_mover, lost.as_mover, gained.as_mover);
      learn::replace_row(values.as_waiter, lost.as_waiter, gained.as_waiter);
      const CrossingFacts& before = tables.facts(change.before);
      const CrossingFacts& after = tables.facts(change.after);
      points += after.points - before.points;
      learn::replace_row(threats, one_of(before.threat), one_of(after.threat));
      const bool flips = (before.threat >= Threat::four) != (after.threat >= Threat::four);
      totals.fours.flip(change.cell, flips);
    }
    totals.values = values;
    totals.threats = threats;
    totals.points = points;
  }

  static const ThreatCounts& one_of(Threat threat) {
    static constexpr auto rows = [] {
      std::array<ThreatCounts, threat_count> ones{};
      for (std::size_t place = 0; place < threat_count; ++place) ones[place].of[place] = 1;
      return ones;
    }();
    return rows[static_cast<std::size_t>(threat)];
  }

  const Geometry<Words>* geometry_;
  std::array<const ShapeTables*, 2> tables_;
  int reach_;
  std::array<Line, 192> lines_{};
  std::array<Crossings, Cells::capacity> crossings_{};
  std::vector<Step> history_;
  std::array<std::vector<Change>, 2> changes_;
};

}  // namespace damier::detail::in_a_row
