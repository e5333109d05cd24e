// Turns a missing or mistyped member of a game into a compile error of one sentence.
#pragma once

#include <damier/core/game.hpp>
#include <damier/core/hooks.hpp>
#include <string_view>
#include <type_traits>

namespace damier {
namespace detail {

template <class G>
consteval void explain_required_members() {
  static_assert(std::copy_constructible<G>, "damier: a game must be copyable");
  static_assert(HasStart<G>, "damier: a game needs `Position start() const`");
  if constexpr (HasSeats<G>) {
    static_assert(HasToMove<G>, "damier: a game with seats needs `int to_move(Position) const`");
    static_assert(HasOutcome<G>, "damier: a game has at most 8 seats");
  } else {
    static_assert(HasToMove<G>, "damier: a game needs `Player to_move(Position) const`");
    static_assert(
        HasOutcome<G>,
        "damier: a game needs `std::optional<Score> outcome(Position) const`, or for seats "
        "`std::optional<std::array<double, N>> outcome(Position) const`");
  }
  static_assert(HasLegalMoves<G>,
                "damier: a game needs `MoveList<Move, N> legal_moves(Position) const`");
  static_assert(HasApply<G>, "damier: a game needs `Position apply(Position, Move) const`");
}

template <class Pointer>
concept PointsToFunction = std::is_member_function_pointer_v<Pointer> ||
                           std::is_function_v<std::remove_pointer_t<Pointer>>;

template <class G>
concept StatesRepetition = std::same_as<decltype(G::draw_by_repetition), const bool>;

// A subclass inherits one that gives its base.
template <class G>
concept TakesWeights = requires(const G game, std::string_view file) {
  requires std::derived_from<G, decltype(game.with_weights(file))>;
};

// A hook with the right name and the wrong signature would otherwise be ignored in silence. A
// function shows by its address. An overloaded one or a template has none, so it shows by taking
// the hook's arguments, whatever it returns and even if it is not const.
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names.
#define DAMIER_DETAIL_IS_FUNCTION(name) \
  (requires { requires detail::PointsToFunction<decltype(&G::name)>; })

#define DAMIER_DETAIL_HOOK(name, arguments, holds, signature) \
  static_assert(                                                                                 \
      (holds) || DAMIER_DETAIL_STALE(name, detail::KeepsRules) ||                                \
          (!DAMIER_DETAIL_IS_FUNCTION(name) && \
 (requires { &G::name; } || \
 !requires(G game, PositionOf<G> position, MoveOf<G> move, std::string_view text, \
 Random random, std::uint64_t nodes) { game.name arguments; })),            \
      "damier: `" #name "` must be `" signature "`")

// The same for a constant, which may have become a function, or lost `static constexpr`.
#define DAMIER_DETAIL_CONSTANT(name, Type, holds)                        \
  static_assert(((holds) && !requires {                                  \
                  requires std::is_member_pointer_v<decltype(&G::name)>; \
                }) || (!DAMIER_DETAIL_IS_FUNCTION(name) && !requires {   \
                  requires std::convertible_to<decltype(G::name), Type>; \
                }), "damier: `" #name "` must be `static constexpr " #Type " " #name "`")
// NOLINTEND(bugprone-macro-parentheses)

template <class G>
consteval void explain_rule_hooks() {
  DAMIER_DETAIL_HOOK(key, (position), HasKey<G>, "std::uint64_t or Key128 key(Position) const");
  static_assert(
      HasKey<G> || !requires { &G::hash; },
      "damier: the hook that turns the table on is named `key`, not `hash`");
  DAMIER_DETAIL_HOOK(max_margin, (), HasMargin<G>, "Score max_margin() const");
  DAMIER_DETAIL_HOOK(moves_left, (position), HasMovesLeft<G>, "int moves_left(Position) const");
  DAMIER_DETAIL_HOOK(describe_rules, (), HasDescribeRules<G>, "std::string describe_rules() const");
  DAMIER_DETAIL_CONSTANT(draw_by_repetition, bool, StatesRepetition<G>);
  constexpr bool repeats = requires { requires StatesRepetition<G> && G::draw_by_repetition; };
  static_assert(HasKey<G> || !repeats, "damier: `draw_by_repetition` needs `key`");
  static_assert(
      !repeats || HasRepetitionCount<G> || !requires { &G::repetitions; },
      "damier: `repetitions` must be `static constexpr int repetitions`, of 2 or more");
  static_assert(
      !HasRepetitionCount<G> || requires { &G::draw_by_repetition; },
      "damier: `repetitions` needs `static constexpr bool draw_by_repetition = true`");
  DAMIER_DETAIL_HOOK(piece_at, (position, Cell{}), HasGrid<G>,
                     "char piece_at(Position, Cell) const`, with `int rows() const` and `int "
                     "columns() const");
}

template <class G>
consteval void explain_chance_hooks() {
  if constexpr (!std::same_as<G, AnyGame>) {
    DAMIER_DETAIL_HOOK(is_chance, (position), HasChance<G>, "bool is_chance(Position) const");
  }
  if constexpr (HasChance<G>) {
    DAMIER_DETAIL_HOOK(probability, (position, move), HasProbability<G>,
                       "double probability(Position, Move) const");
  }
  if constexpr (HasSeats<G>) {
    DAMIER_DETAIL_HOOK(players, (), HasPlayers<G>, "int players() const");
    DAMIER_DETAIL_HOOK(payoff_bounds, (position), HasPayoffBounds<G>,
                       "PayoffBounds payoff_bounds(Position) const");
  }
  static_assert(!HasPayoffs<G> || !HasRepetition<G>,
                "damier: `draw_by_repetition` is only for two players without dice");
}

template <class G>
consteval void explain_playing_hooks() {
  if constexpr (HasSeats<G>) {
    DAMIER_DETAIL_HOOK(evaluate, (position), HasEvaluate<G>,
                       "std::array<double, N> evaluate(Position) const");
  } else if constexpr (HasOutcome<G>) {
    DAMIER_DETAIL_HOOK(evaluate, (position), HasEvaluate<G>, "Score evaluate(Position) const");
  }
  DAMIER_DETAIL_HOOK(
      evaluator, (), requires(const G game) { game.evaluator(); },
      "SomeEvaluator evaluator() const");
  DAMIER_DETAIL_HOOK(priority, (position, move, position), HasPriority<G>,
                     "int priority(Position, Move, Position child) const");
  DAMIER_DETAIL_HOOK(noisy_moves, (position), HasNoisyMoves<G>,
                     "MoveList<Move, N> noisy_moves(Position) const");
  DAMIER_DETAIL_HOOK(plausible_moves, (position), HasPlausibleMoves<G>,
                     "MoveList<Move, N> plausible_moves(Position) const");
  DAMIER_DETAIL_HOOK(prior, (position, move), HasPrior<G>, "float prior(Position, Move) const");
  DAMIER_DETAIL_HOOK(random_move, (position, random), HasRandomMove<G>,
                     "Move random_move(Position, Random&) const");
  DAMIER_DETAIL_CONSTANT(techniques, Techniques, HasTechniques<G>);
}

template <class G>
consteval void explain_solving_hooks() {
  DAMIER_DETAIL_HOOK(canonical_key, (position), HasCanonicalKey<G>,
                     "declared like key, and beside it");
  DAMIER_DETAIL_HOOK(forced_moves, (position), HasForcedMoves<G>,
                     "MoveList<Move, N> forced_moves(Position) const");
  DAMIER_DETAIL_HOOK(bounds, (position, 0), HasBounds<G>,
                     "Bounds bounds(Position, Score target) const");
  DAMIER_DETAIL_HOOK(solve_leaf, (position, 0, nodes), HasLeafSolver<G>,
                     "Score solve_leaf(Position, Score target, std::uint64_t& nodes) const");
  static_assert(!HasLeafSolver<G> || (HasMovesLeft<G> && HasTuning<G>),
                "damier: `solve_leaf` needs `moves_left` and `tuning.leaf_moves`");
  DAMIER_DETAIL_HOOK(try_strategy,
                     (position, 0, std::declval<std::vector<Doubt<PositionOf<G>>>&>(), nodes),
                     HasStrategy<G>,
                     "std::optional<Score> try_strategy(Position, Score target, "
                     "std::vector<Doubt<Position>>& doubts, std::uint64_t& nodes) const");
  DAMIER_DETAIL_HOOK(relaxed, (position, Player::first), HasRelaxation<G>,
                     "std::optional<EasierGame> relaxed(Position, Player attacker) const");
  DAMIER_DETAIL_HOOK(
      predecessors, (position), HasNumbering<G>,
      "MoveList<Position, N> predecessors(Position) const, with std::size_t "
      "position_count(), std::size_t index_of(Position) and position_at(std::size_t)");
  DAMIER_DETAIL_HOOK(
      position_count, (), requires(const G game) {
        { game.position_count() } -> std::same_as<std::size_t>;
      }, "std::size_t position_count() const");
  DAMIER_DETAIL_HOOK(take_banked, (position), HasBank<G>,
                     "Score take_banked(Position&) const`, with `max_margin");
  DAMIER_DETAIL_HOOK(clock, (position), HasClock<G>, "int clock(Position) const");
}

template <class G>
consteval void explain_speed_hooks() {
  DAMIER_DETAIL_CONSTANT(tuning, Tuning, HasTuning<G>);
  DAMIER_DETAIL_HOOK(
      visit_children, (position, AnyChildVisitor{}),
      requires(const G game, PositionOf<G> position) {
        game.visit_children(position, AnyChildVisitor{});
      }, "void visit_children(Position, auto visit) const");
  DAMIER_DETAIL_HOOK(
      specialize, (position, AnyVisitor{}), requires(const G game, PositionOf<G> position) {
        game.specialize(position, AnyVisitor{});
      }, "auto specialize(Position, auto visit) const");
}

template <class G>
consteval void explain_learning_hooks() {
  DAMIER_DETAIL_HOOK(features, (position), HasFeatures<G>,
                     "MoveList<int, N> features(Position) const`, with `int feature_count() const");
  DAMIER_DETAIL_HOOK(feature_count, (), HasFeatures<G>,
                     "int feature_count() const`, with `MoveList<int, N> features(Position) const");
  DAMIER_DETAIL_HOOK(feature_parts, (0), HasFeatureParts<G>,
                     "MoveList<int, N> feature_parts(int feature) const`, with `features");
  DAMIER_DETAIL_HOOK(move_features, (position, move), HasMoveFeatures<G>,
                     "MoveList<int, N> move_features(Position, Move) const`, with `int "
                     "move_feature_count() const` and `features");
  DAMIER_DETAIL_HOOK(all_move_features, (position, {move}), HasAllMoveFeatures<G>,
                     "std::vector<MoveList<int, N>> all_move_features(Position, const "
                     "std::vector<Move>&) const`, with `move_features");
  DAMIER_DETAIL_HOOK(move_feature_count, (), HasMoveFeatures<G>,
                     "int move_feature_count() const`, with `move_features` and `features");
  DAMIER_DETAIL_CONSTANT(learning, Learning, HasLearning<G>);
  static_assert(
      learning_of<G>.phases == 0 || requires(const G game, PositionOf<G> position) {
        { game.phase(position) } -> std::integral;
      }, "damier: `phase` must be `int phase(Position) const`");
  DAMIER_DETAIL_HOOK(with_weights, (text), TakesWeights<G>,
                     "Game with_weights(std::string_view file) const");
}

template <class G>
consteval void explain_text_hooks() {
  DAMIER_DETAIL_HOOK(format_move, (move), HasFormatMove<G>, "std::string format_move(Move) const");
  DAMIER_DETAIL_HOOK(format_position, (position), HasFormatPosition<G>,
                     "std::string format_position(Position) const");
  DAMIER_DETAIL_HOOK(parse_move, (position, text), HasParseMove<G>,
                     "Move parse_move(Position, std::string_view) const");
  DAMIER_DETAIL_HOOK(parse_moves, (position, text), HasParseMoves<G>,
                     "std::vector<Move> parse_moves(Position, std::string_view) const");
  DAMIER_DETAIL_HOOK(parse_position, (text), HasParsePosition<G>,
                     "Position parse_position(std::string_view) const");
  DAMIER_DETAIL_HOOK(parse_opening, (text), HasParseOpening<G>,
                     "std::vector<Move> parse_opening(std::string_view) const");
  DAMIER_DETAIL_HOOK(winning_line, (position), HasWinningLine<G>,
                     "std::vector<Cell> winning_line(Position) const");
  DAMIER_DETAIL_CONSTANT(board_style, BoardStyle, HasBoardStyle<G>);
  DAMIER_DETAIL_HOOK(page_counters, (position), HasPageCounters<G>,
                     "std::vector<PageCounter> page_counters(Position) const");
  DAMIER_DETAIL_HOOK(page_tiles, (position), HasPageTiles<G>,
                     "PageTiles page_tiles(Position) const");
  DAMIER_DETAIL_HOOK(page_ways, (position), HasPageWays<G>,
                     "std::vector<PageWay<Move>> page_ways(Position) const");
}

#undef DAMIER_DETAIL_CONSTANT
#undef DAMIER_DETAIL_HOOK
#undef DAMIER_DETAIL_IS_FUNCTION

// `Computer copy = other;` makes the compiler try whether `other` is a game. The classes that hold
// a game say that they are not, so that this try fails quietly.
template <class T>
concept HoldsGame = requires { typename T::HeldGame; };

template <class G>
consteval bool explain_game() {
  static_assert(HasPosition<G>,
                "damier: a game needs a type `Position`, copyable and default-constructible");
  static_assert(HasMove<G>,
                "damier: a game needs a type `Move`, copyable, default-constructible, with ==");
  if constexpr (HasPosition<G> && HasMove<G>) {
    explain_required_members<G>();
    explain_rule_hooks<G>();
    explain_chance_hooks<G>();
    explain_playing_hooks<G>();
    explain_solving_hooks<G>();
    explain_speed_hooks<G>();
    explain_learning_hooks<G>();
    explain_text_hooks<G>();
  }
  return Game<G>;
}

}  // namespace detail

/// `Game`, but a type that falls short stops the compiler with a sentence that names the member.
template <class G>
concept CheckedGame = !detail::HoldsGame<G> && detail::explain_game<G>();

}  // namespace damier
