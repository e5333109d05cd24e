// The games of one pair of engines, for `match` and the referee.
#pragma once

#include <damier/cli/detail/arguments.hpp>
#include <damier/cli/detail/scoreboard.hpp>
#include <damier/core/detail/files.hpp>
#include <damier/core/notation.hpp>
#include <damier/play/match.hpp>
#include <damier/play/openings.hpp>
#include <string>
#include <vector>

namespace damier::detail::cli {

template <class G>
struct Contender {
  std::string name;
  Entrant<G> entrant;
};

template <class G>
using Openings = std::vector<std::vector<MoveOf<G>>>;

// None, without a path.
template <class G>
Openings<G> load_openings(const G& game, const std::string& path) {
  if (path.empty()) return {};
  return read_with(path, [&](std::istream& file) { return read_openings(game, file); });
}

// `earlier` games came before this pair's.
template <class G>
Tally play_pairing(const G& game, const Contender<G>& one, const Contender<G>& other,
                   const Openings<G>& openings, MatchOptions options, Shard shard, int earlier,
                   Scoreboard& scoreboard) {
  // Both games of an opening go to one shard, so that any shard alone is fair.
  options.plays = [=](int number) {
    return shard.owns(static_cast<std::size_t>(earlier + number - 1) / 2);
  };
  return play_match<G>(
      game, one.entrant, other.entrant, openings, options, [&](const auto& played) {
        const bool swapped = played.number % 2 == 0;
        scoreboard.add(
            {earlier + played.number, (swapped ? other : one).name, (swapped ? one : other).name,
             played.result, played.reason, format_moves(game, played.moves)},
            played.message, played.repeats != 0);
      });
}

}  // namespace damier::detail::cli
