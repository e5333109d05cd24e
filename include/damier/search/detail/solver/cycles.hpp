// Solves a game with repetition. A search can prove its wins but not its draws, since a repetition
// holds only on one path. Retrograde analysis proves both, if few enough positions are in reach;
// and a draw is proved by a way for each side to hold it, if those ways are narrow.
#pragma once

#include <damier/core/repetition.hpp>
#include <damier/search/detail/whole/solved_in_memory.hpp>
#include <optional>
#include <set>
#include <stdexcept>

namespace damier::detail {

// What fits in about as much memory as the table has.
inline std::size_t most_reachable(const Options& options) {
  return std::clamp<std::size_t>(options.table_megabytes * 5000, 50'000, 1 << 22);
}

// Nothing if there are too many positions, or a limit comes first.
template <class G>
std::optional<Result<MoveOf<G>>> solve_backwards(const G& game, const PositionOf<G>& root,
                                                 const EarlierPositions& earlier,
                                                 const Limits& limits, const Options& options) {
  Budget budget(limits);
  NodeCounter counter(budget);
  Workshop workshop{.counter = counter};
  try {
    Result<MoveOf<G>> result =
        SolvedInMemory<G, false>(game, root, earlier, most_reachable(options), workshop)
            .best(root, 0);
    result.nodes = counter.nodes();
    return result;
  } catch (const std::length_error&) {
    return std::nullopt;
  } catch (const Stopped&) {
    return std::nullopt;
  }
}

// Whether `defender` cannot lose: it plays the move of `search`, and every reply leads to a result
// that is proved, or to a position that has been looked at. `search` gives nothing to give up.
template <class G, class Search>
bool holds_draw(const G& game, const PositionOf<G>& root, const EarlierPositions& earlier,
                Player defender, Search search) {
  std::set<Key128> seen;
  for (std::vector<PositionOf<G>> open{root}; !open.empty();) {
    const PositionOf<G> position = open.back();
    open.pop_back();
    if (earlier.draws(game, position) || !seen.insert(identity_of(game, position)).second) continue;
    const std::optional<Result<MoveOf<G>>> result = search(position);
    if (!result) return false;
    const bool defends = game.to_move(position) == defender;
    if (result->exact) {
      if ((defends ? result->score : -result->score) < 0) return false;
    } else if (defends) {
      open.push_back(game.apply(position, result->line.front()));
    } else {
      for (MoveOf<G> move : game.legal_moves(position)) open.push_back(game.apply(position, move));
    }
  }
  return true;
}

}  // namespace damier::detail
