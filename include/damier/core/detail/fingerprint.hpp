// Tells one set of rules from another, for the files that hold values: books, weights and
// tables.
//
// Stored files hold its result, so any change to it needs a new version of their formats.
#pragma once

#include <cstdint>
#include <damier/core/detail/packing.hpp>
#include <damier/core/detail/scoring.hpp>
#include <damier/core/detail/seats.hpp>
#include <string>
#include <utility>

namespace damier::detail {

// Plays some games, and hashes what every legal move in them leads to. `identify(move, child)`
// gives a number by which a move is drawn, so the order of the legal moves does not matter.
template <class G, class Identify>
std::string fingerprint_rules(const G& game, Identify identify) {
  std::uint64_t print = hash_fields(has_margin(game), hooks_of(game).repetitions)[0];
  if constexpr (HasDescribeRules<G>) {
    if (hooks_of(game).describe_rules) print += checksum(std::string(game.describe_rules()));
  }

  int work = 0;
  const auto step = [&](const PositionOf<G>& position, bool prolongs) {
    PositionOf<G> next = position;
    std::pair least{true, UINT64_MAX};
    std::uint64_t sum = 0;
    for (MoveOf<G> move : game.legal_moves(position)) {
      if (!is_possible(game, position, move)) continue;
      const PositionOf<G> child = game.apply(position, move);
      const std::optional<Score> outcome = outcome_as_score(game, child);
      const std::uint64_t hash =
          hash_fields(print, identify(move, child), game.to_move(child),
                      outcome ? final_score(game, *outcome) : infinite_score)[0];
      if (const std::pair rank{prolongs && outcome, hash}; rank <= least) {
        least = rank;
        next = child;
      }
      sum += hash;
      ++work;
    }
    print = scramble(sum);
    return next;
  };

  // Random games end early. So the later ones put their end off, and meet the rules that only a
  // full board or a long game shows, such as a limit on the moves.
  for (const bool prolongs : {false, true}) {
    const int most_work = work + (prolongs ? 40'000 : 15'000);
    const int most_plies = prolongs ? 10'000 : 300;
    for (int round = 0; round < 200 && work < most_work; ++round) {
      PositionOf<G> position = game.start();
      for (int ply = 0; ply < most_plies && work < most_work && !game.outcome(position); ++ply)
        position = step(position, prolongs);
    }
  }
  return std::to_string(print);
}

}  // namespace damier::detail
