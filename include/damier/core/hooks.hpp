// The optional members of a game. These five give the most for the least; the rest are in hooks/,
// by purpose. Each has a concept, so `static_assert(damier::HasKey<MyGame>)` catches a misspelt
// name, and `check_game` tests each against brute force.
//
// Hooks that take a position are only called on games that are not over; but `key`, `piece_at`,
// `is_chance` and the child given to `priority` may be. A subclass that replaces a rule, or
// `evaluate`, loses the inherited hooks that stood for the old one.
#pragma once

#include <concepts>
#include <cstdint>
#include <damier/core/cell.hpp>
#include <damier/core/game.hpp>
#include <damier/core/hooks/chance.hpp>
#include <damier/core/hooks/learning.hpp>
#include <damier/core/hooks/page.hpp>
#include <damier/core/hooks/playing.hpp>
#include <damier/core/hooks/rules.hpp>
#include <damier/core/hooks/solving.hpp>
#include <damier/core/hooks/speed.hpp>
#include <damier/core/hooks/tables.hpp>
#include <damier/core/hooks/text.hpp>
#include <string>

namespace damier {

/// `std::string format_move(Move)`: one word, different for each legal move. It is all that
/// the console, records and `run_program` need.
template <class G>
concept HasFormatMove = requires(const G game, const MoveOf<G> move) {
  { game.format_move(move) } -> std::convertible_to<std::string>;
};

/// `Score evaluate(Position)`: a guess at the position's worth for the side to move.
/// Used at the horizon of a search. Without it, every guess is 0. In a game with seats it is
/// `std::array<double, N> evaluate(Position)`, a guess at each seat's payoff.
template <class G>
concept HasEvaluate = requires(const G game, const PositionOf<G> position) {
  { game.evaluate(position) } -> std::same_as<typename detail::OutcomeOf<G>::value_type>;
};

/// `std::uint64_t key(Position)` or `Key128 key(Position)`: differs between positions that play
/// differently, so it covers any clock, and the side to move unless both play alike. Without it
/// there is no table.
template <class G>
concept HasKey = requires(const G game, const PositionOf<G> position) {
  { game.key(position) } -> detail::TableKey;
};

/// `int priority(Position, Move, Position child)`: moves with a higher one are searched first.
/// Its unit is the game's own. It adds to what the search learns of the moves that cut off.
template <class G>
concept HasPriority = requires(const G game, const PositionOf<G> position, const MoveOf<G> move) {
  { game.priority(position, move, position) } -> std::same_as<int>;
};

/// The board as a grid, for the console, for pictures and to learn from. `Cell{0, 0}` is top left.
///
///     int rows();
///     int columns();
///     char piece_at(Position, Cell);  // `.` empty, `#` no cell; a capital is a piece of the
///                                     // first player, and a small letter one of the second
///
/// In a game with seats, `1` to `8` are their pieces, and any other character belongs to nobody.
template <class G>
concept HasGrid = requires(const G game, const PositionOf<G> position) {
  { game.rows() } -> std::convertible_to<int>;
  { game.columns() } -> std::convertible_to<int>;
  { game.piece_at(position, Cell{}) } -> std::same_as<char>;
};

/// The hooks whose absence changes more than a default value, and the game's constants.
struct Hooks {
  bool chance = false;
  bool probability = false;
  bool seats = false;  ///< Its `outcome` is an array.
  bool payoff_bounds = false;
  bool evaluate = false;  ///< Or `evaluator`, or weights.
  bool key = false;
  bool priority = false;
  bool grid = false;
  bool max_margin = false;
  bool moves_left = false;
  bool describe_rules = false;
  bool noisy_moves = false;
  bool plausible_moves = false;
  bool prior = false;
  bool random_move = false;
  bool forced_moves = false;
  bool canonical_key = false;
  bool tier = false;
  bool part = false;
  bool index = false;  ///< `position_count`, `index_of` and `position_at`.
  bool take_banked = false;
  bool features = false;
  bool move_features = false;
  bool with_weights = false;
  bool format_move = false;
  bool format_position = false;
  bool parse_move = false;
  bool parse_moves = false;
  bool parse_position = false;
  bool parse_opening = false;
  int repetitions = 0;  ///< The occurrence of a position that draws; 0 in a game without that rule.
  Techniques techniques{};
  Learning learning{};
  std::optional<BoardStyle> board_style{};

  /// As `HasPayoffs`.
  constexpr bool payoffs() const { return chance || seats; }
};

namespace detail {

template <class G>
inline constexpr Hooks declared_hooks = [] {
  Hooks hooks{.chance = HasChance<G>,
              .probability = HasChance<G> && HasProbability<G>,
              .seats = HasSeats<G>,
              .payoff_bounds = HasPayoffBounds<G>,
              .evaluate = HasEvaluate<G> || HasEvaluator<G>,
              .key = HasKey<G>,
              .priority = HasPriority<G>,
              .grid = HasGrid<G>,
              .max_margin = HasMargin<G> && !HasSeats<G>,
              .moves_left = HasMovesLeft<G>,
              .describe_rules = HasDescribeRules<G>,
              .noisy_moves = HasNoisyMoves<G>,
              .plausible_moves = HasPlausibleMoves<G>,
              .prior = HasPrior<G>,
              .random_move = HasRandomMove<G>,
              .forced_moves = HasForcedMoves<G>,
              .canonical_key = HasCanonicalKey<G>,
              .tier = HasTier<G>,
              .part = HasPart<G>,
              .index = HasIndex<G>,
              .take_banked = HasBank<G> && !HasPayoffs<G> && !HasRepetition<G>,
              .features = HasFeatures<G>,
              .move_features = HasMoveFeatures<G>,
              .with_weights = HasWithWeights<G>,
              .format_move = HasFormatMove<G>,
              .format_position = HasFormatPosition<G>,
              .parse_move = HasParseMove<G>,
              .parse_moves = HasParseMoves<G>,
              .parse_position = HasParsePosition<G>,
              .parse_opening = HasParseOpening<G>,
              .repetitions = HasRepetition<G> ? 2 : 0,
              .learning = learning_of<G>};
  if constexpr (HasRepetition<G> && HasRepetitionCount<G>) hooks.repetitions = G::repetitions;
  if constexpr (HasTechniques<G>) hooks.techniques = G::techniques;
  if constexpr (HasBoardStyle<G>) hooks.board_style = G::board_style;
  return hooks;
}();

}  // namespace detail

/// A game's hooks. For an `AnyGame` they are looked up; for any other game they are constants, so a
/// test of one costs nothing.
template <class G>
constexpr const Hooks& hooks_of([[maybe_unused]] const G& game) {
  if constexpr (std::same_as<G, AnyGame>) {
    return game.hooks();
  } else {
    return detail::declared_hooks<G>;
  }
}

}  // namespace damier
