// The checks of those hooks that `AnyGame` does not pass on. A game compiles only those that it
// needs.
#pragma once

#include <algorithm>
#include <damier/core/detail/convert.hpp>
#include <damier/core/evaluator.hpp>
#include <damier/core/notation.hpp>
#include <damier/search/limits.hpp>
#include <damier/search/perft.hpp>
#include <damier/testing/detail/broken_rule.hpp>
#include <damier/testing/detail/brute_force.hpp>
#include <span>
#include <vector>

namespace damier::detail {

// A tracker that has followed a game must say what one that starts from its end says. `value` holds
// the position's value, and `follows_up` is whether two moves have been pushed.
template <class G, class E, class Tracker>
void check_tracker(const G& game, const E& evaluator, Tracker& tracker,
                   const PositionOf<G>& position, [[maybe_unused]] Bounds value,
                   [[maybe_unused]] bool follows_up) {
  require(tracker.evaluate(position) == evaluator(position), "tracker",
          "after push or pop, it differs from evaluate");
  auto fresh = make_tracker<G>(evaluator);
  fresh.reset(position);
  const std::vector<MoveOf<G>> legal = to_vector<G>(game.legal_moves(position));
  if constexpr (HasTrackedPriority<E, G>) {
    for (MoveOf<G> move : legal) {
      require(tracker.priority(position, move) == fresh.priority(position, move), "tracker",
              "after push or pop, its priority differs from that after reset");
    }
  }
  if constexpr (HasTactics<E, G>) {
    if (!evaluator.margins()) return;
    require_some_of(legal, tracker.plausible_moves(position), "plausible_moves");
    require_legal(legal, tracker.noisy_moves(position, false), "noisy_moves");
    if (follows_up) require_legal(legal, tracker.noisy_moves(position, true), "noisy_moves");
    const Appraisal seen = tracker.appraise(position);
    const Appraisal afresh = fresh.appraise(position);
    require(seen.score == afresh.score && seen.threatened == afresh.threatened, "appraise",
            "after push or pop, it differs from that after reset");
    require(std::abs(seen.score) <= win, "appraise", "its score is beyond a win");
    if (!is_distance(game, seen.score)) return;
    require(seen.score > 0 ? value.upper > draw : value.lower < draw, "appraise",
            "it promises a win or a loss that is not there");
  }
}

// The tracker follows part of the game, and then steps into a move and out again.
template <class G>
void check_evaluator(const G& game, const PositionOf<G>& position,
                     const std::vector<MoveOf<G>>& path, Bounds value, Random& random) {
  const auto evaluator = game.evaluator();
  if constexpr (HasEvaluate<G>)
    require(evaluator(position) == game.evaluate(position), "evaluator",
            "it differs from evaluate");
  auto tracker = make_tracker<G>(evaluator);
  const std::size_t pushed = std::min<std::size_t>(path.size(), random.below(max_depth));
  PositionOf<G> now = apply_all(game, game.start(), std::span(path).first(path.size() - pushed));
  tracker.reset(now);
  for (MoveOf<G> move : std::span(path).last(pushed)) {
    const PositionOf<G> child = game.apply(now, move);
    tracker.push(now, move, child);
    now = child;
  }
  check_tracker(game, evaluator, tracker, position, value, pushed >= 2);
  const MoveOf<G> move = random.pick(to_vector<G>(game.legal_moves(position)));
  const PositionOf<G> child = game.apply(position, move);
  tracker.push(position, move, child);
  if (!game.outcome(child)) check_tracker(game, evaluator, tracker, child, {}, false);
  tracker.pop();
  check_tracker(game, evaluator, tracker, position, value, false);
}

// What positions of one key must share. It leaves out the moves' names, which a mirror changes.
template <class G>
Key128 play_hash(const G& game, const PositionOf<G>& position, bool with_evaluation) {
  if (const auto outcome = game.outcome(position)) return hash_fields(*outcome);
  std::uint64_t children = 0;
  for (const MoveOf<G>& move : game.legal_moves(position)) {
    if (!is_possible(game, position, move)) continue;
    const PositionOf<G> child = game.apply(position, move);
    const auto outcome = game.outcome(child);
    children +=
        hash_fields(game.to_move(child) == game.to_move(position), outcome.value_or(infinite_score),
                    outcome ? 0 : game.legal_moves(child).size())[0];
  }
  return hash_fields(children, moves_left(game, position),
                     with_evaluation ? resolve_evaluator(game, DefaultEvaluator{})(position) : 0);
}

template <class G>
void check_specialization(const G& game, const PositionOf<G>& position) {
  const bool same = game.specialize(position, [&](const auto& rules, const auto& same_position) {
    return to_vector<G>(game.legal_moves(position)) ==
               to_vector<G>(rules.legal_moves(same_position)) &&
           rules.to_move(same_position) == game.to_move(position);
  });
  require(same && perft(game, position, 2) == count_leaves(game, position, 2), "specialize",
          "the faster game has other moves");
}

template <class G>
void check_children(const G& game, const PositionOf<G>& position) {
  const auto print = [&](const PositionOf<G>& child) {
    if constexpr (HasKey<G>) return hash_fields(game.key(child), play_hash(game, child, false))[0];
    return play_hash(game, child, false)[0];
  };
  std::uint64_t difference = 0;
  for (const MoveOf<G>& move : game.legal_moves(position))
    difference += print(game.apply(position, move));
  game.visit_children(position, [&](const PositionOf<G>& child) {
    difference -= print(child);
    return false;
  });
  require(difference == 0, "visit_children", "they are not the children of the legal moves");
}

template <class G>
void check_numbering(const G& game, const PositionOf<G>& position) {
  const std::size_t count = game.position_count();
  require(count > 0, "numbering", "position_count is 0");
  const auto place_at_index = [&](std::size_t index) {
    return place_of(game, game.position_at(index));
  };
  const auto address = address_of(game, position, {tier_in(place_at_index(count - 1))});
  if (!address) return;
  const auto index = static_cast<std::size_t>(address->key[0]);
  require(index < count && game.index_of(game.position_at(index)) == index, "numbering",
          "position_at does not undo index_of");
  require(place_at_index(index) == address->place && place_at_index(index / 2) <= address->place &&
              place_at_index(index + (count - index) / 2) >= address->place,
          "numbering", "the numbers do not rise with the tier, and then with the part");
  const PositionOf<G> numbered = game.position_at(index);
  require(!game.outcome(numbered) &&
              game.legal_moves(numbered).size() == game.legal_moves(position).size(),
          "numbering", "the position of its number plays differently");
  if constexpr (HasNumbering<G> && !HasPayoffs<G>) {
    for (const MoveOf<G>& move : game.legal_moves(position)) {
      bool found = false;
      for (const PositionOf<G>& before : game.predecessors(game.apply(position, move))) {
        found =
            found || (place_of(game, before) == address->place && game.index_of(before) == index);
      }
      require(found, "predecessors", "this position is missing from those of a child");
    }
  }
}

// The questions whose answers lie nearest the ends of a value's range.
template <class G>
std::vector<Score> telling_targets(const G& game, Bounds value) {
  std::vector<Score> targets{value.lower, value.lower + 1, value.upper, value.upper + 1, 0, 1};
  std::erase_if(targets, [&](Score target) {
    return std::abs(target) > (has_margin(game) ? largest_margin : win);
  });
  return targets;
}

template <class G>
void check_leaf_solver(const G& game, const PositionOf<G>& position, Bounds value) {
  if (game.moves_left(position) > tuning_of<G>.leaf_moves) return;
  for (const Score target : telling_targets(game, value)) {
    std::uint64_t nodes = 0;
    const Score score = game.solve_leaf(position, target, nodes);
    require(score >= target ? score <= value.upper : score >= value.lower, "solve_leaf",
            "its score is not a bound on the value");
  }
}

template <class G>
void check_strategy(const G& game, const PositionOf<G>& position, Bounds value) {
  if (game.moves_left(position) > tuning_of<G>.light_moves) return;
  const auto follows = [&](const PositionOf<G>& parent, const PositionOf<G>& child) {
    bool found = false;
    for (const MoveOf<G>& move : game.legal_moves(parent))
      found = found || game.key(game.apply(parent, move)) == game.key(child);
    return found && game.to_move(child) != game.to_move(parent);
  };
  for (const Score target : telling_targets(game, value)) {
    std::vector<Doubt<PositionOf<G>>> doubts;
    std::uint64_t nodes = 0;
    const std::optional<Score> score = game.try_strategy(position, target, doubts, nodes);
    require(!score || (*score < target && (!doubts.empty() || *score >= value.lower)),
            "try_strategy", "its score is not a bound on the value, below the target");
    for (std::size_t place = 0; place < doubts.size(); ++place) {
      const auto parent = static_cast<std::size_t>(doubts[place].parent);
      require(doubts[place].parent == -1
                  ? follows(position, doubts[place].moved)
                  : parent < place && follows(doubts[parent].moved, doubts[parent].answered) &&
                        follows(doubts[parent].answered, doubts[place].moved),
              "try_strategy", "a doubt does not follow its parent");
    }
  }
}

template <class G>
void check_relaxation(const G& game, const PositionOf<G>& position, Bounds value) {
  if (value.lower <= 0 && value.upper >= 0) return;
  const Player mover = game.to_move(position);
  const auto easier = game.relaxed(position, value.lower > 0 ? mover : opponent(mover));
  if (!easier) return;
  const auto start = easier->start();
  const auto outcome = easier->outcome(start);
  const Bounds range = outcome ? Bounds{*outcome, *outcome}
                               : BruteForce(*easier, 200).value(start, easier->legal_moves(start));
  require(easier->to_move(start) == Player::first ? range.upper > 0 : range.lower < 0, "relaxed",
          "the attacker wins this game, but not the easier one");
}

// Of a game that is not over. `value` holds the position's value, and `path` leads to it.
template <class Held>
void check_experts(const AnyGame& any, const AnyPosition& boxed,
                   [[maybe_unused]] const std::vector<AnyMove>& path, [[maybe_unused]] Bounds value,
                   [[maybe_unused]] Random& random) {
  using G = Untrained<Held>;
  const G& game = untrained(convert<Held>(any));
  const auto& position = convert<PositionOf<G>>(boxed);
  require(any.legal_moves(boxed).size() == game.legal_moves(position).size(), "legal_moves",
          "its size is not the number of its moves");
  if constexpr (HasSpecialize<G>) check_specialization(game, position);
  if constexpr (HasChildVisitor<G>) check_children(game, position);
  if constexpr (HasEvaluator<G>)
    check_evaluator(game, position, convert<std::vector<MoveOf<G>>>(path), value, random);
  if constexpr (HasIndex<G>) check_numbering(game, position);
  if constexpr (HasLeafSolver<G>) check_leaf_solver(game, position, value);
  if constexpr (HasStrategy<G>) check_strategy(game, position, value);
  if constexpr (HasRelaxation<G>) check_relaxation(game, position, value);
}

using ExpertCheck = void (*)(const AnyGame&, const AnyPosition&, const std::vector<AnyMove>&,
                             Bounds, Random&);

// Of those hooks, a game with chance or seats uses only the index hooks.
template <class G>
constexpr ExpertCheck expert_check_of() {
  if constexpr (!HasPayoffs<G>) return check_experts<G>;
  return []([[maybe_unused]] const AnyGame& any, [[maybe_unused]] const AnyPosition& position,
            const std::vector<AnyMove>&, Bounds, Random&) {
    if constexpr (HasIndex<G>) check_numbering(convert<G>(any), convert<PositionOf<G>>(position));
  };
}

}  // namespace damier::detail
