// Where a table keeps a position. Stored files depend on it, so a change needs a new version.
#pragma once

#include <climits>
#include <damier/core/detail/seats.hpp>

namespace damier::detail {

// A tier and one of its parts. A move leads to the same place, or to one of a lower tier.
using Place = std::uint32_t;

constexpr Place place_at(int tier, int part) {
  return static_cast<Place>(tier) << 16 | static_cast<Place>(part);
}
constexpr int tier_in(Place place) { return static_cast<int>(place >> 16); }
constexpr int part_in(Place place) { return static_cast<int>(place & 0xffff); }

// How one table finds its positions.
struct Addressing {
  int top_tier = max_tier;
  bool folds = false;  // Its keys are those of `canonical_key`.
};

struct Address {
  Key128 key{};  // Or the index, in its first word.
  Place place = 0;
  Score banked = 0;     // The stored value leaves it out,
  int clock = INT_MAX;  // and knows nothing of this.
};

template <class G>
DAMIER_DETAIL_INLINE Place place_of([[maybe_unused]] const G& game,
                                    [[maybe_unused]] const PositionOf<G>& position) {
  int tier = 0;
  int part = 0;
  if constexpr (HasTier<G>) require_range("a tier", tier = game.tier(position), 0, max_tier);
  if constexpr (HasPart<G>) require_range("a part", part = game.part(position), 0, max_tier);
  return place_at(tier, part);
}

template <class G>
DAMIER_DETAIL_INLINE Score take_banked([[maybe_unused]] const G& game,
                                       [[maybe_unused]] PositionOf<G>& position) {
  if constexpr (HasBank<G>) {
    if (hooks_of(game).take_banked) return game.take_banked(position);
  }
  return 0;
}

// Loses nothing, and makes the first word as good as random. A second word of 0 stays 0.
constexpr Key128 spread(const Key128& key) {
  const std::uint64_t mixed = key[1] * 0x9e3779b97f4a7c15;
  return {scramble(key[0] ^ mixed ^ (mixed >> 32)), key[1]};
}

// Between two players a value is the mover's, so the key need not tell whose move it is.
template <class G>
DAMIER_DETAIL_INLINE Key128 table_key(const G& game, const PositionOf<G>& position,
                                      [[maybe_unused]] bool folds) {
  if constexpr (HasSeats<G> || !HasKey<G>) {
    return spread(seated_key(game, position, folds));
  } else if constexpr (HasCanonicalKey<G>) {
    return spread(Key128{folds ? game.canonical_key(position) : game.key(position)});
  } else {
    return spread(Key128{game.key(position)});
  }
}

// Whether the second word of a `table_key` is in use.
template <class G>
inline constexpr bool has_wide_key =
    HasSeats<G> || !requires(const G game, const PositionOf<G> position) {
      { game.key(position) } -> std::same_as<std::uint64_t>;
    };

// Nothing above the top tier, where the index hooks may not reach.
template <class G>
DAMIER_DETAIL_INLINE std::optional<Address> address_of(const G& game, const PositionOf<G>& given,
                                                       Addressing addressing) {
  if constexpr (std::same_as<G, AnyGame>) {
    return game.rules()->address(given, addressing);
  } else {
    Address address{.place = place_of(game, given)};
    if (tier_in(address.place) > addressing.top_tier) return std::nullopt;
    PositionOf<G> position = given;
    address.banked = take_banked(game, position);
    if constexpr (HasIndex<G>) {
      address.key[0] = game.index_of(position);
      if constexpr (HasClock<G>) address.clock = game.clock(position);
    } else {
      address.key = table_key(game, position, addressing.folds);
    }
    return address;
  }
}

}  // namespace damier::detail
