// Goes over a game with chance or seats, and tells what the dice did from what the players did.
#pragma once

#include <damier/play/computer.hpp>
#include <damier/play/mean.hpp>
#include <damier/play/played_game.hpp>

namespace damier {

/// One move beside the best, or one roll beside the mean of all the rolls.
template <class Move>
struct ReviewedStep {
  std::size_t seat = 0;        ///< That moved, or whose view a roll's position takes.
  Move move{};                 ///< The move or the roll that was played.
  std::optional<Move> best{};  ///< The best move found, which may be the same. A roll has none.
  Payoffs before{};            ///< What each seat could expect, with the best move or any roll,
  Payoffs after{};             ///< and what with this one.
  bool exact = false;          ///< Whether both are proved.

  /// What the mover gave away. A roll gives nothing away.
  double loss() const { return best ? std::max(before[seat] - after[seat], 0.0) : 0; }
  /// What a roll gave this seat, or took from it. A move is no luck.
  double luck(std::size_t of) const { return best ? 0 : after[of] - before[of]; }
};

namespace detail {

// Every roll gets the same search, so that the luck of all of them averages 0.
inline ReviewedStep<AnyMove> review_roll(AnyComputer& judge, const AnyPosition& position,
                                         const AnyMove& played) {
  const AnyGame& game = judge.game();
  const std::vector<AnyMove> rolls = game.legal_moves(position);
  Limits share = judge.settings().limits;
  if (share.time) *share.time /= static_cast<double>(rolls.size());
  if (share.nodes) *share.nodes /= rolls.size();
  ReviewedStep<AnyMove> step{.seat = seat_to_move(game, position),
                             .move = played,
                             .before = Payoffs(static_cast<std::size_t>(game.seats())),
                             .exact = true};
  for (const AnyMove& roll : rolls) {
    if (!is_possible(game, position, roll)) continue;
    const AnyResult result = judge.best_lines(game.apply(position, roll), 1, share).front();
    for (std::size_t seat = 0; seat < step.before.size(); ++seat)
      step.before[seat] += probability(game, position, roll, rolls.size()) * result.payoffs[seat];
    if (roll == played) step.after = result.payoffs;
    step.exact = step.exact && result.exact;
  }
  return step;
}

inline ReviewedStep<AnyMove> review_choice(AnyComputer& judge, const AnyPosition& position,
                                           const AnyMove& played) {
  const std::vector<AnyResult> lines =
      judge.best_lines(position, INT32_MAX, judge.settings().limits);
  const AnyResult& own = *std::ranges::find(lines, played, &AnyResult::move);
  const AnyResult& best = beats(lines.front().value, own.value) ? lines.front() : own;
  return {seat_to_move(judge.game(), position),
          played,
          best.move,
          best.payoffs,
          own.payoffs,
          best.exact && own.exact};
}

// The payoffs' scale is the game's own, so a mistake is a twelfth of their spread in random play:
// about 0.08 where a win is 1 and a loss -1.
inline double usual_payoff_mistake(const AnyGame& game) {
  Random random;
  Mean payoffs;
  AnyPosition position = game.start();
  for (int ply = 0; ply < 50'000 && payoffs.count() < 400; ++ply) {
    const auto end = game.payoffs(position);
    for (const double payoff : end.value_or(Payoffs{})) payoffs.add(payoff);
    position = end ? game.start() : game.apply(position, game.random_move(position, random));
  }
  return (payoffs.deviation() > 0 ? payoffs.deviation() : 1) / 12;
}

}  // namespace detail

/// `review`, for a game with chance or seats. Each move and each roll gets the judge's limits.
inline std::vector<ReviewedStep<AnyMove>> review_luck(
    AnyComputer& judge, const PlayedGame<AnyGame>& played,
    const std::function<void(const ReviewedStep<AnyMove>&)>& report = {}) {
  const AnyGame& game = judge.game();
  if (!game.hooks().payoffs()) throw std::invalid_argument("two players without dice need review");
  judge.new_game();
  std::vector<ReviewedStep<AnyMove>> steps;
  AnyPosition position = played.start;
  for (const AnyMove& move : played.moves) {
    ReviewedStep<AnyMove> step = game.is_chance(position)
                                     ? detail::review_roll(judge, position, move)
                                     : detail::review_choice(judge, position, move);
    if (judge.settings().limits.stop.stop_requested()) break;
    steps.push_back(std::move(step));
    if (report) report(steps.back());
    position = game.apply(position, move);
  }
  return steps;
}

/// The same, with a `Computer` as the judge.
template <class G, class E>
std::vector<ReviewedStep<MoveOf<G>>> review_luck(Computer<G, E>& judge,
                                                 const PlayedGame<G>& played) {
  using detail::convert;
  std::vector<ReviewedStep<MoveOf<G>>> steps;
  for (const auto& step : review_luck(judge.any(), convert<PlayedGame<AnyGame>>(played))) {
    steps.push_back({step.seat, convert<MoveOf<G>>(step.move),
                     convert<std::optional<MoveOf<G>>>(step.best), step.before, step.after,
                     step.exact});
  }
  return steps;
}

}  // namespace damier
