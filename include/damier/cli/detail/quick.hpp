// The searches and the network of the quick build, compiled once over `AnyGame`.
#pragma once

#include <damier/cli/detail/linkage.hpp>
#include <damier/nnue/model.hpp>
#include <damier/search/with_searches.hpp>

namespace damier::detail::app {

// It gives the values of `LearnedEvaluator`, but sums each position afresh, and orders no moves.
inline AnyGame add_network(const AnyGame& game, std::string_view weights) {
  const auto model = std::make_shared<const learn::Model<AnyGame, learn::UsualNetwork>>(
      game, learn::WeightFile(weights));
  if (!model->has_network()) return game;
  return game.with_evaluation(
      [model](const AnyPosition& position) { return model->score(position); }, weights,
      [model](const AnyPosition& position) { return model->payoffs(position); });
}

// NOLINTNEXTLINE(misc-definitions-in-headers): one unit includes it, or else it is inline.
DAMIER_DETAIL_CLI_LINKAGE std::shared_ptr<Searches> quick_searches(bool with_network) {
  const auto searches = std::make_shared<SearchesOf<AnyGame>>();
  if (with_network) searches->add_network = add_network;
  return searches;
}

// NOLINTNEXTLINE(misc-definitions-in-headers)
DAMIER_DETAIL_CLI_LINKAGE std::shared_ptr<Searches> quick_payoff_searches(bool with_network) {
  const auto searches = std::make_shared<SearchesOf<AnyGame, DefaultEvaluator, true>>();
  if (with_network) searches->add_network = add_network;
  return searches;
}

}  // namespace damier::detail::app
