// Turns a game's evaluation into a guess at each seat's payoff.
#pragma once

#include <damier/core/detail/seats.hpp>
#include <damier/core/evaluator.hpp>

namespace damier::detail {

// The game and the evaluator must outlive it.
template <class G, class E = DefaultEvaluator>
class PayoffGuess {
 public:
  PayoffGuess(const G& game, const E& evaluator) : game_(game), evaluator_(evaluator) {
    if (is_zero_sum(game) && !has_margin(game) && has_evaluation<E>(game)) scale_ = measure_scale();
  }

  // For a game that is not over.
  SeatValues<G> operator()(const PositionOf<G>& position) const {
    if constexpr (!HasSeats<G>) {
      if (is_zero_sum(game_)) return for_both_sides(game_, position, for_mover(position));
    }
    SeatValues<G> values{};
    if constexpr (std::same_as<G, AnyGame>) {
      values = game_.rules()->guess_payoffs(position);
    } else if constexpr (HasSeats<G> && HasEvaluate<G>) {
      values = game_.evaluate(position);
    }
    const PayoffBounds bounds = detail::payoff_bounds(game_, position);
    for (double& value : values) value = std::min(std::max(value, bounds.lower), bounds.upper);
    return without_unused_seats(game_, values);
  }

  // Between two players. A margin is in the payoff's unit already. Any other evaluation is bent
  // into the range between a loss and a win, so that it can be averaged with those.
  double for_mover(const PositionOf<G>& position) const {
    const double score = evaluate(position);
    return has_margin(game_) ? score : score / std::sqrt(score * score + scale_ * scale_);
  }

 private:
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
      squares += evaluate(position) * evaluate(position);
      position = game_.apply(position, random_move(game_, position, random));
      if (game_.outcome(position)) position = game_.start();
    }
    return std::max(2 * std::sqrt(squares / plies), 1.0);
  }

  const G& game_;
  const E& evaluator_;
  double scale_ = 1;
};

}  // namespace damier::detail
