// Guesses how large a proof will be. The best move to try first is the one that reaches the target
// most cheaply, which need not be the best move.
//
// As with proof numbers, the attacker needs only its cheapest move, and the sizes of all the
// defender's moves add up. At the horizon, a size grows with the defender's moves, and falls as the
// evaluation and the game's priority rise.
#pragma once

#include <algorithm>
#include <cstdint>
#include <damier/core/detail/scoring.hpp>
#include <damier/core/evaluator.hpp>
#include <damier/search/detail/budget.hpp>
#include <damier/search/detail/context.hpp>
#include <span>

namespace damier::detail {

template <class G, class E>
class ProofSize {
 public:
  using Position = PositionOf<G>;
  using Move = MoveOf<G>;

  struct Option {
    Position child;
    Move move;
    int priority = 0;  // The game's own.
    int size = 0;
    int index = 0;  // For the caller, since the options come back in another order.
  };

  ProofSize(const G& game, const E& evaluator, NodeCounter& counter)
      : game_(game), tracker_(make_tracker<G>(evaluator)), counter_(counter) {}

  Option option(const Position& position, Move move, const Position& child) const {
    if constexpr (HasPriority<G>) return {child, move, game_.priority(position, move, child)};
    return {child, move};
  }

  // Sizes the root's options, and looks `rounds` moves of each side beyond the likely ones.
  void measure(const Position& root, Score target, std::span<Option> options, int rounds) {
    attacker_ = game_.to_move(root);
    // An evaluation cannot tell how soon a game is won.
    target_ = is_distance(game_, target) ? sign(target) : target;
    tracker_.reset(root);
    cheapest(root, options, rounds, 0);
  }

 private:
  static constexpr Tuning tuning = tuning_of<G>;
  // The numbers were fitted to the cost of real proofs. Sizes are integers, so that every machine
  // finds the same order.
  static constexpr int unit = 1 << 10;        // One defence, with an evaluation at the target.
  static constexpr int hopeless = 1 << 28;    // The largest size.
  static constexpr int doubtful = 20 * unit;  // Where no option is smaller, all will be tried.
  static constexpr int growth = 5;            // From one round to the next.

  int cheapest(const Position& position, std::span<Option> options, int rounds, int ply) {
    int least = hopeless;
    for (Option& option : options) {
      tracker_.push(position, option.move, option.child);
      least = std::min(least, option.size = guess(option));
      tracker_.pop();
    }
    if (rounds == 0 || least > doubtful) return least;
    least = hopeless;
    for (std::size_t tried = 0; tried < options.size(); ++tried) {
      Option& option = options[tried];
      std::swap(option, *std::ranges::min_element(options.subspan(tried), {}, &Option::size));
      if (ply == 0 ? tried >= 4 || option.size / 2 > least : tried >= 2 || option.size > least) {
        option.size = std::max(option.size, least + 1);
      } else if (!game_.outcome(option.child) && game_.to_move(option.child) != attacker_) {
        tracker_.push(position, option.move, option.child);
        option.size = total(option.child, rounds - 1, ply + 1, least);
        tracker_.pop();
      }
      least = std::min(least, option.size);
    }
    return least;
  }

  // Over the defender's moves. It stops once the sum is more than `enough`.
  int total(const Position& position, int rounds, int ply, int enough) {
    int sum = 0;
    for (const Move move : forced_moves(game_, position)) {
      const Position child = game_.apply(position, move);
      tracker_.push(position, move, child);
      const bool is_answered = !game_.outcome(child) && game_.to_move(child) == attacker_;
      sum += (is_answered ? cheapest(child, likely_options(child, ply), rounds, ply)
                          : guess({child, move})) /
             growth;
      tracker_.pop();
      if (sum > enough || counter_.stopped()) break;
    }
    return std::min(sum, hopeless);
  }

  // Those that the game's priority puts near the best.
  std::span<Option> likely_options(const Position& position, int ply) {
    const auto moves = forced_moves(game_, position);
    Option* const first = options_.at(ply, moves.size());
    Option* last = first;
    for (const Move move : moves) *last++ = option(position, move, game_.apply(position, move));
    const std::int64_t bar =
        std::ranges::max_element(first, last, {}, &Option::priority)->priority -
        std::int64_t{2} * tuning.estimate_weight;
    return {first,
            std::remove_if(first, last, [&](const Option& one) { return one.priority < bar; })};
  }

  // The tracker is at the option's child.
  int guess(const Option& option) {
    counter_.tick();
    const int view = game_.to_move(option.child) == attacker_ ? 1 : -1;
    if (const auto outcome = game_.outcome(option.child))
      return view * final_score(game_, *outcome) >= target_ ? 0 : hopeless;
    // Twice the lead over the halfway point between the target and a miss.
    const int lead =
        2 * (view * clamp_evaluation(game_, tracker_.evaluate(option.child)) - target_) + 1;
    const int error = tuning.estimate_error;
    const std::int64_t promise =
        115 * lead / (2 * error + std::abs(lead)) +
        std::int64_t{20} * option.priority / std::max(error * tuning.estimate_weight, 1);
    // The size halves with every 16 of that.
    const auto sixteenths = static_cast<int>(160 - std::clamp<std::int64_t>(promise, -159, 160));
    const auto defences = static_cast<int>(
        view < 0 ? std::min<std::size_t>(forced_moves(game_, option.child).size(), 100) : 1);
    return (defences + 1) * ((16 + sixteenths % 16) << (sixteenths / 16) >> 4);
  }

  const G& game_;
  decltype(make_tracker<G>(std::declval<const E&>())) tracker_;
  NodeCounter& counter_;
  Player attacker_ = Player::first;
  Score target_ = 0;
  PlyArrays<Option> options_;
};

}  // namespace damier::detail
