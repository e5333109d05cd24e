// A game with dice or seats under the quick build's searches, which are compiled only once.
#pragma once

#include <damier/search/with_searches.hpp>

inline damier::AnyGame quickly(const damier::AnyGame& game) {
  using Searches = damier::detail::SearchesOf<damier::AnyGame, damier::DefaultEvaluator, true>;
  return {game.rules(), std::make_shared<Searches>()};
}
