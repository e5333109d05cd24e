// Which hooks a game has.
#pragma once

#include <damier/core/checked_game.hpp>
#include <string_view>
#include <vector>

namespace damier {

/// One optional member of a game.
struct HookInfo {
  std::string_view name;     ///< As the game spells it.
  std::string_view purpose;  ///< `first` for the five that give most; else its file in core/hooks/.
  bool found = false;        ///< Whether the game has it, with the right signature.
  std::string_view signature{};  ///< For the most useful: how to declare it,
  std::string_view gain{};       ///< and what it buys.
};

/// Every hook, the most useful first.
template <CheckedGame G>
DAMIER_DETAIL_COLD std::vector<HookInfo> list_hooks() {
  constexpr bool is_puzzle = detail::seats_in<detail::OutcomeOf<G>> == 1 && !HasChance<G>;
  // What only serves two players without dice is not suggested to the others.
  const auto for_scores = [](std::string_view gain) { return HasPayoffs<G> ? "" : gain; };
  return {
      {"format_move", "first", HasFormatMove<G>, "std::string format_move(Move) const",
       "the console, records and every subcommand"},
      {"evaluate", "first", HasEvaluate<G> || HasEvaluator<G>,
       HasSeats<G> ? "std::array<double, N> evaluate(Position) const"
                   : "Score evaluate(Position) const",
       "a search that tells good from bad before the game ends"},
      {"key", "first", HasKey<G>, "Key128 key(Position) const, as by hash_fields(...)",
       "the transposition table: deeper searches and far quicker proofs"},
      {"piece_at", "first", HasGrid<G>,
       "char piece_at(Position, Cell) const, with int rows() const and int columns() const",
       "a coloured board at the console, and in pictures; and `train`"},
      {"priority", "first", HasPriority<G>, "int priority(Position, Move, Position child) const",
       HasSeats<G> && !HasPayoffBounds<G> ? "" : "good moves first, and so fewer nodes"},
      {"is_chance", "chance", HasChance<G>},
      {"probability", "chance", HasChance<G> && HasProbability<G>},
      {"players", "chance", HasPlayers<G>},
      {"payoff_bounds", "chance", HasPayoffBounds<G>, "PayoffBounds payoff_bounds(Position) const",
       is_puzzle ? "a solve that stops at the first perfect solution" : ""},
      {"max_margin", "rules", HasMargin<G>},
      {"draw_by_repetition", "rules", HasRepetition<G>},
      {"repetitions", "rules", detail::HasRepetitionCount<G>},
      {"moves_left", "rules", HasMovesLeft<G>},
      {"describe_rules", "rules", HasDescribeRules<G>},
      {"noisy_moves", "playing", HasNoisyMoves<G>, "MoveList<Move, N> noisy_moves(Position) const",
       for_scores("a quiescence search, if the game has captures")},
      {"techniques", "playing", HasTechniques<G>},
      {"prior", "playing", HasPrior<G>},
      {"evaluator", "playing", HasEvaluator<G>},
      {"plausible_moves", "playing", HasPlausibleMoves<G>},
      {"random_move", "playing", HasRandomMove<G>},
      {"forced_moves", "solving", HasForcedMoves<G>},
      {"bounds", "solving", HasBounds<G>},
      {"canonical_key", "solving", HasCanonicalKey<G>},
      {"solve_leaf", "solving", HasLeafSolver<G>},
      {"try_strategy", "solving", HasStrategy<G>},
      {"relaxed", "solving", HasRelaxation<G>},
      {"tier", "tables", HasTier<G>},
      {"part", "tables", HasPart<G>},
      {"index_of", "tables", HasIndex<G>},
      {"predecessors", "tables", HasNumbering<G>},
      {"clock", "tables", HasClock<G>},
      {"take_banked", "tables", HasBank<G>},
      {"features", "learning", HasFeatures<G>,
       "MoveList<int, N> features(Position) const, with int feature_count() const",
       HasGrid<G> ? "" : "`train`, if the game has no grid"},
      {"feature_parts", "learning", HasFeatureParts<G>},
      {"move_features", "learning", HasMoveFeatures<G>},
      {"all_move_features", "learning", HasAllMoveFeatures<G>},
      {"learning", "learning", HasLearning<G>},
      {"with_weights", "learning", HasWithWeights<G>},
      {"tuning", "speed", HasTuning<G>},
      {"visit_children", "speed", HasChildVisitor<G>},
      {"specialize", "speed", HasSpecialize<G>},
      {"format_position", "text", HasFormatPosition<G>},
      {"parse_move", "text", HasParseMove<G>},
      {"parse_moves", "text", HasParseMoves<G>},
      {"parse_position", "text", HasParsePosition<G>},
      {"parse_opening", "text", HasParseOpening<G>},
      {"board_style", "text", HasBoardStyle<G>},
      {"winning_line", "text", HasWinningLine<G>},
      {"page_counters", "page", HasPageCounters<G>},
      {"page_tiles", "page", HasPageTiles<G>},
      {"page_ways", "page", HasPageWays<G>}};
}

}  // namespace damier
