// ABDADA: how the solver's threads divide a tree. All walk the same tree; each marks the move that
// it is searching, and the others leave that move for last. What one finishes, the rest find in the
// table.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <damier/core/detail/compiler.hpp>

namespace damier::detail {

// Marks are advice: a lost or mistaken one costs time, never a value.
class InProgressMarks {
 public:
  bool is_marked(std::uint64_t hash) { return slot(hash).load(std::memory_order_relaxed) == hash; }
  void mark(std::uint64_t hash) { slot(hash).store(hash, std::memory_order_relaxed); }
  void unmark(std::uint64_t hash) { slot(hash).store(0, std::memory_order_relaxed); }

 private:
  std::atomic<std::uint64_t>& slot(std::uint64_t hash) { return slots_[hash % slots_.size()]; }

  std::array<std::atomic<std::uint64_t>, 1024> slots_{};
};

}  // namespace damier::detail
