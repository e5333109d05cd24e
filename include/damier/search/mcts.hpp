// Monte Carlo tree search, for games without an evaluation.
#pragma once

#include <any>
#include <damier/core/checked_game.hpp>
#include <damier/search/detail/mcts/forest.hpp>
#include <damier/search/detail/payoffs/mcts.hpp>
#include <damier/search/tablebase.hpp>
#include <functional>
#include <utility>

namespace damier {

/// UCT. It proves wins and losses, keeps the useful part of its tree from one move to the next, and
/// stays within `Options::table_megabytes` however long it runs. A leaf is valued by a random
/// rollout; or, given an evaluator, by that. Either the game or the evaluator may have `prior`.
///
/// The score is the mean result, from -100 to 100, or a `win_in` or `loss_in` once that is proved;
/// the distance is that of the proof, which may not be the shortest.
template <CheckedGame G, Evaluator<G> E = DefaultEvaluator>
class Mcts {
 public:
  using Position = PositionOf<G>;
  using Move = MoveOf<G>;
  using HeldGame = G;
  /// Hears whenever the best line grows.
  using Report = std::function<void(const Result<Move>&)>;

  /// `Options::pruning` and `prepare_memory` play no part.
  explicit Mcts(G game, const Options& options = {}, E evaluator = {})
      : game_(std::move(game)),
        evaluator_(std::move(evaluator)),
        options_(detail::validated(options)) {
    if constexpr (std::same_as<G, AnyGame>) detail::require_scores(game_);
  }

  /// Simulates until a limit is reached or the outcome is proved. The depth is the length of the
  /// best line.
  Result<Move> search(const Position& position, const Limits& limits, const Report& report = {});

  /// As `Engine::set_earlier`. One that changes a value forgets the tree.
  void set_earlier(EarlierPositions earlier) {
    if (!earlier.gives_same_values(earlier_)) clear();
    earlier_ = std::move(earlier);
  }

  /// Forgets the tree.
  void clear() { forest_.reset(); }

  /// Takes the place of `Options::seed`, from the next new tree on.
  void reseed(std::uint64_t seed) { options_.seed = seed; }

 private:
  G game_;
  E evaluator_;
  Options options_;
  EarlierPositions earlier_;
  std::any forest_;  // Its type is that of the game's specialisation.
};

template <CheckedGame G, Evaluator<G> E>
Result<MoveOf<G>> Mcts<G, E>::search(const Position& position, const Limits& limits,
                                     const Report& report) {
  if (const auto known = detail::known_lines(game_, options_, position, 1, {}, earlier_);
      !known.empty())
    return known.front();
  const auto run = [&]<class Rules>(const Rules& rules, const PositionOf<Rules>& root) {
    using Forest = detail::MctsForest<Rules, E>;
    if (!forest_.has_value()) forest_ = Forest(options_);
    return std::any_cast<Forest&>(forest_).search(
        {rules, evaluator_, earlier_, detail::probe_for<G, Rules>(options_, position, earlier_)},
        root, limits, report);
  };
  if constexpr (std::same_as<E, DefaultEvaluator>) {
    return detail::specialize(game_, position, run);
  } else {
    return run(game_, position);
  }
}

/// With chance or seats it samples the rolls, and its result has each seat's mean payoff. It proves
/// nothing, grows a new tree for each move, and takes a depth for 1000 simulations a ply. In a
/// puzzle without dice, it plays the best whole game that it has found.
template <CheckedGame G, Evaluator<G> E>
  requires HasPayoffs<G>
class Mcts<G, E> : public detail::PayoffMcts<G, E> {
 public:
  using detail::PayoffMcts<G, E>::PayoffMcts;
};

/// `Mcts::search` with a new tree.
template <CheckedGame G, Evaluator<G> E = DefaultEvaluator>
Result<MoveOf<G>> mcts(const G& game, const PositionOf<G>& position, const Limits& limits,
                       const Options& options = {}, E evaluator = {}) {
  return Mcts<G, E>(game, options, std::move(evaluator)).search(position, limits);
}

}  // namespace damier
