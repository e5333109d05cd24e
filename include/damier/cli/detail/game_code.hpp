// What a program compiles for its own game: in the quick build next to nothing, and else every hot
// loop.
#pragma once

#include <damier/app/any_program.hpp>
#include <damier/learn/evaluator.hpp>
#include <damier/search/with_searches.hpp>

#ifndef DAMIER_QUICK
#include <damier/learn/detail/fitter.hpp>
#elif !defined(DAMIER_CLI_COMPILED)
#include <damier/cli/detail/quick.hpp>
#endif

namespace damier::detail::app {

#if defined(DAMIER_QUICK) && defined(DAMIER_CLI_COMPILED)
std::shared_ptr<Searches> quick_searches(bool with_network);
std::unique_ptr<learn::AnyFitter> quick_fitter(const Learning&, const learn::Shape&,
                                               const learn::FeatureParts&, bool bounded, Random);
#endif

template <class G>
concept CanBeMadeTrainable = learn::Learnable<G> && !HasWithWeights<G> && !std::is_final_v<G>;

// With `AddsNetwork`, the quick build gives a plain game what `Trainable` would.
template <class G, bool AddsNetwork = false>
GameCode code_for() {
  GameCode code{.check_experts = check_experts<G>, .hooks = list_hooks<Untrained<G>>()};
  constexpr bool learns = learn::Learnable<G> && (HasWithWeights<G> || AddsNetwork);
#ifdef DAMIER_QUICK
  code.searches = with_any_table<G>(quick_searches(AddsNetwork));
  if constexpr (learns) code.make_fitter = quick_fitter;
#else
  code.searches = searches_for<G>();
  if constexpr (learns) code.make_fitter = learn::make_fitter<learn::NetworkOf<G>>;
#endif
  return code;
}

}  // namespace damier::detail::app
