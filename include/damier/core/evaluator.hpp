// Evaluators: what a search calls at its horizon. A lambda is one.
#pragma once

#include <concepts>
#include <damier/core/detail/defaults.hpp>
#include <optional>

namespace damier {

/// Stands for the game's own `evaluator()` or `evaluate`, wherever an evaluator is asked for.
struct DefaultEvaluator {};

/// A function from a position that is not over to a guess at its score, for the side to move.
/// Several threads may call it at once. An evaluator that is a class may offer more: see below.
/// A game with seats is only evaluated by its own `evaluate`.
template <class E, class G>
concept Evaluator =
    std::same_as<E, DefaultEvaluator> || requires(const E evaluate, const PositionOf<G> position) {
      requires !HasSeats<G>;
      { evaluate(position) } -> std::convertible_to<Score>;
    };

/// How well a shallow search predicts a deep one.
struct Forecast {
  int depth = 0;    ///< The depth of the shallow search.
  float error = 0;  ///< The standard deviation of the deep score around the shallow one.
};

/// A position as a selective search sees it.
struct Appraisal {
  Score score = 0;          ///< An evaluation, or a `win_in` that the threats on the board promise.
  bool threatened = false;  ///< The side to move must answer a threat, so nothing is pruned.
};

/// How boldly a selective search prunes. Scores are in the evaluator's unit.
struct Margins {
  Score futility = max_evaluation;  ///< A lead of this much for each ply left ends the search.
  Score razoring = max_evaluation;  ///< So far behind for each ply, only noisy moves are tried.
  int moves = 1000;                 ///< The most moves to search in a position,
  int moves_per_depth = 0;          ///< and this many more for each ply left.
  float reduction = 0;              ///< Late moves lose this × log(depth) × log(rank) plies.
};

/// `Tracker tracker()`: incremental state, one for each thread, that follows the search.
///
///     void reset(Position);
///     void push(Position parent, Move, Position child);
///     void pop();
///     Score evaluate(Position);   // of the position last pushed; equal to the evaluator's own
template <class E, class G>
concept HasTracker = requires(const E evaluator, decltype(evaluator.tracker()) tracker,
                              const PositionOf<G> position, const MoveOf<G> move) {
  tracker.reset(position);
  tracker.push(position, move, position);
  tracker.pop();
  { tracker.evaluate(position) } -> std::same_as<Score>;
};

/// `std::optional<Forecast> forecast(Position, int depth)`: turns on Multi-ProbCut under
/// `Pruning::selective`, and the solver's ladder, where `depth` is `moves_left`.
template <class E, class G>
concept HasForecast = requires(const E evaluator, const PositionOf<G> position) {
  { evaluator.forecast(position, 1) } -> std::same_as<std::optional<Forecast>>;
};

/// `int priority(Position, Move)`, on the tracker: orders the moves without building the children.
/// If the moves share work, `void rank_all(Position, std::span<Ranked>)` may set the `priority` of
/// each element's `move` at once.
template <class E, class G>
concept HasTrackedPriority = requires(const E evaluator, decltype(evaluator.tracker()) tracker,
                                      const PositionOf<G> position, const MoveOf<G> move) {
  { tracker.priority(position, move) } -> std::same_as<int>;
};

/// `bool gives_odds()`, on such a tracker: its priorities tell how likely each move is to be the
/// best, a lead of 100 standing for e times as likely. A selective search then goes deep after the
/// likely moves, and hardly looks at the others.
template <class E, class G>
concept HasOdds =
    HasTrackedPriority<E, G> && requires(const E evaluator, decltype(evaluator.tracker()) tracker) {
      { tracker.gives_odds() } -> std::same_as<bool>;
    };

/// `std::optional<Margins> margins()`: turns on tactical search under `Pruning::selective`.
/// The tracker must then have three more members:
///
///     Appraisal appraise(Position);     // in place of `evaluate`
///     Moves plausible_moves(Position);  // in place of the game's
///     Moves noisy_moves(Position, bool follow_up);  // moves that force the reply, tried at the
///                                                   // horizon; a follow-up comes after one
///
/// If `appraise` is slow, `Score promised_win(Position)` may give just its `win_in`, or else 0.
template <class E, class G>
concept HasTactics = requires(const E evaluator, decltype(evaluator.tracker()) tracker,
                              const PositionOf<G> position) {
  { evaluator.margins() } -> std::same_as<std::optional<Margins>>;
  { tracker.appraise(position) } -> std::same_as<Appraisal>;
  { tracker.plausible_moves(position) } -> detail::RangeOf<MoveOf<G>>;
  { tracker.noisy_moves(position, true) } -> detail::RangeOf<MoveOf<G>>;
};

namespace detail {

template <class E, class G>
consteval bool explain_evaluator() {
  static_assert(
      HasTracker<E, G> || !requires { &E::tracker; },
      "damier: `tracker() const` must return a type with reset, push, pop and evaluate");
  static_assert(
      HasForecast<E, G> || !requires { &E::forecast; },
      "damier: `forecast` must be `std::optional<Forecast> forecast(Position, int) const`");
  static_assert(
      HasTactics<E, G> || !requires { &E::margins; },
      "damier: `std::optional<Margins> margins() const` needs a tracker with appraise, "
      "plausible_moves and noisy_moves");
  static_assert(
      HasPrior<E, G> || !requires {
        requires std::is_member_function_pointer_v<decltype(&E::prior)>;
      }, "damier: an evaluator's `prior` must be `float prior(Position, Move) const`");
  if constexpr (HasTracker<E, G>) {
    using Tracker = decltype(std::declval<const E&>().tracker());
    constexpr bool has_function = requires {
      requires !std::is_member_object_pointer_v<decltype(&Tracker::priority)>;
    } || requires(Tracker tracker, PositionOf<G> position, MoveOf<G> move) {
      tracker.priority(position, move);
    };
    static_assert(HasTrackedPriority<E, G> || !has_function,
                  "damier: a tracker's `priority` must be `int priority(Position, Move)`");
    static_assert(
        !HasTrackedPriority<E, G> || HasOdds<E, G> || !requires { &Tracker::gives_odds; },
        "damier: a tracker's `gives_odds` must be `bool gives_odds()`");
  }
  return true;
}

struct NoEvaluation {
  Score operator()(const auto& /*position*/) const { return 0; }
};

template <class E, class G>
bool has_evaluation(const G& game) {
  if constexpr (MayHaveWeights<G>) {
    if (game.learned_evaluator()) return true;
  }
  return !std::same_as<E, DefaultEvaluator> || hooks_of(untrained(game)).evaluate;
}

// The evaluator itself, or the game's own in place of `DefaultEvaluator`.
template <class G, class E>
decltype(auto) resolve_evaluator(const G& game, const E& evaluator) {
  if constexpr (!std::same_as<E, DefaultEvaluator>) {
    return (evaluator);
  } else if constexpr (HasEvaluator<G> && !MayHaveWeights<G>) {
    return game.evaluator();
  } else if constexpr (HasEvaluate<G>) {
    return [&game](const PositionOf<G>& position) { return game.evaluate(position); };
  } else {
    return NoEvaluation{};
  }
}

// Calls `task(rules, position, evaluator)` with the game's fastest storage. A user's evaluator
// reads the positions of `G` itself, so it keeps the game as it is.
template <class G, class E, class Task>
auto with_fastest(const G& game, const PositionOf<G>& position, const E& evaluator, Task task) {
  const auto run = [&](const auto& rules, const auto& root) {
    return task(rules, root, resolve_evaluator(rules, evaluator));
  };
  if constexpr (std::same_as<E, DefaultEvaluator>) {
    if constexpr (MayHaveWeights<G>) {
      if (const auto& learned = game.learned_evaluator())
        return task(untrained(game), position, *learned);
    }
    return specialize(game, position, run);
  } else {
    return run(untrained(game), position);
  }
}

// The tracker of an evaluator that keeps no state.
template <class G, class E>
struct StatelessTracker {
  const E* evaluator;

  void reset(const PositionOf<G>& /*root*/) {}
  void push(const PositionOf<G>& /*parent*/, MoveOf<G> /*move*/, const PositionOf<G>& /*child*/) {}
  void pop() {}
  Score evaluate(const PositionOf<G>& position) {
    return static_cast<Score>((*evaluator)(position));
  }
};

template <class G, class E>
auto make_tracker(const E& evaluator) {
  static_assert(explain_evaluator<E, G>());
  if constexpr (HasTracker<E, G>) {
    return evaluator.tracker();
  } else {
    return StatelessTracker<G, E>{&evaluator};
  }
}

}  // namespace detail
}  // namespace damier
