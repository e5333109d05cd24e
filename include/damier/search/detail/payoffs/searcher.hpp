// What one thread needs to search a game with chance or seats.
#pragma once

#include <damier/core/detail/payoff_guess.hpp>
#include <damier/search/detail/budget.hpp>
#include <damier/search/detail/payoffs/value_cache.hpp>
#include <damier/search/detail/whole/probe.hpp>

namespace damier::detail {

template <class G, class E>
struct alignas(128) PayoffSearcher {
  using Cache = ValueCache<SeatValues<G>>;

  const G& game;
  const PayoffGuess<G, E>& guess;
  Cache* cache;  // Null for a search without a table.
  NodeCounter counter;
  Probe probe{};
  // Counts the guesses that values rest on. If a search leaves it as it was, its value is proved.
  std::uint64_t guesses = 0;

  // Nearer the horizon, a search is quicker than a fetch from memory.
  bool uses_cache(int depth) const { return cache != nullptr && depth >= 2; }

  Key128 key_of(const PositionOf<G>& position, int depth) const {
    return uses_cache(depth) ? seated_key(game, position) : Key128{};
  }

  const typename Cache::Entry* find(const Key128& key, int depth) const {
    return uses_cache(depth) ? cache->find(key) : nullptr;
  }

  void store(const Key128& key, int depth, const SeatValues<G>& values, std::size_t best,
             std::uint64_t guesses_before) {
    if (uses_cache(depth) && !counter.stopped())
      cache->store(key, depth, values, best, guesses == guesses_before);
  }
};

}  // namespace damier::detail
