// Rolls the dice of any game.
#pragma once

#include <damier/core/hooks.hpp>
#include <damier/core/random.hpp>
#include <stdexcept>

namespace damier {
namespace detail {

template <class G>
constexpr bool is_chance([[maybe_unused]] const G& game,
                         [[maybe_unused]] const PositionOf<G>& position) {
  if constexpr (HasChance<G> || std::same_as<G, AnyGame>) return game.is_chance(position);
  return false;
}

// Of one of `rolls` rolls.
template <class G>
constexpr double probability([[maybe_unused]] const G& game,
                             [[maybe_unused]] const PositionOf<G>& position,
                             [[maybe_unused]] const MoveOf<G>& roll, std::size_t rolls) {
  if constexpr (HasProbability<G>) {
    if (hooks_of(game).probability) return game.probability(position, roll);
  }
  return 1 / static_cast<double>(rolls);
}

// Within what `float` and a few typed digits can lose.
constexpr bool adds_up_to_one(double sum) { return sum > 1 - 1e-6 && sum < 1 + 1e-6; }

inline void require_whole(double sum) {
  if (!adds_up_to_one(sum))
    throw std::logic_error("some probabilities do not add up to 1: `check` shows where");
}

// Whether it can be played: a game may list a roll and give it no chance.
template <class G>
constexpr bool is_possible(const G& game, const PositionOf<G>& position, const MoveOf<G>& move) {
  return !detail::is_chance(game, position) || detail::probability(game, position, move, 1) > 0;
}

[[noreturn]] DAMIER_DETAIL_COLD inline void fail_without_moves() {
  throw std::logic_error("a position has no move, yet no outcome: `check` shows where");
}

// The legal moves of a game that is not over.
template <class G>
DAMIER_DETAIL_INLINE auto some_moves(const G& game, const PositionOf<G>& position) {
  auto moves = game.legal_moves(position);
  if (moves.size() == 0) fail_without_moves();
  return moves;
}

// The place of a roll among `rolls`, by their probabilities.
template <class G, class Moves>
std::size_t weighted_roll(const G& game, const PositionOf<G>& position, const Moves& rolls,
                          Random& random) {
  double left = random.fraction();
  std::size_t last = 0;
  for (std::size_t place = 0; const MoveOf<G>& roll : rolls) {
    const double share = detail::probability(game, position, roll, rolls.size());
    if (share > 0) last = place;  // Rounding may leave something over at the end.
    left -= share;
    if (left < 0) break;
    ++place;
  }
  return last;
}

template <class Moves>
DAMIER_DETAIL_INLINE auto move_at(const Moves& moves, std::size_t place) {
  auto move = moves.begin();
  std::advance(move, static_cast<std::ptrdiff_t>(place));
  return *move;
}

}  // namespace detail

/// One of the rolls of a chance position, each as often as its probability says. It takes just one
/// number from `random`, so two games with one seed get the same dice.
template <class G>
MoveOf<G> roll_dice(const G& game, const PositionOf<G>& position, Random& random) {
  const auto rolls = detail::some_moves(game, position);
  if (!hooks_of(game).probability) return random.pick(rolls);
  return detail::move_at(rolls, detail::weighted_roll(game, position, rolls, random));
}

}  // namespace damier
