// What is known of each position that a solve has met, by its key.
#pragma once

#include <damier/core/detail/seats.hpp>
#include <damier/search/detail/table/table.hpp>
#include <memory>
#include <vector>

namespace damier::detail {

// Positions are numbered from 0, as they come. They lie in blocks, so that growing copies nothing.
class PositionStore {
 public:
  static constexpr std::uint32_t none = UINT32_MAX;

  enum class State : std::uint8_t { unseen, open, solved, unsettled };

  struct Record {
    Key128 key;
    // Once solved: the fewest plies in which best play can end the game. While open: its place in
    // the order of the walk.
    std::uint32_t steps;
    State state;
  };

  // Each position has `width` values.
  explicit PositionStore(std::size_t width) : width_(width) {}
  // A copy's blocks would have no room to spare, and would move as they grew.
  PositionStore(PositionStore&&) = default;
  PositionStore& operator=(PositionStore&&) = default;
  ~PositionStore() = default;

  std::size_t width() const { return width_; }
  std::size_t size() const { return size_; }
  // With three slots of the index, which is the mean.
  std::size_t bytes_each() const {
    return sizeof(Record) + width_ * sizeof(double) + 3 * sizeof(std::uint32_t);
  }

  Record& record(std::uint32_t number) { return records_[number / block][number % block]; }
  const Record& record(std::uint32_t number) const {
    return records_[number / block][number % block];
  }
  double* values(std::uint32_t number) { return &values_[number / block][number % block * width_]; }
  const double* values(std::uint32_t number) const {
    return &values_[number / block][number % block * width_];
  }

  std::uint32_t find(const Key128& key) const { return slots_[slot_of(key)]; }

  std::uint32_t find_or_add(const Key128& key) {
    if (2 * size_ >= slots_.size()) grow_index();
    std::uint32_t& number = slots_[slot_of(key)];
    if (number == none) number = add(key);
    return number;
  }

  // Without an entry in the index.
  std::uint32_t add(const Key128& key = {}) {
    if (size_ % block == 0) {
      records_.emplace_back().reserve(block);
      values_.emplace_back().reserve(block * width_);
    }
    records_.back().push_back({key, 0, State::unseen});
    values_.back().resize(values_.back().size() + width_);
    return static_cast<std::uint32_t>(size_++);
  }

 private:
  static constexpr std::size_t block = 1 << 14;

  std::size_t first_slot(const Key128& key) const {
    return static_cast<std::size_t>(signature_of(key)[0]) & (slots_.size() - 1);
  }

  // Linear probing: the key's slot, or the empty one that it would take.
  std::size_t slot_of(const Key128& key) const {
    for (std::size_t slot = first_slot(key);; slot = (slot + 1) & (slots_.size() - 1)) {
      if (slots_[slot] == none || same_key(record(slots_[slot]).key, key)) return slot;
    }
  }

  void grow_index() {
    const std::size_t slots = 2 * slots_.size();
    slots_ = std::vector<std::uint32_t>();  // The old index goes before the new one comes.
    slots_.assign(slots, none);
    for (std::uint32_t number = 0; number < size_; ++number) {
      if (number + 16 < size_) prefetch(&slots_[first_slot(record(number + 16).key)]);
      std::size_t slot = first_slot(record(number).key);
      while (slots_[slot & (slots - 1)] != none) ++slot;
      slots_[slot & (slots - 1)] = number;
    }
  }

  std::size_t width_;
  std::size_t size_ = 0;
  std::vector<std::vector<Record>> records_;
  std::vector<std::vector<double>> values_;
  std::vector<std::uint32_t> slots_ = std::vector<std::uint32_t>(1024, none);
};

}  // namespace damier::detail
