// Tells quickly that a game has too many positions to list.
#pragma once

#include <algorithm>
#include <bit>
#include <damier/core/detail/seats.hpp>
#include <damier/search/detail/budget.hpp>
#include <damier/search/detail/table/table.hpp>
#include <vector>

namespace damier::detail {

// Chao's lower bound on the number of species, from a sorted sample: the more were met once and the
// fewer twice, the more were not met at all. It allows four standard errors.
inline double fewest_kinds(const std::vector<std::uint64_t>& sorted) {
  double once = 0;
  double twice = 0;
  for (std::size_t first = 0, last = 0; first < sorted.size(); first = last) {
    while (last < sorted.size() && sorted[last] == sorted[first]) ++last;
    once += last - first == 1 ? 1 : 0;
    twice += last - first == 2 ? 1 : 0;
  }
  return once * once / (2 * (twice + 4 * std::sqrt(twice) + 10));
}

// By the positions that many random games pass through, in so many stages of five plies. False
// means only that this could not be shown.
template <class G>
bool surely_has_more_than(const G& game, const PositionOf<G>& root, std::size_t positions,
                          unsigned stages, NodeCounter& counter) {
  const auto games = static_cast<std::size_t>(2 * std::sqrt(static_cast<double>(positions))) + 100;
  std::vector<PositionOf<G>> walkers(games, root);
  std::vector<std::uint64_t> sample;
  Random random;
  for (unsigned stage = 1; stage <= stages; ++stage) {
    for (auto&& position : walkers) {
      for (int ply = 0; ply < 5 && !game.outcome(position); ++ply) {
        if (!counter.tick()) return false;
        // Rare rolls count as much as any, and lead to more that is new.
        const MoveOf<G> move = random.pick(some_moves(game, position));
        if (is_possible(game, position, move)) position = game.apply(position, move);
      }
      sample.push_back(signature_of(seated_key(game, position, true))[0]);
    }
    // The few positions near the start come again and again, so later samples leave them out.
    if (std::has_single_bit(stage)) {
      std::ranges::sort(sample);
      if (fewest_kinds(sample) > static_cast<double>(positions)) return true;
      sample.clear();
    }
    // Games that go on take the place of those that are over, so that long games are seen too.
    std::erase_if(walkers,
                  [&](const auto& position) { return game.outcome(position).has_value(); });
    if (walkers.empty()) return false;
    while (walkers.size() < games) walkers.push_back(random.pick(walkers));
  }
  return false;
}

}  // namespace damier::detail
