// Expectiminimax and max-n: the reference against which the searches for dice and seats are tested.
#pragma once

#include <damier/core/checked_game.hpp>
#include <damier/core/detail/payoff_guess.hpp>

namespace damier {
namespace detail {

template <class G, class E>
SeatValues<G> expected_values(const G& game, const PositionOf<G>& position, int depth,
                              const PayoffGuess<G, E>& guess) {
  if (const auto payoffs = final_values(game, position)) return *payoffs;
  if (depth <= 0) return guess(position);
  const auto moves = some_moves(game, position);
  const auto values_after = [&](const MoveOf<G>& move) {
    return expected_values(game, game.apply(position, move), depth - 1, guess);
  };

  // The dice take the mean of what follows,
  if (detail::is_chance(game, position)) {
    SeatValues<G> mean{};
    for (const MoveOf<G>& roll : moves) {
      const double share = detail::probability(game, position, roll, moves.size());
      if (share <= 0) continue;
      const SeatValues<G> values = values_after(roll);
      for (std::size_t seat = 0; seat < mean.size(); ++seat) mean[seat] += share * values[seat];
    }
    return mean;
  }

  // and a player takes what is best for its own seat.
  const std::size_t seat = seat_to_move(game, position);
  SeatValues<G> best{};
  for (bool first = true; const MoveOf<G>& move : moves) {
    const SeatValues<G> values = values_after(move);
    if (std::exchange(first, false) || beats(values[seat], best[seat])) best = values;
  }
  return best;
}

}  // namespace detail

/// Visits every position within `depth` plies, and returns what each seat can expect. A roll is a
/// ply. Among moves that are equally good for the mover, the first in `legal_moves` counts.
template <CheckedGame G, Evaluator<G> E = DefaultEvaluator>
Payoffs expectiminimax(const G& game, const PositionOf<G>& position, int depth,
                       const E& evaluator = {}) {
  const detail::PayoffGuess<G, E> guess(game, evaluator);
  return detail::as_payoffs(game, detail::expected_values(game, position, depth, guess));
}

}  // namespace damier
