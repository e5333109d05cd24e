// Monte Carlo tree search, for games without an evaluation.
#pragma once

#include <any>
#include <damier/core/checked_game.hpp>
#include <damier/search/detail/mcts/forest.hpp>
#include <functional>
#include <utility>

namespace damier {

/// UCT with random rollouts. It proves wins and losses, keeps the useful part of its tree from one
/// move to the next, and stays within `Options::table_megabytes` however long it runs.
///
/// The score is the mean result, from -100 to 100, or a `win_in` or `loss_in` once that is proved;
/// the distance is that of the proof, which may not be the shortest.
template <CheckedGame G>
class Mcts {
 public:
  using Position = PositionOf<G>;
  using Move = MoveOf<G>;
  /// Hears whenever the best line grows.
  using Report = std::function<void(const Result<Move>&)>;

  /// `Options::pruning` and `prepare_memory` play no part.
  explicit Mcts(G game, const Options& options = {})
      : game_(std::move(game)), options_(detail::validated(options)) {}

  /// Simulates until a limit is reached or the outcome is proved. The depth is the length of the
  /// best line.
  Result<Move> search(const Position& position, const Limits& limits, const Report& report = {}) {
    return detail::specialize(
        game_, position, [&]<class Rules>(const Rules& rules, const PositionOf<Rules>& root) {
          using Forest = detail::MctsForest<Rules>;
          if (!forest_.has_value()) forest_ = Forest(options_);
          return std::any_cast<Forest&>(forest_).search(rules, root, limits, report);
        });
  }

  /// Forgets the tree.
  void clear() { forest_.reset(); }

  /// Takes the place of `Options::seed`, from the next new tree on.
  void reseed(std::uint64_t seed) { options_.seed = seed; }

 private:
  G game_;
  Options options_;
  std::any forest_;  // Its type is that of the game's specialisation.
};

/// `Mcts::search` with a new tree.
template <CheckedGame G>
Result<MoveOf<G>> mcts(const G& game, const PositionOf<G>& position, const Limits& limits,
                       const Options& options = {}) {
  return Mcts<G>(game, options).search(position, limits);
}

}  // namespace damier
