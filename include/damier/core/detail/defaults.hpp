// Each hook, or what stands in for it when a game has none.
#pragma once

#include <damier/core/chance.hpp>
#include <damier/core/detail/compiler.hpp>
#include <damier/core/hooks.hpp>
#include <vector>

namespace damier::detail {

template <class G>
inline constexpr Tuning tuning_of{};
template <HasTuning G>
inline constexpr Tuning tuning_of<G> = G::tuning;

template <class G>
constexpr bool has_margin(const G& game) {
  return hooks_of(game).max_margin;
}

// Or 0.
template <class G>
constexpr Score max_margin([[maybe_unused]] const G& game) {
  if constexpr (HasMargin<G>) return game.max_margin();
  return 0;
}

// Stands for the length of a game that does not state one.
inline constexpr int unknown_moves_left = 1 << 20;

template <class G>
constexpr int moves_left(const G& game, const PositionOf<G>& position) {
  if constexpr (HasMovesLeft<G>) {
    return game.moves_left(position);
  } else {
    return unknown_moves_left;
  }
}

// What is known of the value of a game that is not over.
template <class G>
DAMIER_DETAIL_INLINE Bounds bounds(const G& game, const PositionOf<G>& position, Score target) {
  if constexpr (HasBounds<G>) {
    return game.bounds(position, target);
  } else if constexpr (HasMargin<G>) {
    return {-game.max_margin(), game.max_margin()};
  } else {
    return {loss_in(1), win_in(1)};
  }
}

template <class G>
DAMIER_DETAIL_INLINE auto forced_moves(const G& game, const PositionOf<G>& position) {
  if constexpr (HasForcedMoves<G>) {
    return game.forced_moves(position);
  } else {
    return game.legal_moves(position);
  }
}

template <class G>
constexpr MoveOf<G> random_move(const G& game, const PositionOf<G>& position, Random& random) {
  if constexpr (HasChance<G>) {
    if (game.is_chance(position)) return roll_dice(game, position, random);
  }
  if constexpr (HasRandomMove<G>) {
    return game.random_move(position, random);
  } else if constexpr (HasPayoffs<G>) {
    return random.pick(some_moves(game, position));
  } else {
    return random.pick(game.legal_moves(position));
  }
}

// Writes what `piece_at` gives for each cell, row by row.
template <class G>
DAMIER_DETAIL_INLINE void scan_cells(const G& game, const PositionOf<G>& position,
                                     char* __restrict cell) {
  if constexpr (std::same_as<G, AnyGame>) {
    game.rules()->scan(position, cell);
  } else {
    const auto rows = static_cast<int>(game.rows());
    const auto columns = static_cast<int>(game.columns());
    for (int row = 0; row < rows; ++row) {
#ifndef __clang__  // It needs no hint, and warns wherever it does not take one.
      DAMIER_DETAIL_UNROLL_8
#endif
      for (int column = 0; column < columns; ++column)
        *cell++ = game.piece_at(position, Cell{row, column});
    }
  }
}

// `Trainable`, which adds only an optional evaluator to its game.
template <class G>
concept MayHaveWeights = requires { typename G::UntrainedGame; };

template <class G>
constexpr const auto& untrained(const G& game) {
  if constexpr (MayHaveWeights<G>) {
    return static_cast<const typename G::UntrainedGame&>(game);
  } else {
    return game;
  }
}

template <class G>
using Untrained = std::remove_cvref_t<decltype(untrained(std::declval<const G&>()))>;

template <class G, class Visitor>
constexpr auto specialize(const G& game, const PositionOf<G>& position, Visitor visit) {
  if constexpr (MayHaveWeights<G>) {
    return specialize(untrained(game), position, visit);
  } else if constexpr (HasSpecialize<G> &&
                       !HasRepetition<G>) {  // Other storage could have other keys.
    return game.specialize(position, visit);
  } else {
    return visit(game, position);
  }
}

template <class G, class Moves>
std::vector<MoveOf<G>> to_vector(const Moves& moves) {
  std::vector<MoveOf<G>> copy;
  copy.reserve(moves.size());
  for (MoveOf<G> move : moves) copy.push_back(move);
  return copy;
}

// A random move that looks like play.
template <class G>
MoveOf<G> plausible_move(const G& game, const PositionOf<G>& position, Random& random) {
  if (detail::is_chance(game, position)) return roll_dice(game, position, random);
  if constexpr (HasPlausibleMoves<G>)
    return random.pick(to_vector<G>(game.plausible_moves(position)));
  return random.pick(to_vector<G>(game.legal_moves(position)));
}

template <class Range, class Value>
constexpr bool contains(const Range& range, const Value& wanted) {
  // A game's list of moves need not have the iterators that the standard algorithms ask for.
  for (const auto& element : range) {  // NOLINT(readability-use-anyofallof)
    if (element == wanted) return true;
  }
  return false;
}

}  // namespace damier::detail
