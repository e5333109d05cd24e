// The trainer, and the fitter of the network that nearly every game has. They know no game, and are
// hotter than the commands.
#pragma once

#include <damier/cli/detail/linkage.hpp>
#include <damier/learn/detail/fitter.hpp>
#include <damier/learn/detail/trainer.hpp>

#ifdef DAMIER_CLI_COMPILED
namespace damier::detail::learn {
template std::unique_ptr<AnyFitter> make_fitter<UsualNetwork>(const Shape&, const FeatureParts&,
                                                              Link, Random);
}  // namespace damier::detail::learn
#endif

namespace damier::detail::app {

// NOLINTNEXTLINE(misc-definitions-in-headers): one unit includes it, or else it is inline.
DAMIER_DETAIL_CLI_LINKAGE Training run_training(const AnyGame& game, const TrainOptions& options,
                                                learn::FitterMaker make_fitter) {
  return learn::train_any(game, options, make_fitter);
}

}  // namespace damier::detail::app
