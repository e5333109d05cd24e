// Keeps the threads of one search within its limits.
#pragma once

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstdint>
#include <damier/core/detail/compiler.hpp>
#include <damier/core/errors.hpp>
#include <damier/search/limits.hpp>
#include <utility>

namespace damier::detail {

inline Options validated(const Options& options) {
  require_range("the number of threads", options.threads, 1, max_threads);
  require_range("the table's size in MB", static_cast<long long>(options.table_megabytes), 0,
                static_cast<long long>(max_table_megabytes));
  return options;
}

class Stopwatch {
 public:
  Seconds elapsed() const { return std::chrono::steady_clock::now() - start_; }

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

// What all threads may spend together.
class Budget {
 public:
  explicit Budget(Limits limits) : limits_(std::move(limits)) {
    require_range("the depth", depth(), 0, max_depth);
  }

  const Limits& limits() const { return limits_; }
  int depth() const { return limits_.depth.value_or(max_depth); }
  Seconds elapsed() const { return stopwatch_.elapsed(); }
  std::uint64_t nodes() const { return nodes_.load(std::memory_order_relaxed); }
  bool soft_time_passed() const {
    return limits_.soft_time && elapsed() >= patience_ * *limits_.soft_time;
  }
  // Only the leading thread may ask about the soft time, or change it.
  void set_patience(double factor) { patience_ = limits_.flexible ? factor : 1; }

  // The limits for a search that is part of this one.
  Limits remainder() const {
    Limits left{.stop = limits_.stop};
    if (most_nodes() < UINT64_MAX) left.nodes = most_nodes() - std::min(nodes(), most_nodes());
    if (limits_.time) left.time = *limits_.time - elapsed();
    return left;
  }

  // Books the nodes, and returns how many more may be visited: none, once any limit is reached.
  std::uint64_t spend(std::uint64_t nodes) {
    const std::uint64_t total = nodes_.fetch_add(nodes, std::memory_order_relaxed) + nodes;
    if (limits_.stop.stop_requested() || (limits_.time && elapsed() >= *limits_.time)) return 0;
    return total < most_nodes() ? most_nodes() - total : 0;
  }

  // A lower limit on the nodes, for one part of the search. It is set while no thread runs.
  void set_ceiling(std::uint64_t nodes = UINT64_MAX) { ceiling_ = nodes; }

  // Tells the threads that the task in hand is done, or that the next one begins.
  void dismiss(bool dismissed) { dismissed_.store(dismissed, std::memory_order_relaxed); }
  bool dismissed() const { return dismissed_.load(std::memory_order_relaxed); }

 private:
  std::uint64_t most_nodes() const { return std::min(limits_.nodes.value_or(ceiling_), ceiling_); }

  Limits limits_;
  double patience_ = 1;
  std::uint64_t ceiling_ = UINT64_MAX;
  Stopwatch stopwatch_;
  std::atomic<std::uint64_t> nodes_{0};
  std::atomic<bool> dismissed_{false};
};

// One thread's node count. It consults the shared budget only now and then.
class NodeCounter {
 public:
  explicit NodeCounter(Budget& budget) : budget_(&budget) {}

  // Starts a task, which may also be given a node limit of its own.
  void begin(std::uint64_t allowance = UINT64_MAX) {
    last_node_ = allowance > UINT64_MAX - nodes_ ? UINT64_MAX : nodes_ + allowance;
    next_check_ = nodes_;
    stride_ = 1;  // The new task's nodes may be far slower than the last one's.
    stopped_ = false;
  }

  // Counts a node. Returns false, and counts nothing, if the search must stop.
  DAMIER_DETAIL_INLINE bool tick() {
    if (nodes_ >= next_check_ && !check()) [[unlikely]]
      return false;
    ++nodes_;
    return true;
  }

  void add(std::uint64_t nodes) { nodes_ += nodes; }
  bool stopped() const { return stopped_; }
  std::uint64_t nodes() const { return nodes_; }

  // Books the nodes counted so far, and returns what the budget has left.
  std::uint64_t flush() { return budget_->spend(nodes_ - std::exchange(booked_, nodes_)); }

 private:
  static constexpr std::uint64_t longest_stride = 1024;
  static constexpr Seconds longest_silence{0.0002};

  bool check() {
    const std::uint64_t left = flush();
    stopped_ = stopped_ || left == 0 || nodes_ >= last_node_ || budget_->dismissed();
    if (stopped_) return false;
    // A node may take nanoseconds or a millisecond, so the stride follows the clock.
    const Seconds now = budget_->elapsed();
    if (now - std::exchange(last_check_, now) > longest_silence) {
      stride_ = stride_ / 4 + 1;
    } else if (stride_ < longest_stride) {
      stride_ *= 2;
    }
    const std::uint64_t allowed = left < last_node_ - nodes_ ? left : last_node_ - nodes_;
    DAMIER_DETAIL_ASSERT(allowed > 0 && stride_ > 0);
    next_check_ = nodes_ + (allowed < stride_ ? allowed : stride_);
    return true;
  }

  Budget* budget_;
  std::uint64_t nodes_ = 0;
  std::uint64_t next_check_ = 0;
  bool stopped_ = false;
  std::uint64_t booked_ = 0;
  std::uint64_t last_node_ = UINT64_MAX;
  std::uint64_t stride_ = 1;
  Seconds last_check_{};
};

}  // namespace damier::detail
