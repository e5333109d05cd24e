// All that a table compiles for its own game.
#pragma once

#include <damier/core/detail/convert.hpp>
#include <damier/search/detail/whole/positions_of.hpp>

namespace damier::detail {

// Gives a list of the root alone, or the run of all numbered positions. The game must outlive it.
using PositionsMaker = std::unique_ptr<AnyPositions> (*)(const AnyGame&, Layout,
                                                         const AnyPosition& root);

template <class Held>
std::unique_ptr<AnyPositions> make_positions(const AnyGame& game, Layout layout,
                                             [[maybe_unused]] const AnyPosition& root) {
  using G = Untrained<Held>;
  auto positions =
      std::make_unique<PositionsOf<G, HasIndex<G>>>(untrained(game.as<Held>()), layout);
  if constexpr (!HasIndex<G>) positions->add(root.as<PositionOf<G>>());
  return positions;
}

// Null for a game that can have no table.
template <class Held>
constexpr PositionsMaker positions_maker() {
  if constexpr (HasKey<Held> || HasIndex<Untrained<Held>>) return make_positions<Held>;
  return nullptr;
}

}  // namespace damier::detail
