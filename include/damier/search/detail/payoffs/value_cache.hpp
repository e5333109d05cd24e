// The transposition table of the searches with chance or seats. Each thread has its own.
#pragma once

#include <damier/core/detail/seats.hpp>
#include <damier/search/detail/table/memory.hpp>
#include <damier/search/detail/table/table.hpp>
#include <span>

namespace damier::detail {

template <class Values>
class ValueCache {
 public:
  struct Entry {
    Key128 key;
    Values values;
    std::uint32_t best;  // The place of the best move among the legal ones.
    std::uint16_t era;   // An entry of an earlier one is empty.
    std::uint8_t depth;
    bool proved;  // No guess went into it, so a deeper search would find the same.
  };

  explicit ValueCache(const Options& options)
      : memory_(options),
        entries_(reinterpret_cast<Entry*>(memory_.words()),
                 std::min<std::size_t>(memory_.bytes() / sizeof(Entry), UINT32_MAX)),
        takes_deeper_(options.pruning != Pruning::minimax) {}

  void clear() {
    if (++era_ != 0) return;
    memory_.zero(memory_.bytes());
    era_ = 1;
  }

  // Null, if the position is not there. The entry lasts until the next `store`.
  const Entry* find(const Key128& key) const {
    const Entry& entry = slot(key);
    return entry.era == era_ && same_key(entry.key, key) ? &entry : nullptr;
  }

  // Whether its values can stand for a search to this depth. An evaluation before a roll and one
  // after it may differ in kind, so a deeper entry must end on the same kind of ply.
  bool serves(const Entry& entry, int depth) const {
    if (entry.depth <= depth) return entry.proved || entry.depth == depth;
    return takes_deeper_ && (entry.proved || (entry.depth - depth) % 2 == 0);
  }

  void store(const Key128& key, int depth, const Values& values, std::size_t best, bool proved) {
    slot(key) = {
        key,   values, static_cast<std::uint32_t>(best), era_, static_cast<std::uint8_t>(depth),
        proved};
  }

 private:
  Entry& slot(const Key128& key) const {
    return entries_[static_cast<std::size_t>((signature_of(key)[0] >> 32) * entries_.size() >> 32)];
  }

  ZeroedMemory memory_;
  std::span<Entry> entries_;
  bool takes_deeper_;
  std::uint16_t era_ = 1;
};

}  // namespace damier::detail
