// What a program compiles for its own game: every hot loop, or in the quick build none.
#pragma once

#include <damier/app/any_program.hpp>
#include <damier/learn/detail/fitter.hpp>
#include <damier/learn/evaluator.hpp>
#include <damier/search/with_searches.hpp>

#if defined(DAMIER_QUICK) && !defined(DAMIER_CLI_COMPILED)
#include <damier/cli/detail/quick.hpp>
#endif

namespace damier::detail {  // NOLINT(modernize-concat-nested-namespaces): only without the #ifdef.

#ifdef DAMIER_CLI_COMPILED
extern template std::unique_ptr<learn::AnyFitter> learn::make_fitter<learn::UsualNetwork>(
    const Shape&, const FeatureParts&, Link, Random);
namespace app {
std::shared_ptr<Searches> quick_searches(bool with_network);
std::shared_ptr<Searches> quick_payoff_searches(bool with_network);
}  // namespace app
#endif

namespace app {

#ifdef DAMIER_QUICK
inline constexpr bool is_quick_build = true;
#else
inline constexpr bool is_quick_build = false;
#endif

// With `AddsNetwork`, the quick build gives a plain game what `Trainable` would.
template <class G, bool AddsNetwork = false>
GameCode code_for() {
  GameCode code{.check_experts = expert_check_of<G>(),
                .make_positions = positions_maker<G>(),
                .hooks = list_hooks<Untrained<G>>(),
                .has_seats = HasSeats<G>};
#ifdef DAMIER_QUICK
  code.searches = with_any_table<G>(HasPayoffs<G> ? quick_payoff_searches(AddsNetwork)
                                                  : quick_searches(AddsNetwork));
#else
  code.searches = searches_for<G>();
#endif
  if constexpr (learn::Learnable<G> && (HasWithWeights<G> || AddsNetwork))
    code.make_fitter = learn::make_fitter<learn::NetworkOf<G>>;
  return code;
}

}  // namespace app
}  // namespace damier::detail
