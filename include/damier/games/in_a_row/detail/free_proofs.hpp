// What can be proved without search on a small board without gravity, from its list of lines.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <damier/games/in_a_row/detail/board.hpp>
#include <vector>

namespace damier::detail::in_a_row {

template <std::size_t Words>
class LineList {
 public:
  using Cells = Bitboard<Words>;

  // Beyond this, a pass over the lines costs more than it saves, and the list is left empty.
  static constexpr std::size_t most_lines = 128;

  explicit LineList(const Geometry<Words>& geometry) : align_(geometry.align) {
    // Every argument here takes it that the defender may play on any cell, which renju breaks.
    if (geometry.gravity || geometry.renju || geometry.align < 3 || geometry.align > 16) return;
    for (const int first : geometry.board) {
      for (const int step : geometry.steps) {
        if (run_from(geometry.board, first, step) + 1 < align_) continue;
        Cells& line = lines_.emplace_back();
        for (int i = 0; i < align_; ++i) line.set(first + i * step);
      }
      if (lines_.size() > most_lines) {
        lines_.clear();
        return;
      }
    }
    through_.resize(static_cast<std::size_t>(geometry.columns) *
                    static_cast<std::size_t>(geometry.stride));
    for (const Cells& line : lines_) {
      for (const int cell : line) through_[static_cast<std::size_t>(cell)].push_back(line);
    }
  }

  bool empty() const { return lines_.empty(); }
  const std::vector<Cells>& all() const { return lines_; }

  // Each live line through the cell counts double for each stone in it.
  int weight_of(const Board<Words>& board, int cell) const {
    int weight = 0;
    for (const Cells& line : through_[static_cast<std::size_t>(cell)]) {
      const int own = (line & board.own).count();
      const int other = (line & board.other).count();
      weight += (other == 0 ? 1 << own : 0) + (own == 0 ? 1 << other : 0);
    }
    return weight;
  }

  // Leaves out each cell whose live lines all pass through some other cell: a stone there is at
  // least as good. This takes it that a stone never hurts its owner, which exact rules break.
  Cells undominated(const Board<Words>& board, Cells cells) const {
    for (const int cell : Cells(cells)) {
      Cells better = cells - Cells::of(cell);
      for (const Cells& line : through_[static_cast<std::size_t>(cell)]) {
        if ((line & board.own).empty() || (line & board.other).empty()) better = better & line;
      }
      if (!better.empty()) cells.reset(cell);
    }
    return cells;
  }

  // The fewest moves in which the attacker might still win, or 0 if it can be stopped for good.
  int moves_to_win(const Cells& attacker, const Cells& defender, bool attacker_moves,
                   bool try_pairing) const {
    Gaps gaps;
    int fewest = align_;
    for (const Cells& line : lines_) {
      if (!(line & defender).empty()) continue;
      const Cells gap = line - attacker;
      if (gap.empty()) continue;  // Part of an overline, under rules where that does not win.
      DAMIER_DETAIL_ASSERT(gaps.count < most_lines);
      gaps.at[gaps.count++] = gap;
      fewest = std::min(fewest, gap.count());
    }
    const int stoppable_below = attacker_moves ? 1 << (align_ - 1) : 1 << align_;
    const bool stopped =
        potential(gaps) < stoppable_below || (try_pairing && pair_off(gaps, stoppable_below));
    return stopped ? 0 : fewest;
  }

 private:
  // The empty cells of each line that is still open to the attacker.
  struct Gaps {
    std::array<Cells, most_lines> at;
    std::size_t count = 0;

    Gaps() {}  // NOLINT(modernize-use-equals-default): spares zeroing on every call.
  };

  int weight_of(const Cells& gap) const { return 1 << (align_ - gap.count()); }

  // Erdős and Selfridge: a defender who always takes the heaviest cell keeps this sum from growing.
  // So if it starts below the weight of a full line, no line is ever filled.
  int potential(const Gaps& gaps) const {
    int sum = 0;
    for (std::size_t i = 0; i < gaps.count; ++i) sum += weight_of(gaps.at[i]);
    return sum;
  }

  // A defender who answers one cell of a pair with the other stops every line that holds both.
  // Pairs are chosen greedily, until the potential of the lines that remain is small enough.
  bool pair_off(Gaps& gaps, int stoppable_below) const {
    Cells paired;
    while (gaps.count > 0) {
      const Cells pair = best_pair(gaps, paired);
      if (pair.empty()) break;
      paired = paired | pair;
      for (std::size_t i = gaps.count; i-- > 0;) {
        if ((pair - gaps.at[i]).empty()) gaps.at[i] = gaps.at[--gaps.count];
      }
    }
    // The defender may never get a paired cell, so those count as the attacker's.
    for (std::size_t i = 0; i < gaps.count; ++i) gaps.at[i] = gaps.at[i] - paired;
    return potential(gaps) < stoppable_below;
  }

  // In the line with least choice, the pair that stops most lines and is in the way of fewest.
  static Cells best_pair(const Gaps& gaps, const Cells& paired) {
    Cells tightest = gaps.at[0] - paired;
    for (std::size_t i = 1; i < gaps.count; ++i) {
      if ((gaps.at[i] - paired).count() < tightest.count()) tightest = gaps.at[i] - paired;
    }
    Cells best;
    int highest = INT32_MIN;
    for (auto first = tightest.begin(); first != tightest.end(); ++first) {
      for (auto second = std::next(first); second != tightest.end(); ++second) {
        const Cells pair = Cells::of(*first) | Cells::of(*second);
        int worth = 0;
        for (std::size_t i = 0; i < gaps.count; ++i) {
          const int shared = (gaps.at[i] & pair).count();
          worth += shared == 2 ? 3 : -shared;
        }
        best = worth > highest ? pair : best;
        highest = std::max(highest, worth);
      }
    }
    return best;
  }

  int align_;
  std::vector<Cells> lines_;
  std::vector<std::vector<Cells>> through_;
};

}  // namespace damier::detail::in_a_row
