// Turns a game's evaluation into a guess at each seat's payoff.
#pragma once

#include <damier/core/detail/seats.hpp>
#include <damier/core/evaluator.hpp>

namespace damier::detail {

// A network judges a position after the move and before the roll, as in TD-Gammon. One whose moves
// all lead to a roll is worth its best move, and is never learnt, so no network needs the dice.
template <class G, class Moves>
bool looks_ahead(const G& game, const PositionOf<G>& position, const Moves& moves) {
  if (!hooks_of(game).chance || detail::is_chance(game, position)) return false;
  for (const MoveOf<G>& move : moves) {  // NOLINT(readability-use-anyofallof)
    const PositionOf<G> child = game.apply(position, move);
    if (!detail::is_chance(game, child) && !game.outcome(child)) return false;
  }
  return true;
}

// The game and the evaluator must outlive it.
template <class G, class E = DefaultEvaluator>
class PayoffGuess {
 public:
  PayoffGuess(const G& game, const E& evaluator)
      : game_(game), evaluator_(evaluator), is_learnt_(is_learnt(game, evaluator)) {
    if (is_zero_sum(game) && !has_margin(game) && has_evaluation<E>(game) && !is_learnt_)
      scale_ = measure_scale();
  }

  // Whether the guesses come from a network.
  bool is_learnt() const { return is_learnt_; }
  static bool is_learnt(const G& game, const E& evaluator) {
    return !game.outcome(game.start()) && learnt(game, evaluator, game.start());
  }

  // For a game that is not over.
  SeatValues<G> operator()(const PositionOf<G>& position) const {
    if (const auto values = learnt(position)) return *values;
    if constexpr (!HasSeats<G>) {
      if (is_zero_sum(game_)) return for_both_sides(game_, position, for_mover(position));
    }
    SeatValues<G> values{};
    if constexpr (std::same_as<G, AnyGame>) {
      values = game_.rules()->guess_payoffs(position);
    } else if constexpr (HasSeats<G> && HasEvaluate<Untrained<G>>) {
      values = untrained(game_).evaluate(position);
    }
    const PayoffBounds bounds = detail::payoff_bounds(game_, position);
    for (double& value : values) value = std::min(std::max(value, bounds.lower), bounds.upper);
    return without_unused_seats(game_, values);
  }

  // Between two players. A margin is in the payoff's unit already. Any other evaluation is bent
  // into the range between a loss and a win, so that it can be averaged with those.
  double for_mover(const PositionOf<G>& position) const {
    if (const auto values = learnt(position)) return (*values)[seat_to_move(game_, position)];
    const double score = evaluate(position);
    return has_margin(game_) ? score : score / std::sqrt(score * score + scale_ * scale_);
  }

  // Whether its guess is that of a search one ply deeper.
  bool sees_further(const PositionOf<G>& position) const {
    return is_learnt_ && looks_ahead(game_, position, game_.legal_moves(position));
  }

 private:
  // A network's values are payoffs already.
  std::optional<SeatValues<G>> learnt(const PositionOf<G>& position) const {
    return is_learnt_ ? learnt(game_, evaluator_, position) : std::nullopt;
  }

  static std::optional<SeatValues<G>> learnt([[maybe_unused]] const G& game,
                                             [[maybe_unused]] const E& evaluator,
                                             [[maybe_unused]] const PositionOf<G>& position) {
    if constexpr (requires { evaluator.has_network(), evaluator.payoffs(position); }) {
      if (evaluator.has_network()) return evaluator.payoffs(position);
    } else if constexpr (std::same_as<E, DefaultEvaluator> && std::same_as<G, AnyGame>) {
      return game.learnt_payoffs(position);
    } else if constexpr (std::same_as<E, DefaultEvaluator> && MayHaveWeights<G>) {
      if (const auto& learned = game.learned_evaluator()) return learned->payoffs(position);
    }
    return std::nullopt;
  }

  double evaluate([[maybe_unused]] const PositionOf<G>& position) const {
    if constexpr (!HasSeats<G>) {
      return clamp_evaluation(game_,
                              static_cast<Score>(resolve_evaluator(game_, evaluator_)(position)));
    }
    return 0;
  }

  // The evaluation's unit is the game's own, so it is set against its usual size in random play.
  double measure_scale() const {
    constexpr int plies = 2000;
    Random random;
    double squares = 0;
    PositionOf<G> position = game_.start();
    for (int ply = 0; ply < plies && !game_.outcome(position); ++ply) {
      squares += std::pow(evaluate(position), 2);
      position = game_.apply(position, random_move(game_, position, random));
      if (game_.outcome(position)) position = game_.start();
    }
    return std::max(2 * std::sqrt(squares / plies), 1.0);
  }

  const G& game_;
  const E& evaluator_;
  bool is_learnt_;
  double scale_ = 1;
};

}  // namespace damier::detail
