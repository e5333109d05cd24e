// The searches and the network of the quick build, compiled once over `AnyGame`.
#pragma once

#include <damier/cli/detail/linkage.hpp>
#include <damier/nnue/features.hpp>
#include <damier/search/with_searches.hpp>

namespace damier::detail::app {

// It gives the values of `LearnedEvaluator`, but sums each position afresh, and orders no moves.
inline AnyGame add_network(const AnyGame& game, std::string_view weights) {
  const learn::WeightFile file(weights);
  const learn::Features features(game, file);
  file.require_game(features.shape());
  if (!file.has_network()) return game;
  const auto evaluation = [features, network = file.read<learn::UsualNetwork>(features.shape())](
                              const AnyPosition& position) {
    return learn::score_afresh(features, network, position);
  };
  return game.with_evaluation(evaluation, weights);
}

// NOLINTNEXTLINE(misc-definitions-in-headers): one unit includes it, or else it is inline.
DAMIER_DETAIL_CLI_LINKAGE std::shared_ptr<Searches> quick_searches(bool with_network) {
  const auto searches = std::make_shared<SearchesOf<AnyGame>>();
  if (with_network) searches->add_network = add_network;
  return searches;
}

// NOLINTNEXTLINE(misc-definitions-in-headers)
DAMIER_DETAIL_CLI_LINKAGE std::shared_ptr<Searches> quick_payoff_searches() {
  return std::make_shared<SearchesOf<AnyGame, DefaultEvaluator, true>>();
}

}  // namespace damier::detail::app
