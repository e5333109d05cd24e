// Finds a value in the blocks of a table, which are fetched when they are first needed.
#pragma once

#include <atomic>
#include <bit>
#include <cstring>
#include <damier/core/detail/address.hpp>
#include <damier/search/detail/table/memory.hpp>
#include <vector>

namespace damier::detail {

// Files hold numbers with their lowest byte first.
template <class Number>
DAMIER_DETAIL_INLINE Number load_number(const char* bytes) {
  std::array<char, sizeof(Number)> copy{};
  std::memcpy(copy.data(), bytes, copy.size());
  if constexpr (std::endian::native == std::endian::big) std::ranges::reverse(copy);
  return std::bit_cast<Number>(copy);
}

// Returns the end of what it wrote.
template <class Number>
DAMIER_DETAIL_INLINE char* store_number(char* bytes, Number number) {
  auto copy = std::bit_cast<std::array<char, sizeof(Number)>>(number);
  if constexpr (std::endian::native == std::endian::big) std::ranges::reverse(copy);
  std::memcpy(bytes, copy.data(), copy.size());
  return bytes + copy.size();
}

// The records of one part. Each is a key, unless the game has the index hooks, and a value.
struct Section {
  enum class Kind : std::uint8_t {
    positions,  // The positions' own bytes, while a table is being made.
    bytes,      // A margin, in one byte.
    scores,     // A `Score`, in two.
    payoffs,    // The steps, in four, and then a `double` for each value.
  };

  Place place = 0;
  Kind kind = Kind::scores;
  std::uint32_t key_bytes = 0;
  std::uint32_t record_bytes = 0;
  std::uint64_t positions = 0;
  std::uint64_t records = 0;
  std::uint64_t first_index = 0;

  // Keys lie in order, each at its home or soon after. A gap repeats the record that follows it.
  std::uint64_t home_of(std::uint64_t key) const {
    return (key >> 32) * (positions + positions / 8) >> 32;
  }

  // A block is a power of two of records, and at most 4 KB unless one record is more.
  int block_shift() const {
    return std::max(12 - static_cast<int>(std::bit_width(record_bytes - 1)), 0);
  }
  std::uint64_t blocks() const { return (records + (1U << block_shift()) - 1) >> block_shift(); }
};

// Of two positions with one value, the one with fewer `steps` is nearer the end. A win has none,
// since its score says that, and nor has a margin in a part without cycles.
struct KnownScore {
  Score score = draw;
  std::uint32_t steps = 0;
};

// Between two players, there is only the value of the side to move.
struct KnownPayoffs {
  std::array<double, max_seats> values{};
  std::uint32_t steps = 0;
};

// Several threads may use it at once.
class StoredValues {
 public:
  StoredValues(const StoredValues&) = delete;
  StoredValues& operator=(const StoredValues&) = delete;
  virtual ~StoredValues() = default;

  virtual std::uint64_t bytes_held() const = 0;

  // Without the address's bank and clock.
  DAMIER_DETAIL_INLINE std::optional<KnownScore> score(Place place, const Key128& key) const {
    Scratch scratch;  // NOLINT(cppcoreguidelines-pro-type-member-init): it is seldom used.
    const Shelf* const shelf = shelf_at(place);
    const char* const value = shelf == nullptr ? nullptr : find(*shelf, key, scratch);
    if (value == nullptr) return std::nullopt;
    if (shelf->kind == Section::Kind::bytes) return KnownScore{load_number<std::int8_t>(value)};
    if (shelf->kind == Section::Kind::scores) return KnownScore{load_number<std::int16_t>(value)};
    return KnownScore{static_cast<Score>(std::lround(load_number<double>(value + 4))),
                      load_number<std::uint32_t>(value)};
  }

  std::optional<KnownPayoffs> payoffs(Place place, const Key128& key) const {
    const Shelf* const shelf = shelf_at(place);
    if (shelf == nullptr || shelf->kind != Section::Kind::payoffs) {
      const auto margin = score(place, key);
      return margin ? std::optional(KnownPayoffs{{1.0 * margin->score}}) : std::nullopt;
    }
    Scratch scratch{};
    const char* const value = find(*shelf, key, scratch);
    if (value == nullptr) return std::nullopt;
    KnownPayoffs known{.steps = load_number<std::uint32_t>(value)};
    for (std::size_t seat = 0; shelf->key_bytes + 4 + 8 * seat < shelf->record_bytes; ++seat)
      known.values[seat] = load_number<double>(value + 4 + 8 * seat);
    return known;
  }

 protected:
  using Scratch = std::array<char, 16 + 4 + 8 * max_seats>;

  struct Shelf : Section {
    std::size_t number;  // Among the sections.
    int shift;
    const char** blocks_held;  // Each is null until it has been fetched.
  };

  // The sections are in order of place.
  explicit StoredValues(const std::vector<Section>& sections)
      : directory_({.table_megabytes = directory_megabytes(sections)}) {
    auto* blocks = reinterpret_cast<const char**>(directory_.words());
    for (const Section& section : sections) {
      first_of_tier_.resize(static_cast<std::size_t>(tier_in(section.place)) + 1, shelves_.size());
      shelves_.push_back({section, shelves_.size(), section.block_shift(), blocks});
      blocks += section.blocks();
    }
    first_of_tier_.push_back(shelves_.size());
  }

  // A record whose block is not held: it fetches the block, and holds it or uses `scratch`.
  virtual const char* fetch(const Shelf& shelf, std::uint64_t record, Scratch& scratch) const = 0;

 private:
  static std::size_t directory_megabytes(const std::vector<Section>& sections) {
    std::uint64_t blocks = 0;
    for (const Section& section : sections) blocks += section.blocks();
    return static_cast<std::size_t>(blocks * sizeof(char*) >> 20) + 1;
  }

  DAMIER_DETAIL_INLINE const Shelf* shelf_at(Place place) const {
    const auto tier = static_cast<std::size_t>(tier_in(place));
    if (tier + 1 >= first_of_tier_.size()) return nullptr;
    const Shelf* first = shelves_.data() + first_of_tier_[tier];
    const Shelf* const last = shelves_.data() + first_of_tier_[tier + 1];
    if (last - first > 1) first = std::ranges::lower_bound(first, last, place, {}, &Shelf::place);
    return first != last && first->place == place ? first : nullptr;
  }

  DAMIER_DETAIL_INLINE const char* record_at(const Shelf& shelf, std::uint64_t record,
                                             Scratch& scratch) const {
    const char* const block = AtomicRef<const char*>(shelf.blocks_held[record >> shelf.shift])
                                  .load(std::memory_order_acquire);
    if (block == nullptr) return fetch(shelf, record, scratch);
    return block + (record & ((1U << shelf.shift) - 1)) * shelf.record_bytes;
  }

  // The value's bytes, or null.
  DAMIER_DETAIL_INLINE const char* find(const Shelf& shelf, const Key128& key,
                                        Scratch& scratch) const {
    if (shelf.key_bytes != 0) return find_by_key(shelf, key, scratch);
    const std::uint64_t record = key[0] - shelf.first_index;
    return record < shelf.records ? record_at(shelf, record, scratch) : nullptr;
  }

  const char* find_by_key(const Shelf& shelf, const Key128& key, Scratch& scratch) const {
    for (std::uint64_t at = shelf.home_of(key[0]); at < shelf.records; ++at) {
      const char* const record = record_at(shelf, at, scratch);
      const auto first_word = load_number<std::uint64_t>(record);
      if (first_word > key[0]) break;
      if (first_word == key[0] &&
          (shelf.key_bytes == 8 || load_number<std::uint64_t>(record + 8) == key[1]))
        return record + shelf.key_bytes;
    }
    return nullptr;
  }

  ZeroedMemory directory_;
  std::vector<Shelf> shelves_;
  std::vector<std::size_t> first_of_tier_;
};

}  // namespace damier::detail
