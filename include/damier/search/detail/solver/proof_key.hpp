// How the solver knows a position in the transposition table.
#pragma once

#include <damier/search/detail/context.hpp>

namespace damier::detail {

template <class G>
DAMIER_DETAIL_INLINE auto proof_signature(const G& game, const PositionOf<G>& position) {
  if constexpr (HasCanonicalKey<G>) {
    return signature_of(game.canonical_key(position));
  } else if constexpr (HasKey<G>) {
    return signature_of(game.key(position));
  } else {
    return Signature<1>{};
  }
}

// Positions that differ only in what is banked share an entry, which holds what is still to come.
template <class G>
struct ProofKey {
  decltype(proof_signature(std::declval<const G&>(),
                           std::declval<const PositionOf<G>&>())) signature;
  [[no_unique_address]] std::conditional_t<HasBank<G>, Score, std::integral_constant<Score, 0>>
      banked;

  DAMIER_DETAIL_INLINE static ProofKey of(const G& game, const PositionOf<G>& position) {
    if constexpr (HasBank<G>) {
      if (hooks_of(game).take_banked) {
        PositionOf<G> rest = position;
        const Score banked = game.take_banked(rest);
        return {proof_signature(game, rest), banked};
      }
    }
    return {proof_signature(game, position), {}};
  }

  DAMIER_DETAIL_INLINE std::optional<Entry> find_in(Table& table, Table::Zone zone = {}) const {
    std::optional<Entry> entry = table.probe(signature, zone);
    if (HasBank<G> && entry) entry->bounds = moved(entry->bounds, banked);
    return entry;
  }

  DAMIER_DETAIL_INLINE void store_in(Table& table, Entry entry, Table::Zone zone) const {
    if (HasBank<G>) entry.bounds = moved(entry.bounds, -banked);
    table.store(signature, entry, zone);
  }

 private:
  static Bounds moved(Bounds bounds, Score by) {
    const auto move = [by](Score edge) {
      return std::abs(edge) == infinite_score
                 ? edge
                 : std::clamp(edge + by, -infinite_score, infinite_score);
    };
    return {move(bounds.lower), move(bounds.upper)};
  }
};

}  // namespace damier::detail
