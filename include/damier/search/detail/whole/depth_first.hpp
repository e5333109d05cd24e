// The margins of a part without cycles: minimax that remembers every position.
#pragma once

#include <damier/search/detail/whole/part.hpp>

namespace damier::detail {

// Two threads may solve one position, and then agree.
template <class Positions>
class DepthFirst {
 public:
  DepthFirst(const Positions& positions, const Part& part, std::vector<std::int16_t>& values)
      : positions_(positions), game_(positions.game()), part_(part), values_(values) {}

  // Returns false if play can go on for so long that the part may have a cycle.
  bool solve(Workshop& workshop) {
    workshop.require_room(part_.bytes() + std::uint64_t{2} * part_.size, part_.size);
    values_ = workshop.array<std::int16_t>(part_.size, unknown);
    workshop.begin_stage(0, 1);
    try {
      workshop.in_chunks(part_.size, 4096, [&](std::size_t first, std::size_t last) {
        // A listing has most children after their parents.
        for (std::size_t step = first; step < last; ++step) {
          const std::size_t number = part_.traits.indexed ? step : part_.size - 1 - step;
          if (stored(number) == unknown) solve(positions_.at(number), number, 0);
        }
      });
      return true;
    } catch (const TooDeep&) {
      return false;
    }
  }

 private:
  using G = typename Positions::Game;

  struct TooDeep {};

  static constexpr std::int16_t unknown = INT16_MIN;
  static constexpr int deepest = 1000;

  Score stored(std::size_t number) {
    return AtomicRef<std::int16_t>(values_[number]).load(std::memory_order_relaxed);
  }

  Score solve(const PositionOf<G>& position, std::size_t number, int ply) {
    if (ply > deepest) throw TooDeep{};
    const std::optional<Score> outcome = positions_.outcome(position);
    const Score value = outcome ? *outcome : best_move(position, ply);
    require_range("a margin", value, -largest_margin, largest_margin);
    AtomicRef<std::int16_t>(values_[number])
        .store(static_cast<std::int16_t>(value), std::memory_order_relaxed);
    return value;
  }

  DAMIER_DETAIL_INLINE Score best_move(const PositionOf<G>& position, int ply) {
    Score best = -infinite_score;
    for (const MoveOf<G>& move : some_moves(game_, position)) {
      PositionOf<G> child = game_.apply(position, move);
      const Score banked = take_banked(game_, child);
      const Score value = banked + value_of(child, ply + 1);
      best = std::max(best, game_.to_move(child) == game_.to_move(position) ? value : -value);
    }
    return best;
  }

  DAMIER_DETAIL_INLINE Score value_of(const PositionOf<G>& position, int ply) {
    const Arrow arrow = positions_.arrow_of(position);
    const std::uint32_t number =
        arrow.place == part_.place ? part_.number_of(arrow.key) : KeyIndex::none;
    if (number == KeyIndex::none) return part_.lower_score(arrow.place, arrow.key);
    const Score value = stored(number);
    return value != unknown ? value : solve(position, number, ply);
  }

  const Positions& positions_;
  const G& game_;
  const Part& part_;
  std::vector<std::int16_t>& values_;
};

}  // namespace damier::detail
