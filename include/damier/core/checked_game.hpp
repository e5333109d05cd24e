// Turns a missing or mistyped member of a game into a compile error of one sentence.
#pragma once

#include <damier/core/game.hpp>
#include <damier/core/hooks.hpp>

namespace damier {
namespace detail {

template <class G>
consteval void explain_required_members() {
  static_assert(std::copy_constructible<G>, "damier: a game must be copyable");
  static_assert(HasStart<G>, "damier: a game needs `Position start() const`");
  static_assert(HasToMove<G>, "damier: a game needs `Player to_move(Position) const`");
  static_assert(HasLegalMoves<G>,
                "damier: a game needs `MoveList<Move, N> legal_moves(Position) const`");
  static_assert(HasApply<G>, "damier: a game needs `Position apply(Position, Move) const`");
  static_assert(HasOutcome<G>,
                "damier: a game needs `std::optional<Score> outcome(Position) const`");
}

// A hook with the right name and the wrong signature would otherwise be ignored in silence.
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names.
#define DAMIER_DETAIL_HOOK(name, Concept, signature)                                          \
  static_assert(                                                                              \
      Concept<G> || !requires { &G::name; } || DAMIER_DETAIL_STALE(name, detail::KeepsRules), \
      "damier: `" #name "` must be `" signature "`")

// NOLINTEND(bugprone-macro-parentheses)

template <class G>
consteval void explain_hooks() {
  DAMIER_DETAIL_HOOK(evaluate, HasEvaluate, "Score evaluate(Position) const");
  static_assert(
      requires(const G game) { game.evaluator(); } || !requires { &G::evaluator; },
      "damier: `evaluator` must be `SomeEvaluator evaluator() const`");
  DAMIER_DETAIL_HOOK(max_margin, HasMargin, "Score max_margin() const");
  DAMIER_DETAIL_HOOK(key, HasKey, "std::uint64_t or Key128 key(Position) const");
  DAMIER_DETAIL_HOOK(canonical_key, HasCanonicalKey, "declared like key, and beside it");
  DAMIER_DETAIL_HOOK(moves_left, HasMovesLeft, "int moves_left(Position) const");
  DAMIER_DETAIL_HOOK(priority, HasPriority, "int priority(Position, Move, Position child) const");
  DAMIER_DETAIL_HOOK(forced_moves, HasForcedMoves,
                     "MoveList<Move, N> forced_moves(Position) const");
  DAMIER_DETAIL_HOOK(plausible_moves, HasPlausibleMoves,
                     "MoveList<Move, N> plausible_moves(Position) const");
  DAMIER_DETAIL_HOOK(bounds, HasBounds, "Bounds bounds(Position, Score target) const");
  DAMIER_DETAIL_HOOK(solve_leaf, HasLeafSolver,
                     "Score solve_leaf(Position, Score target, std::uint64_t& nodes) const");
  DAMIER_DETAIL_HOOK(random_move, HasRandomMove, "Move random_move(Position, Random&) const");
  DAMIER_DETAIL_HOOK(
      predecessors, HasNumbering,
      "MoveList<Position, N> predecessors(Position) const, with std::size_t "
      "position_count(), std::size_t index_of(Position) and position_at(std::size_t)");
  DAMIER_DETAIL_HOOK(clock, HasClock, "int clock(Position) const");
  DAMIER_DETAIL_HOOK(tuning, HasTuning, "static constexpr Tuning tuning");
  DAMIER_DETAIL_HOOK(specialize, HasSpecialize, "auto specialize(Position, auto visit) const");
  static_assert(
      HasKey<G> || !requires { &G::hash; },
      "damier: the hook that turns the table on is named `key`, not `hash`");
  static_assert(
      HasKey<G> || !requires {
        requires std::same_as<decltype(G::draw_by_repetition), const bool> && G::draw_by_repetition;
      }, "damier: `draw_by_repetition` needs `key`");
  static_assert(!HasLeafSolver<G> || (HasMovesLeft<G> && HasTuning<G>),
                "damier: `solve_leaf` needs `moves_left` and `tuning.leaf_moves`");
}

template <class G>
consteval bool explain_game() {
  static_assert(HasPosition<G>,
                "damier: a game needs a type `Position`, copyable and default-constructible");
  static_assert(HasMove<G>,
                "damier: a game needs a type `Move`, copyable, default-constructible, with ==");
  if constexpr (HasPosition<G> && HasMove<G>) {
    explain_required_members<G>();
    explain_hooks<G>();
  }
  return Game<G>;
}

}  // namespace detail

/// `Game`, but a type that falls short stops the compiler with a sentence that names the member.
template <class G>
concept CheckedGame = detail::explain_game<G>();

}  // namespace damier
