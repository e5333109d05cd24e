// Numbers keys from 0, as they come.
#pragma once

#include <damier/core/detail/seats.hpp>
#include <damier/search/detail/whole/workshop.hpp>

namespace damier::detail {

// The keys must be `spread`. Several threads may search it while none adds.
class KeyIndex {
 public:
  static constexpr std::uint32_t none = UINT32_MAX;

  // Unless they are `wide`, the keys' second word is 0, and is not kept.
  KeyIndex(bool wide, PrepareMemory prepare) : wide_(wide), prepare_(prepare) {}

  std::size_t size() const { return size_; }
  std::uint64_t bytes() const {
    return std::uint64_t{8} * words_.size() + std::uint64_t{4} * slots_.size();
  }

  Key128 key(std::size_t number) const {
    return wide_ ? Key128{words_[2 * number], words_[2 * number + 1]} : Key128{words_[number], 0};
  }

  std::uint32_t find(const Key128& key) const { return number_in(slots_[slot_of(key)]); }

  // The only number that the key can have, if it is there at all. It seldom needs the keys.
  std::uint32_t find_listed(const Key128& key) const {
    const std::size_t slot = next_alike(key, first_slot(key));
    const bool is_alone = slots_[slot] == none || slots_[next_alike(key, slot + 1)] == none;
    return is_alone ? number_in(slots_[slot]) : find(key);
  }

  // Returns whether it is new.
  bool add(const Key128& key) {
    if (2 * size_ + 2 > slots_.size()) reserve(size_ + 1);
    std::uint32_t& slot = slots_[slot_of(key)];
    if (slot != none) return false;
    slot = tag_of(key) | static_cast<std::uint32_t>(size_++);
    words_.push_back(key[0]);
    if (wide_) words_.push_back(key[1]);
    return true;
  }

  // A search takes two trips to memory. Many searches are quicker if each trip is begun early.
  void prefetch_slot(const Key128& key) const { prefetch(&slots_[first_slot(key)]); }
  void prefetch_key(const Key128& key) const {
    const std::size_t number = number_in(slots_[next_alike(key, first_slot(key))]);
    prefetch(words_.data() + (number == none ? 0 : number << (wide_ ? 1 : 0)));
  }

  void reserve(std::size_t count) {
    const std::size_t slots = std::bit_ceil(2 * count);
    if (slots <= slots_.size()) return;
    keep_only_keys();  // The old slots go before the new ones come.
    if (words_.capacity() < (wide_ ? slots : slots / 2))
      reserve_prepared(words_, wide_ ? slots : slots / 2, prepare_);
    reserve_prepared(slots_, slots, prepare_);
    slots_.resize(slots, none);
    mask_ = static_cast<std::uint32_t>(slots - 1);
    for (std::size_t number = 0; number < size_; ++number) {
      if (number + 16 < size_) prefetch_slot(key(number + 16));
      std::size_t slot = first_slot(key(number));
      while (slots_[slot] != none) slot = (slot + 1) & mask_;
      slots_[slot] = tag_of(key(number)) | static_cast<std::uint32_t>(number);
    }
  }

  // Frees memory. It cannot be searched again until `reserve`.
  void keep_only_keys() { slots_ = std::vector<std::uint32_t>(); }

 private:
  // A slot has a number, and in the bits that this leaves, some of its key.
  std::uint32_t tag_of(const Key128& key) const {
    return static_cast<std::uint32_t>(key[0] >> 32) & ~mask_;
  }
  std::uint32_t number_in(std::uint32_t slot) const { return slot == none ? none : slot & mask_; }
  std::size_t first_slot(const Key128& key) const {
    return static_cast<std::size_t>(key[0] & mask_);
  }

  // Linear probing: the next slot with the key's tag, or else an empty one.
  std::size_t next_alike(const Key128& key, std::size_t slot) const {
    for (slot &= mask_; slots_[slot] != none && (slots_[slot] & ~mask_) != tag_of(key);)
      slot = (slot + 1) & mask_;
    return slot;
  }

  // The key's slot, or the empty one that it would take.
  std::size_t slot_of(const Key128& wanted) const {
    std::size_t slot = next_alike(wanted, first_slot(wanted));
    while (slots_[slot] != none && !same_key(key(slots_[slot] & mask_), wanted))
      slot = next_alike(wanted, slot + 1);
    return slot;
  }

  bool wide_;
  PrepareMemory prepare_;
  std::size_t size_ = 0;
  std::vector<std::uint64_t> words_;
  std::vector<std::uint32_t> slots_ = std::vector<std::uint32_t>(64, none);
  std::uint32_t mask_ = 63;
};

}  // namespace damier::detail
