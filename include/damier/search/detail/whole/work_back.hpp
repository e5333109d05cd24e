// Retrograde analysis: wins and losses spread from the finished positions to their parents.
#pragma once

#include <damier/search/detail/whole/workshop.hpp>
#include <span>

namespace damier::detail {

// Until a position is decided, its value counts its moves that are not yet known to lose.
constexpr bool is_undecided(Score value) { return value > 0 && value <= max_evaluation; }

inline std::int16_t as_undecided(std::size_t moves) {
  if (moves > max_evaluation) throw std::length_error("a position has too many moves for a table");
  return static_cast<std::int16_t>(moves);
}

// In runs of a fixed length, which even -O2 makes into vectors.
inline void draw_the_undecided(std::span<std::int16_t> values) {
  const auto settle = [](auto run) {
    for (std::int16_t& value : run) value = is_undecided(value) ? std::int16_t{draw} : value;
  };
  for (; values.size() >= 64; values = values.subspan(64)) settle(values.first<64>());
  settle(values);
}

// A child's win, loss or draw, as its parent sees it.
constexpr Score one_ply_earlier(Score score, bool flips) {
  if (is_decided(score) && plies_to_end(score) >= max_distance)
    throw std::length_error("a win takes too many plies for a score to hold");
  return (flips ? -1 : 1) * (score - sign(score));
}

// Goes one ply at a time, so that the first win found is the quickest, and the last loss the
// slowest. What is undecided at the end can go on for ever, and is a draw.
class WorkBack {
 public:
  explicit WorkBack(std::vector<std::int16_t>& values) : values_(values) {}

  // A position whose parents have yet to hear that it is won or lost.
  void add_decided(std::size_t number) {
    level_of(values_[number]).decided.push_back(static_cast<std::uint32_t>(number));
  }

  // A move, among those that a position counts, that is known to win or lose.
  void add_move(std::uint32_t number, Score score) {
    level_of(score).moves.push_back({number, score});
  }

  // `visit_parents(number, tell)` calls `tell(parent, flips)` for each move that leads there.
  template <class VisitParents>
  void run(VisitParents visit_parents, Workshop& workshop) {
    // NOLINTNEXTLINE(modernize-loop-convert): the levels grow meanwhile.
    for (std::size_t plies = 0; plies < levels_.size(); ++plies) {
      for (const Move move : std::exchange(levels_[plies].moves, {})) weigh(move);
      for (const std::uint32_t number : std::exchange(levels_[plies].decided, {})) {
        const Score score = values_[number];
        visit_parents(number, [&](std::size_t parent, bool flips) {
          weigh({static_cast<std::uint32_t>(parent), one_ply_earlier(score, flips)});
        });
        if (++told_ % 4096 == 0) note_progress(workshop);
      }
    }
    draw_the_undecided(values_);
  }

 private:
  struct Move {
    std::uint32_t from;
    Score score;
  };

  struct Level {
    std::vector<Move> moves;
    std::vector<std::uint32_t> decided;
  };

  Level& level_of(Score score) {
    const auto plies = static_cast<std::size_t>(plies_to_end(score));
    if (plies >= levels_.size()) levels_.resize(plies + 1);
    return levels_[plies];
  }

  DAMIER_DETAIL_INLINE void weigh(Move move) {
    DAMIER_DETAIL_ASSERT(move.from < values_.size() && is_decided(move.score));
    std::int16_t& value = values_[move.from];
    if (!is_undecided(value)) return;
    if (is_loss(move.score) && value > 1) {
      --value;
      return;
    }
    value = static_cast<std::int16_t>(move.score);
    add_decided(move.from);
  }

  void note_progress(Workshop& workshop) const {
    workshop.spend(4096);
    const double done = static_cast<double>(told_) / static_cast<double>(values_.size());
    workshop.report(workshop.stage_end + (1 - workshop.stage_end) * done);
  }

  std::vector<std::int16_t>& values_;
  std::vector<Level> levels_;  // By the plies to the end.
  std::size_t told_ = 0;
};

}  // namespace damier::detail
