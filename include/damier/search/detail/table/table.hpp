// The transposition table, shared by all threads. It compares whole keys, so it never confuses
// two positions whose keys differ.
#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <damier/core/detail/compiler.hpp>
#include <damier/core/key.hpp>
#include <damier/search/detail/table/entry.hpp>
#include <damier/search/detail/table/memory.hpp>
#include <optional>
#include <utility>

namespace damier::detail {

// A key, mixed without loss so that its first word can choose a bucket.
template <std::size_t Words>
using Signature = std::array<std::uint64_t, Words>;

constexpr Signature<1> signature_of(std::uint64_t key) { return {scramble(key)}; }
constexpr Signature<2> signature_of(const Key128& key) {
  const std::uint64_t spread = key[1] * 0x9e3779b97f4a7c15;
  return {scramble(key[0] ^ spread ^ (spread >> 32)), key[1]};
}

// A bucket is one cache line of slots. A slot is a word of packed entry, then the signature.
// A writer swaps `locked` into the first word; a reader checks that word before and after.
class Table {
 public:
  explicit Table(const Options& options)
      : memory_(options),
        buckets_(memory_.bytes() / ZeroedMemory::cache_line),
        shared_(options.threads > 1) {}

  // A range of buckets. Without any, it stands for the whole table.
  struct Zone {
    std::uint64_t first;
    std::uint64_t buckets;
  };

  // A zone that is small enough to stay in one thread's cache. A trip to memory costs more than a
  // small subtree does, and an entry for one is seldom of use for long.
  Zone private_zone(std::uint64_t thread) const {
    const std::uint64_t size =
        std::min<std::uint64_t>(buckets_, (512 << 10) / ZeroedMemory::cache_line);
    return {thread % (buckets_ / size) * size, size};
  }

  // Forgets everything. Entries of another epoch count as empty, so this seldom touches memory.
  void clear() {
    age_ = 0;
    if (++epoch_ <= epoch_field.mask()) return;
    // A long file of small problems never leaves the first thread's zone.
    memory_.zero(static_cast<std::size_t>(std::exchange(spread_, false) ? buckets_
                                                                        : private_zone(0).buckets) *
                 ZeroedMemory::cache_line);
    epoch_ = 1;
  }

  // Entries from earlier searches stay valid, but are the first to be replaced.
  void begin_search() { age_ = (age_ + 1) & age_field.mask(); }

  template <std::size_t Words>
  DAMIER_DETAIL_INLINE void prefetch(const Signature<Words>& signature, Zone zone = {}) const {
    detail::prefetch(bucket(signature[0], zone));
  }

  template <std::size_t Words>
  DAMIER_DETAIL_INLINE std::optional<Entry> probe(const Signature<Words>& signature,
                                                  Zone zone = {}) const {
    std::uint64_t* slot = bucket(signature[0], zone);
    for (std::size_t left = slots<Words>; left > 0; --left, slot += Words + 1) {
      const std::uint64_t packed = load(slot[0]);
      if (holds(slot, signature) && is_live(packed) && load(slot[0]) == packed) {
        return unpack(packed);
      }
    }
    return std::nullopt;
  }

  template <std::size_t Words>
  DAMIER_DETAIL_INLINE void store(const Signature<Words>& signature, Entry entry, Zone zone = {}) {
    if (const AtomicRef<bool> spread(spread_);
        !spread.load(std::memory_order_relaxed) && (zone.buckets == 0 || zone.first != 0))
      spread.store(true, std::memory_order_relaxed);
    std::uint64_t* slot = slot_for(signature, bucket(signature[0], zone));
    const std::uint64_t old =
        shared_ ? AtomicRef<std::uint64_t>(slot[0]).exchange(locked, std::memory_order_acquire)
                : slot[0];
    if (old == locked) return;
    if (is_live(old) && holds(slot, signature)) entry = merge(unpack(old), entry);
    for (std::size_t word = 0; word < Words; ++word) save(slot[word + 1], signature[word]);
    save(slot[0], pack(entry));
  }

 private:
  struct Field {
    int shift;
    int width;

    constexpr int mask() const { return (1 << width) - 1; }
    constexpr int get(std::uint64_t packed) const {
      return static_cast<int>(packed >> shift) & mask();
    }
    constexpr std::uint64_t put(int value) const {
      return static_cast<std::uint64_t>(value) << shift;
    }
  };
  static constexpr Field lower_field{0, 16};
  static constexpr Field upper_field{16, 16};
  static constexpr Field move_field{32, 10};
  static constexpr Field level_field{42, 2};
  static constexpr Field end_field{44, 1};
  static constexpr Field depth_field{45, 8};
  static constexpr Field age_field{53, 3};
  static constexpr Field epoch_field{56, 8};
  static constexpr std::uint64_t locked = 1;  // Of epoch 0, which is never live.

  static constexpr std::size_t bucket_words = ZeroedMemory::cache_line / sizeof(std::uint64_t);
  template <std::size_t Words>
  static constexpr std::size_t slots = bucket_words / (Words + 1);

  static std::uint64_t load(std::uint64_t& word) {
    return AtomicRef<std::uint64_t>(word).load(std::memory_order_acquire);
  }
  static void save(std::uint64_t& word, std::uint64_t value) {
    AtomicRef<std::uint64_t>(word).store(value, std::memory_order_release);
  }

  template <std::size_t Words>
  static bool holds(std::uint64_t* slot, const Signature<Words>& signature) {
    return load(slot[1]) == signature[0] && (Words == 1 || load(slot[Words]) == signature.back());
  }

  bool is_live(std::uint64_t packed) const { return epoch_field.get(packed) == epoch_; }

  std::uint64_t* bucket(std::uint64_t hash, Zone zone) const {
    DAMIER_DETAIL_ASSERT(zone.first + zone.buckets <= buckets_);
    // Scales half of the hash to any table size, without a division.
    return memory_.words() +
           (zone.first + (((hash >> 32) * (zone.buckets == 0 ? buckets_ : zone.buckets)) >> 32)) *
               bucket_words;
  }

  // The position's own slot, or else the one that is least worth keeping.
  template <std::size_t Words>
  std::uint64_t* slot_for(const Signature<Words>& signature, std::uint64_t* slot) const {
    std::uint64_t* cheapest = slot;
    int least = INT32_MAX;
    for (std::size_t left = slots<Words>; left > 0; --left, slot += Words + 1) {
      const std::uint64_t packed = load(slot[0]);
      if (!is_live(packed) || holds(slot, signature)) return slot;
      const int worth = depth_field.get(packed) + (age_field.get(packed) == age_ ? 256 : 0);
      cheapest = worth < least ? slot : cheapest;
      least = worth < least ? worth : least;
    }
    return cheapest;
  }

  std::uint64_t pack(const Entry& entry) const {
    DAMIER_DETAIL_ASSERT(entry.bounds.lower >= -infinite_score &&
                         entry.bounds.upper <= infinite_score);
    DAMIER_DETAIL_ASSERT(entry.bounds.lower <= entry.bounds.upper);
    DAMIER_DETAIL_ASSERT(entry.depth >= 0 && entry.depth <= depth_field.mask());
    DAMIER_DETAIL_ASSERT(entry.level >= full_width && entry.level <= most_selective &&
                         entry.move >= 0);
    return lower_field.put(entry.bounds.lower + infinite_score) |
           upper_field.put(entry.bounds.upper + infinite_score) |
           move_field.put(std::min(entry.move, Entry::no_move)) | level_field.put(entry.level) |
           end_field.put(entry.reaches_end ? 1 : 0) | depth_field.put(entry.depth) |
           age_field.put(age_) | epoch_field.put(epoch_);
  }

  static Entry unpack(std::uint64_t packed) {
    return {.bounds = {lower_field.get(packed) - infinite_score,
                       upper_field.get(packed) - infinite_score},
            .move = move_field.get(packed),
            .depth = depth_field.get(packed),
            .level = level_field.get(packed),
            .reaches_end = end_field.get(packed) != 0};
  }

  ZeroedMemory memory_;
  std::uint64_t buckets_;
  bool shared_;
  bool spread_ = false;  // Whether anything was ever stored outside the first thread's zone.
  int epoch_ = 1;
  int age_ = 0;
};

}  // namespace damier::detail
