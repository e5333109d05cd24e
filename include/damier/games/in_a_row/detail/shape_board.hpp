// Every empty cell's crossings, and their totals, kept up to date stone by stone.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <damier/games/in_a_row/detail/shape_tables.hpp>
#include <span>
#include <vector>

namespace damier::detail::in_a_row {

// A whole row, column or diagonal, one bit a cell.
struct Line {
  static constexpr std::size_t count = 192;

  std::array<std::uint32_t, 2> usable;  // For each player: on the board, and not the opponent's.

  std::uint32_t empty() const { return usable[0] & usable[1]; }
};

// Where a cell lies on its four lines, in the order of `Geometry::steps`.
struct Spot {
  std::array<std::uint8_t, 4> lines;
  std::array<std::uint8_t, 4> offsets;
  std::uint16_t place;  // In `Neighbourhoods`.
};

template <std::size_t Words>
class ShapeBoard {
 public:
  using Cells = Bitboard<Words>;

  ShapeBoard(const Geometry<Words>& geometry, const ShapeTables& tables)
      : geometry_(&geometry),
        tables_(&tables),
        ratings_{tables.ratings(Player::first), tables.ratings(Player::second)},
        reach_(static_cast<std::size_t>(reach_of(geometry))) {
    const auto byte = [](int number) { return static_cast<std::uint8_t>(number); };
    for (int column = 0; column < geometry.columns; ++column) {
      for (int height = 0; height < geometry.rows; ++height) {
        const Cell cell{geometry.rows - 1 - height, column};
        spots_[static_cast<std::size_t>(geometry.number_of(cell))] = {
            {byte(column), byte(32 + height), byte(96 + column - height),
             byte(128 + column + height)},
            {byte(height), byte(column), byte(column), byte(column)},
            Neighbourhoods::place_of(cell)};
      }
    }
  }

  void reset(const Board<Words>& board) {
    lines_ = {};
    placed_ = 0;
    history_[0] = {};
    for (const int cell : geometry_->board) {
      for (std::size_t way = 0; way < 4; ++way) {
        for (std::uint32_t& usable : lines_[spot(cell).lines[way]].usable)
          usable |= 1U << spot(cell).offsets[way];
      }
      at(cell) = {};
    }
    for (const int cell : board.own) toggle(cell, board.mover);
    for (const int cell : board.other) toggle(cell, opponent(board.mover));
    const bool tabulated = tables_->is_tabulated();
    Change* end = room_for(history_[0], Cells::capacity);
    for (const int cell : geometry_->board - board.own - board.other) {
      *end++ = {at(cell), cell};
      std::uint32_t crossings = 0;
      for (std::size_t way = 0; way < 4; ++way) {
        const Line line = lines_[spot(cell).lines[way]];
        const int offset = spot(cell).offsets[way];
        crossings |= (tabulated ? shapes_at<true>(line, offset) : shapes_at<false>(line, offset))
                     << (4 * way);
      }
      set(cell, crossings);
    }
    count(history_[0], history_[0], {changes_.data(), end});
  }

  void place(int cell, Player player) {
    if (++placed_ == history_.size()) history_.emplace_back();
    const Step& last = history_[placed_ - 1];
    Step& step = history_[placed_];
    step.cell = cell;
    step.player = player;
    toggle(cell, player);
    Change* const first = room_for(last, most_changes);
    Change* const end =
        tables_->is_tabulated() ? reshape<true>(cell, first) : reshape<false>(cell, first);
    step.changes = static_cast<std::size_t>(end - changes_.data());
    count(last, step, {first, end});
  }

  void take_back() {
    const Step& step = history_[placed_--];
    for (std::size_t index = history_[placed_].changes; index < step.changes; ++index)
      at(changes_[index].cell) = changes_[index].before;
    toggle(step.cell, step.player);
  }

  std::size_t stones_placed() const { return placed_; }
  const Spot& spot(int cell) const { return spots_[static_cast<std::size_t>(cell)]; }
  const Line& line(std::size_t number) const { return lines_[number]; }

  // Of an empty cell.
  PackedCrossing crossing(int cell, Player player) const {
    return static_cast<PackedCrossing>(at(cell).crossings >> (16 * side_of(player)));
  }
  Rating rating(int cell, Player player) const { return at(cell).ratings[side_of(player)]; }
  Threat threat(int cell, Player player) const { return threat_of(rating(cell, player).grade()); }

  // Over all the empty cells.
  const Network::Sums& sums(Player mover) const { return now().sums[side_of(mover)]; }
  int lead_in_points(Player player) const {
    return static_cast<std::int16_t>(now().counts[side_of(player)].of[0] -
                                     now().counts[1 - side_of(player)].of[0]);
  }
  bool has(Player player, Threat threat) const {
    return now().counts[side_of(player)].of[static_cast<std::size_t>(threat)] > 0;
  }
  Threat strongest(Player player) const {
    unsigned held = 0;
    for (std::size_t threat = 1; threat < threat_count; ++threat)
      held |= (has(player, static_cast<Threat>(threat)) ? 1U : 0U) << (threat - 1);
    return static_cast<Threat>(std::bit_width(held));
  }
  const Cells& threats(Player player) const { return now().threats[side_of(player)]; }
  // The cells whose threat is `four` or more.
  Cells fours(Player player) const {
    Cells cells;
    for (const int cell : threats(player)) cells.flip(cell, threat(cell, player) >= Threat::four);
    return cells;
  }

 private:
  static constexpr std::size_t most_changes = 4 * std::size_t{InARowRules::max_side};

  // Both players' crossings, the first's in the low half, and their ratings.
  struct Shapes {
    std::uint32_t crossings = 0;
    std::array<Rating, 2> ratings{};
  };

  struct Change {
    Shapes before;
    int cell;
  };

  // The state after a stone.
  struct Step {
    ShapeTables::Values sums{};                   // With each player to move.
    std::array<ShapeTables::Counts, 2> counts{};  // Points may wrap round.
    std::array<Cells, 2> threats{};
    std::size_t changes = 0;  // Made so far.
    int cell = 0;
    Player player = Player::first;
  };

  static constexpr std::size_t side_of(Player player) { return static_cast<std::size_t>(player); }
  const Step& now() const { return history_[placed_]; }
  Shapes& at(int cell) { return cells_[static_cast<std::size_t>(cell)]; }
  const Shapes& at(int cell) const { return cells_[static_cast<std::size_t>(cell)]; }
  std::uint64_t stretch_mask() const { return (std::uint64_t{2} << (2 * reach_)) - 1; }

  Change* room_for(const Step& step, std::size_t more) {
    if (changes_.size() < step.changes + more) changes_.resize(2 * (step.changes + more));
    return changes_.data() + step.changes;
  }

  DAMIER_DETAIL_INLINE void toggle(int cell, Player player) {
    const Spot where = spot(cell);
    DAMIER_DETAIL_UNROLL
    for (std::size_t way = 0; way < 4; ++way)
      lines_[where.lines[way]].usable[1 - side_of(player)] ^= 1U << where.offsets[way];
  }

  // Each player's, in its half.
  template <bool Tabulated>
  DAMIER_DETAIL_INLINE std::uint32_t shapes_at(Line line, int offset) const {
    const auto stretch = [&](std::size_t side) {
      return (std::uint64_t{line.usable[side]} << reach_ >> offset) & stretch_mask();
    };
    const unsigned both = Tabulated ? tables_->tabulated_shapes(stretch(0), stretch(1))
                                    : tables_->shapes(stretch(0), stretch(1));
    return (both | both << 12) & 0xf000f;
  }

  DAMIER_DETAIL_INLINE void set(int cell, std::uint32_t crossings) {
    at(cell) = {crossings, {ratings_[0][crossings & 0xffff], ratings_[1][crossings >> 16]}};
  }

  // Updates the crossings around a new stone, and returns the end of the list of changes. Whether a
  // cell changes is a toss-up, so each is written down, and kept only if it did.
  template <bool Tabulated>
  DAMIER_DETAIL_INLINE Change* reshape(int stone, Change* first) {
    *first = {std::exchange(at(stone), {}), stone};
    Change* next = first + 1;
    const Spot where = spot(stone);
    DAMIER_DETAIL_UNROLL
    for (std::size_t way = 0; way < 4; ++way) {
      const Line line = lines_[where.lines[way]];
      const int centre = where.offsets[way];
      const int step = geometry_->steps[way];
      const std::uint64_t nearby =
          (stretch_mask() << centre >> reach_) | (stretch_mask() >> reach_ << centre);
      for (std::uint64_t empty = nearby & line.empty(); empty != 0; empty &= empty - 1) {
        const int offset = std::countr_zero(empty);
        const int cell = stone + (offset - centre) * step;
        const Shapes before = at(cell);
        const std::uint32_t after = (before.crossings & ~(0xf000fU << (4 * way))) |
                                    shapes_at<Tabulated>(line, offset) << (4 * way);
        at(cell).crossings = after;
        *next = {before, cell};
        next += after != before.crossings ? 1 : 0;
      }
    }
    for (const Change& change : std::span(first + 1, next))
      set(change.cell, at(change.cell).crossings);
    return next;
  }

  // Brings the totals up to date.
  DAMIER_DETAIL_INLINE void count(const Step& last, Step& step, std::span<const Change> changes) {
    // Copies can stay in vector registers.
    const ShapeTables& tables = *tables_;
    ShapeTables::Values sums = last.sums;
    std::array<ShapeTables::Counts, 2> counts = last.counts;
    for (const Change& change : changes) {
      const std::array<Rating, 2> before = change.before.ratings;
      const std::array<Rating, 2> after = at(change.cell).ratings;
      DAMIER_DETAIL_UNROLL
      for (std::size_t side = 0; side < 2; ++side) {
        const ShapeTables::Values& lost = tables.values(before[side]);
        const ShapeTables::Values& gained = tables.values(after[side]);
        learn::replace_row(sums[side], lost[0], gained[0]);
        learn::replace_row(sums[1 - side], lost[1], gained[1]);
        learn::replace_row(sums[side], tables.contest(before[0], before[1])[side],
                           tables.contest(after[0], after[1])[side]);
        learn::replace_row(counts[side], tables.counts(before[side]), tables.counts(after[side]));
      }
    }
    step.sums = sums;
    step.counts = counts;
    step.threats = last.threats;
    for (const Change& change : changes) {
      DAMIER_DETAIL_UNROLL
      for (std::size_t side = 0; side < 2; ++side) {
        step.threats[side].flip(change.cell, change.before.ratings[side].is_threat() !=
                                                 at(change.cell).ratings[side].is_threat());
      }
    }
  }

  const Geometry<Words>* geometry_;
  const ShapeTables* tables_;
  std::array<const Rating*, 2> ratings_;
  std::size_t reach_;
  std::array<Spot, Cells::capacity> spots_{};
  std::array<Line, Line::count> lines_{};
  std::array<Shapes, Cells::capacity> cells_{};
  std::vector<Step> history_ = std::vector<Step>(1);
  std::size_t placed_ = 0;
  std::vector<Change> changes_;
};

}  // namespace damier::detail::in_a_row
