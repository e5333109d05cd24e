// The searches and the network of the quick build, compiled once over `AnyGame`.
#pragma once

#include <damier/app/any_program.hpp>
#include <damier/cli/detail/linkage.hpp>
#include <damier/learn/detail/fitter.hpp>
#include <damier/nnue/features.hpp>
#include <damier/search/with_searches.hpp>

namespace damier::detail::app {

// Calls `task.operator()<Network>()` with the network of a size that is only known at run time.
template <class Task>
auto with_network_of(const Learning& learning, Task task) {
  const auto by_width = [&]<bool Bytes>() {
    if (learning.width == 16) return task.template operator()<learn::Network<16, Bytes>>();
    if (learning.width == 32) return task.template operator()<learn::Network<32, Bytes>>();
    if (learning.width != 64) throw std::invalid_argument("a network's width must be 16, 32 or 64");
    return task.template operator()<learn::Network<64, Bytes>>();
  };
  return learning.byte_rows ? by_width.template operator()<true>()
                            : by_width.template operator()<false>();
}

// It gives the values of `LearnedEvaluator`, but sums each position afresh, and orders no moves.
inline AnyGame add_network(const AnyGame& game, std::string_view weights) {
  const learn::WeightFile file(weights);
  const learn::Features features(game, file);
  file.require_game(features.shape());
  if (!file.has_network()) return game;
  const auto evaluation =
      with_network_of(game.hooks().learning, [&]<class Net>() -> AnyGame::Evaluation {
        return [features, network = file.read<Net>(features.shape())](const AnyPosition& position) {
          return learn::score_afresh(features, network, position);
        };
      });
  return game.with_evaluation(evaluation, weights);
}

// NOLINTNEXTLINE(misc-definitions-in-headers): one unit includes it, or else it is inline.
DAMIER_DETAIL_CLI_LINKAGE std::shared_ptr<Searches> quick_searches(bool with_network) {
  const auto searches = std::make_shared<SearchesOf<AnyGame>>();
  if (with_network) searches->add_network = add_network;
  return searches;
}

// NOLINTNEXTLINE(misc-definitions-in-headers)
DAMIER_DETAIL_CLI_LINKAGE std::unique_ptr<learn::AnyFitter> quick_fitter(
    const Learning& learning, const learn::Shape& shape, const learn::FeatureParts& parts,
    bool bounded, Random random) {
  return with_network_of(learning, [&]<class Net>() {
    return learn::make_fitter<Net>(learning, shape, parts, bounded, random);
  });
}

}  // namespace damier::detail::app
