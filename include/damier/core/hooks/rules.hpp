// The hooks that say more of the rules.
#pragma once

#include <concepts>
#include <damier/core/detail/inheritance.hpp>
#include <damier/core/game.hpp>
#include <string>

namespace damier {

/// `Score max_margin()`: says that `outcome` is a final margin, of at most this size, and that
/// evaluations estimate it in the same unit. The limit is `largest_margin`. Without it, only the
/// sign of `outcome` counts, and a quicker win is a better one.
template <class G>
concept HasMargin = requires(const G game) {
  { game.max_margin() } -> std::same_as<Score>;
};

/// `static constexpr bool draw_by_repetition = true;`: a position that is met again, with the same
/// side to move, ends the game in a draw. It needs `key`, and spares the position a counter. The
/// searches, the console and matches keep the rule; `minimax` and `perft` do not know it.
///
/// `static constexpr int repetitions = 3;`, beside it, draws at the third occurrence instead.
template <class G>
concept HasRepetition = requires(const G game, const PositionOf<G> position) {
  requires std::same_as<decltype(G::draw_by_repetition), const bool> && G::draw_by_repetition;
  { game.key(position) } -> detail::TableKey;
};

namespace detail {
template <class G>
concept HasRepetitionCount =
    std::same_as<decltype(G::repetitions), const int> && G::repetitions >= 2;

}  // namespace detail

/// `std::string describe_rules()`: one line that differs between any two sets of rules, such as
/// `size=15 exact`. Books and weights hold it, and are refused under another. Without it, rules are
/// told apart by playing them, which can miss one that seldom matters.
template <class G>
concept HasDescribeRules =
    !DAMIER_DETAIL_STALE(describe_rules, detail::KeepsRules) && requires(const G game) {
      { game.describe_rules() } -> std::convertible_to<std::string>;
    };

/// `int moves_left(Position)`: the most moves that the game can still last, passes aside. It tells
/// `search` when to hand over to the solver, and the solver which `Tuning` applies.
template <class G>
concept HasMovesLeft = requires(const G game, const PositionOf<G> position) {
  { game.moves_left(position) } -> std::same_as<int>;
};

}  // namespace damier
