// Any game, behind one type. All that lies above the search is written for it, and compiled once.
#pragma once

#include <damier/core/detail/rules_of.hpp>
#include <functional>

namespace damier {
namespace detail {
class Searches;
}  // namespace detail

/// Holds any game, and is itself a `Game`. Copies share the game.
///
/// It has every hook, and `hooks()` tells which of them the game really has. Each of the others
/// gives what the library assumes without it: an evaluation of 0, all the legal moves, no cells.
class AnyGame {
  using Kind = detail::MoveKind;
  using Numbers = detail::AnyRules::Numbers;

 public:
  using Position = AnyPosition;
  using Move = AnyMove;
  using Moves = std::vector<AnyMove>;
  using Evaluation = std::function<Score(const Position&)>;
  using PayoffEvaluation = std::function<detail::SeatValues<AnyGame>(const Position&)>;

  /// Holds a copy of the game. To search it, make it with `with_searches` instead.
  template <detail::HasStart G>
    requires(!std::derived_from<G, AnyGame>)
  AnyGame(const G& game) : AnyGame(std::make_shared<const detail::RulesOf<G>>(game), nullptr) {}

  /// The game that it was made from, which must be a `G`.
  template <class G>
  const G& as() const {
    return static_cast<const detail::RulesOf<G>&>(*rules_).game;
  }

  /// Which hooks the game has.
  const Hooks& hooks() const { return hooks_; }

  /// The players sit in seats, from 0. `Player::first` is seat 0.
  int seats() const { return rules_->seats; }
  int seat_to_move(const Position& p) const { return rules_->seat_to_move(p); }
  /// Whether dice, and not a player, choose the next move; and then how likely each one is.
  bool is_chance(const Position& p) const { return hooks_.chance && rules_->is_chance(p); }
  double probability(const Position& p, const Move& roll) const {
    return rules_->probability(p, roll);
  }
  /// Once the game is over, what each seat gets.
  std::optional<Payoffs> payoffs(const Position& p) const {
    const auto values = rules_->payoffs(p);
    if (!values) return std::nullopt;
    return Payoffs(values->begin(), values->begin() + seats());
  }
  PayoffBounds payoff_bounds(const Position& p) const { return rules_->payoff_bounds(p); }

  /// The rules, as `Game` has them for two players. With seats, `to_move` is the seat's number, and
  /// `outcome` only tells that the game is over.
  Position start() const { return rules_->start(); }
  Player to_move(const Position& p) const { return static_cast<Player>(seat_to_move(p)); }
  Moves legal_moves(const Position& p) const { return rules_->moves(p, Kind::legal); }
  Position apply(const Position& p, const Move& move) const { return rules_->apply(p, move); }
  std::optional<Score> outcome(const Position& p) const { return rules_->outcome(p); }

  /// The hooks of the searches.
  static constexpr bool draw_by_repetition = true;
  Score max_margin() const { return rules_->max_margin; }
  Score evaluate(const Position& p) const {
    return evaluation_ ? evaluation_->function(p) : rules_->evaluate(p);
  }
  Key128 key(const Position& p) const { return rules_->key(p, false); }
  Key128 canonical_key(const Position& p) const { return rules_->key(p, true); }
  int priority(const Position& p, const Move& move, const Position& child) const {
    return rules_->priority(p, move, child);
  }
  int moves_left(const Position& p) const { return rules_->moves_left(p); }
  Bounds bounds(const Position& p, Score target) const { return rules_->bounds(p, target); }
  Score take_banked(Position& p) const { return rules_->take_banked(p); }
  Moves forced_moves(const Position& p) const { return rules_->moves(p, Kind::forced); }
  Moves plausible_moves(const Position& p) const { return rules_->moves(p, Kind::plausible); }
  Moves noisy_moves(const Position& p) const { return rules_->moves(p, Kind::noisy); }
  float prior(const Position& p, const Move& move) const { return rules_->prior(p, move); }
  Move random_move(const Position& p, Random& dice) const { return rules_->random_move(p, dice); }

  /// Those of the grid and of text. Read moves with the functions of `core/notation.hpp`.
  int rows() const { return rules_->rows; }
  int columns() const { return rules_->columns; }
  char piece_at(const Position& p, Cell cell) const { return rules_->piece_at(p, cell); }
  std::vector<Cell> winning_line(const Position& p) const { return rules_->winning_line(p); }
  std::string describe_rules() const { return rules_->describe_rules(); }
  std::string format_move(const Move& move) const { return rules_->format_move(move); }
  std::string format_position(const Position& p) const { return rules_->format_position(p); }
  Move parse_move(const Position& p, std::string_view text) const {
    return rules_->parse_move(p, text);
  }
  Moves parse_moves(const Position& p, std::string_view text) const {
    return rules_->parse_moves(p, text);
  }
  Position parse_position(std::string_view text) const { return rules_->parse_position(text); }
  Moves parse_opening(std::string_view text) const { return rules_->parse_opening(text); }

  /// Those of learning.
  long long feature_count() const { return rules_->feature_count; }
  long long move_feature_count() const { return rules_->move_feature_count; }
  Numbers features(const Position& p) const { return rules_->features(p); }
  Numbers feature_parts(int feature) const { return rules_->feature_parts(feature); }
  Numbers move_features(const Position& p, const Move& move) const {
    return rules_->move_features(p, move);
  }
  int phase(const Position& p) const { return rules_->phase(p); }

  /// The same game, for which `evaluate` calls this function. Any weight file behind it is
  /// `weights`; and with chance or seats, those also give `payoffs`.
  AnyGame with_evaluation(Evaluation evaluation, std::string_view weights = {},
                          PayoffEvaluation payoffs = {}) const {
    AnyGame game = *this;
    game.hooks_.evaluate = true;
    game.evaluation_ = std::make_shared<const OtherEvaluation>(
        OtherEvaluation{std::move(evaluation), std::string(weights), std::move(payoffs)});
    return game;
  }
  /// With chance or seats: what its weights expect for each seat, if it has any.
  std::optional<detail::SeatValues<AnyGame>> learnt_payoffs(const Position& p) const {
    if (!evaluation_) return rules_->learnt_payoffs(p);
    return evaluation_->payoffs ? std::optional(evaluation_->payoffs(p)) : std::nullopt;
  }
  /// The contents of the weight file that it plays by, or nothing.
  std::string weights() const { return evaluation_ ? evaluation_->weights : rules_->weights(); }

  /// For the library's own use: the table of functions, and the game's compiled searches, if any.
  AnyGame(std::shared_ptr<const detail::AnyRules> rules,
          std::shared_ptr<const detail::Searches> searches)
      : rules_(std::move(rules)), searches_(std::move(searches)), hooks_(rules_->hooks) {}
  const std::shared_ptr<const detail::AnyRules>& rules() const { return rules_; }
  const std::shared_ptr<const detail::Searches>& searches() const { return searches_; }

 private:
  struct OtherEvaluation {
    Evaluation function;
    std::string weights;
    PayoffEvaluation payoffs;
  };

  std::shared_ptr<const detail::AnyRules> rules_;
  std::shared_ptr<const detail::Searches> searches_;
  Hooks hooks_;
  std::shared_ptr<const OtherEvaluation> evaluation_;
};

}  // namespace damier
