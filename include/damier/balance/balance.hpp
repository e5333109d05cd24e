// What a designer asks of a game's rules.
#pragma once

#include <damier/balance/any_balance.hpp>
#include <damier/balance/measures.hpp>
#include <damier/balance/verdict.hpp>
#include <damier/search/with_searches.hpp>

namespace damier {

/// The same as for an `AnyGame`. The moves of its games give the game's own by `as<Move>()`.
template <CheckedGame G>
Balance balance(const G& game, const BalanceOptions& options = {}) {
  return balance(with_searches(game), options);
}

}  // namespace damier
