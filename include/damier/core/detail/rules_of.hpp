// One game's rules behind `AnyRules`. In the quick build, this is all that its own unit compiles.
#pragma once

#include <damier/core/detail/any_rules.hpp>
#include <damier/core/evaluator.hpp>
#include <damier/core/notation.hpp>

namespace damier::detail {

template <class G>
class RulesOf final : public AnyRules {
 public:
  explicit RulesOf(G given) : game(std::move(given)) {
    static_assert(CheckedGame<G>);
    hooks = hooks_of(untrained(game));
    hooks.evaluate = has_evaluation<DefaultEvaluator>(game);
    hooks.with_weights = HasWithWeights<G>;
    has_own_evaluation = hooks_of(untrained(game)).evaluate;
    runs_network = HasWithWeights<Rules>;
    seats = count_seats(game);
    if constexpr (HasMargin<G>) max_margin = game.max_margin();
    if constexpr (HasGrid<G>) {
      rows = static_cast<int>(game.rows());
      columns = static_cast<int>(game.columns());
    }
    if constexpr (HasFeatures<G>) feature_count = static_cast<long long>(game.feature_count());
    if constexpr (HasMoveFeatures<G>)
      move_feature_count = static_cast<long long>(game.move_feature_count());
    if constexpr (std::is_empty_v<Untrained<G>>) bytes = "";
    if constexpr (std::has_unique_object_representations_v<Untrained<G>>)
      bytes.emplace(reinterpret_cast<const char*>(&untrained(game)), sizeof(Untrained<G>));
  }

  const G game;

  Position start() const override { return {std::in_place, game.start()}; }
  int seat_to_move(const Position& p) const override {
    return static_cast<int>(game.to_move(own(p)));
  }
  Position apply(const Position& p, const Move& move) const override {
    return {std::in_place, game.apply(own(p), own(move))};
  }
  std::optional<Score> outcome(const Position& p) const override {
    return outcome_as_score(game, own(p));
  }

  bool is_chance(const Position& p) const override { return detail::is_chance(game, own(p)); }
  double probability([[maybe_unused]] const Position& p,
                     [[maybe_unused]] const Move& roll) const override {
    if constexpr (!HasChance<G>) {
      return 1;
    } else if constexpr (HasProbability<G>) {
      return game.probability(own(p), own(roll));
    } else {
      return 1 / static_cast<double>(game.legal_moves(own(p)).size());
    }
  }

  std::optional<SeatValues<AnyGame>> payoffs(const Position& p) const override {
    const auto values = final_values(game, own(p));
    return values ? std::optional(for_any_game(*values)) : std::nullopt;
  }

  SeatValues<AnyGame> guess_payoffs([[maybe_unused]] const Position& p) const override {
    if constexpr (HasSeats<G> && HasEvaluate<Rules>)
      return for_any_game(without_unused_seats(game, untrained(game).evaluate(own(p))));
    return {};
  }

  PayoffBounds payoff_bounds(const Position& p) const override {
    return detail::payoff_bounds(game, own(p));
  }

  Moves moves(const Position& p, MoveKind kind) const override {
    if constexpr (HasForcedMoves<Rules>) {
      if (kind == MoveKind::forced) return boxed(game.forced_moves(own(p)));
    }
    if constexpr (HasPlausibleMoves<Rules>) {
      if (kind == MoveKind::plausible) return boxed(game.plausible_moves(own(p)));
    }
    if constexpr (HasNoisyMoves<Rules>) {
      if (kind == MoveKind::noisy) return boxed(game.noisy_moves(own(p)));
    }
    return kind == MoveKind::noisy ? Moves{} : boxed(game.legal_moves(own(p)));
  }

  Score evaluate([[maybe_unused]] const Position& p) const override {
    if constexpr (HasSeats<G>) {
      return 0;
    } else if constexpr (HasEvaluate<G>) {
      return game.evaluate(own(p));
    } else {
      return static_cast<Score>(resolve_evaluator(game, DefaultEvaluator{})(own(p)));
    }
  }

  Key128 key([[maybe_unused]] const Position& p, [[maybe_unused]] bool canonical) const override {
    if constexpr (HasCanonicalKey<Rules>) {
      if (canonical) return Key128{game.canonical_key(own(p))};
    }
    if constexpr (HasKey<G>) return Key128{game.key(own(p))};
    return {};
  }

  int priority([[maybe_unused]] const Position& p, [[maybe_unused]] const Move& move,
               [[maybe_unused]] const Position& child) const override {
    if constexpr (HasPriority<G>) return game.priority(own(p), own(move), own(child));
    return 0;
  }

  int moves_left(const Position& p) const override { return detail::moves_left(game, own(p)); }
  Bounds bounds(const Position& p, Score target) const override {
    return detail::bounds(untrained(game), own(p), target);
  }
  Move random_move(const Position& p, Random& random) const override {
    return {std::in_place, detail::random_move(untrained(game), own(p), random)};
  }

  float prior([[maybe_unused]] const Position& p,
              [[maybe_unused]] const Move& move) const override {
    if constexpr (HasPrior<G>) return static_cast<float>(game.prior(own(p), own(move)));
    return 1;
  }

  char piece_at([[maybe_unused]] const Position& p, [[maybe_unused]] Cell cell) const override {
    if constexpr (HasGrid<G>) return game.piece_at(own(p), cell);
    return '#';
  }

  Score take_banked([[maybe_unused]] Position& p) const override {
    if constexpr (HasBank<Rules>) {
      PositionOf<G> rest = own(p);
      const Score banked = game.take_banked(rest);
      p = {std::in_place, rest};
      return banked;
    }
    return 0;
  }

  Place place(const Position& p) const override { return place_of(untrained(game), own(p)); }
  std::optional<Address> address(const Position& p, Addressing addressing) const override {
    return address_of(untrained(game), own(p), addressing);
  }

  std::string describe_rules() const override {
    if constexpr (HasDescribeRules<Rules>) return game.describe_rules();
    return "";
  }

  std::string format_move([[maybe_unused]] const Move& move) const override {
    if constexpr (HasFormatMove<G>) return game.format_move(own(move));
    throw std::logic_error("this needs the hook `std::string format_move(Move) const`");
  }

  std::string format_position([[maybe_unused]] const Position& p) const override {
    if constexpr (HasFormatPosition<G>) return game.format_position(own(p));
    return "";
  }

  Move parse_move([[maybe_unused]] const Position& p,
                  [[maybe_unused]] std::string_view text) const override {
    if constexpr (HasParseMove<G>) return {std::in_place, game.parse_move(own(p), text)};
    return {};
  }

  Moves parse_moves([[maybe_unused]] const Position& p,
                    [[maybe_unused]] std::string_view text) const override {
    if constexpr (HasParseMoves<G>) {
      try {
        return boxed(game.parse_moves(own(p), text));
      } catch (const BadMoveList<MoveOf<G>>& error) {
        throw BadMoveList<Move>(error, boxed(error.moves_before));
      }
    }
    return {};
  }

  Position parse_position([[maybe_unused]] std::string_view text) const override {
    if constexpr (HasParsePosition<G>) return {std::in_place, game.parse_position(text)};
    return {};
  }

  Moves parse_opening([[maybe_unused]] std::string_view text) const override {
    if constexpr (HasParseOpening<G>) return boxed(game.parse_opening(text));
    return {};
  }

  std::vector<Cell> winning_line([[maybe_unused]] const Position& p) const override {
    if constexpr (HasWinningLine<G>) return game.winning_line(own(p));
    return {};
  }

  Numbers features([[maybe_unused]] const Position& p) const override {
    if constexpr (HasFeatures<G>) return widened(game.features(own(p)));
    return {};
  }

  Numbers feature_parts(int feature) const override {
    if constexpr (HasFeatureParts<G>) return widened(game.feature_parts(feature));
    return {feature};
  }

  Numbers move_features([[maybe_unused]] const Position& p,
                        [[maybe_unused]] const Move& move) const override {
    if constexpr (HasMoveFeatures<G>) return widened(game.move_features(own(p), own(move)));
    return {};
  }

  std::vector<Numbers> all_move_features(
      [[maybe_unused]] const Position& p,
      [[maybe_unused]] const std::vector<Move>& moves) const override {
    std::vector<Numbers> lists;
    if constexpr (HasAllMoveFeatures<G>) {
      std::vector<MoveOf<G>> own_moves;
      own_moves.reserve(moves.size());
      for (const Move& move : moves) own_moves.push_back(own(move));
      for (const auto& list : game.all_move_features(own(p), own_moves))
        lists.push_back(widened(list));
    } else if constexpr (HasMoveFeatures<G>) {
      for (const Move& move : moves) lists.push_back(move_features(p, move));
    }
    return lists;
  }

  int phase([[maybe_unused]] const Position& p) const override {
    if constexpr (learning_of<G>.phases > 0) return static_cast<int>(game.phase(own(p)));
    return 0;
  }

  void scan([[maybe_unused]] const Position& p, [[maybe_unused]] char* cells) const override {
    if constexpr (HasGrid<G>) scan_cells(game, own(p), cells);
  }

  Score own_evaluation([[maybe_unused]] const Position& p) const override {
    if constexpr (MayHaveWeights<G> && !HasSeats<G>)
      return static_cast<Score>(resolve_evaluator(untrained(game), DefaultEvaluator{})(own(p)));
    return evaluate(p);
  }

  std::optional<SeatValues<AnyGame>> learnt_payoffs(
      [[maybe_unused]] const Position& p) const override {
    if constexpr (MayHaveWeights<G> && HasPayoffs<G>) {
      if (const auto& learned = game.learned_evaluator())
        return for_any_game(learned->payoffs(own(p)));
    }
    return std::nullopt;
  }

  std::shared_ptr<const AnyRules> with_weights(
      [[maybe_unused]] std::string_view file) const override {
    if constexpr (HasWithWeights<G>)
      return std::make_shared<const RulesOf>(game.with_weights(file));
    return nullptr;
  }

  std::string weights() const override {
    if constexpr (requires { weights_of(game); }) return weights_of(game);
    return "";
  }

  // A game may know older formats of its own.
  std::string in_current_format(std::string_view file) const override {
    if constexpr (requires { upgrade_weights(game, file); }) return upgrade_weights(game, file);
    return std::string(file);
  }

 private:
  using Rules = Untrained<G>;

  static const PositionOf<G>& own(const Position& position) { return position.as<PositionOf<G>>(); }
  static const MoveOf<G>& own(const Move& move) { return move.as<MoveOf<G>>(); }

  static Moves boxed(const auto& moves) {
    Moves list;
    list.reserve(moves.size());
    for (MoveOf<G> move : moves) list.emplace_back(std::in_place, move);
    return list;
  }

  static SeatValues<AnyGame> for_any_game(const SeatValues<G>& values) {
    SeatValues<AnyGame> all{};
    std::ranges::copy(values, all.begin());
    return all;
  }

  static Numbers widened(const auto& numbers) {
    Numbers list;
    list.reserve(numbers.size());
    for (const auto number : numbers) list.push_back(static_cast<long long>(number));
    return list;
  }
};

}  // namespace damier::detail
