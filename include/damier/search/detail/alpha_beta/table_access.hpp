// Table probe and store for a depth-limited search. Without `key`, every probe misses.
#pragma once

#include <damier/core/detail/defaults.hpp>
#include <damier/search/detail/table/table.hpp>
#include <optional>

namespace damier::detail {

template <class G>
class TableAccess {
 public:
  using Position = PositionOf<G>;

  TableAccess(const G& game, Table& table) : game_(game), table_(table) {}

  DAMIER_DETAIL_INLINE void prefetch(const Position& position, int depth) const {
    if constexpr (HasKey<G>) {
      if (is_stored(depth)) table_.prefetch(signature_of(game_.key(position)));
    }
  }

  DAMIER_DETAIL_INLINE std::optional<Entry> probe(const Position& position, int depth) const {
    if constexpr (HasKey<G>) {
      if (is_stored(depth)) return table_.probe(signature_of(game_.key(position)));
    }
    return std::nullopt;
  }

  void store(const Position& position, const Entry& entry) {
    if constexpr (HasKey<G>) {
      if (is_stored(entry.depth)) table_.store(signature_of(game_.key(position)), entry);
    }
  }

 private:
  bool is_stored(int depth) const {
    return hooks_of(game_).key && depth >= tuning_of<G>.table_from_depth;
  }

  const G& game_;
  Table& table_;
};

}  // namespace damier::detail
