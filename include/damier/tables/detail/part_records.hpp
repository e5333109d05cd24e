// Lays a solved part out as a section's records.
#pragma once

#include <damier/search/detail/whole/expectations.hpp>

namespace damier::detail {

class PartRecords {
 public:
  PartRecords(Part& part, PartValues values) : part_(part), values_(std::move(values)) {
    part.free_all_but_keys();
    section_ = {.place = part.place,
                .positions = part.size,
                .records = part.size,
                .first_index = part.first_index};
    if (!part.traits.indexed) section_.key_bytes = part.traits.wide_keys ? 16 : 8;
    section_.record_bytes = section_.key_bytes + choose_kind();
    if (!part.traits.indexed) sort_by_key();
  }

  const Section& section() const { return section_; }

  void fill(std::uint64_t first, std::size_t count, char* out) const {
    for (auto record = static_cast<std::size_t>(first); count-- > 0; ++record) {
      const std::size_t number = numbers_.empty() ? record : numbers_[record];
      if (section_.key_bytes >= 8) out = store_number(out, part_.keys.key(number)[0]);
      if (section_.key_bytes == 16) out = store_number(out, part_.keys.key(number)[1]);
      if (section_.kind == Section::Kind::bytes) {
        out = store_number(out, static_cast<std::int8_t>(values_.scores[number]));
      } else if (section_.kind == Section::Kind::scores) {
        out = store_number(out, values_.scores[number]);
      } else {
        out = store_number(out, values_.steps[number]);
        for (std::size_t seat = 0; seat < part_.traits.width; ++seat)
          out = store_number(out, values_.payoffs[number * part_.traits.width + seat]);
      }
    }
  }

 private:
  // Returns the size of a value.
  std::uint32_t choose_kind() {
    if (values_.scores.empty()) {
      section_.kind = Section::Kind::payoffs;
      return static_cast<std::uint32_t>(4 + 8 * part_.traits.width);
    }
    const bool is_small = std::ranges::all_of(
        values_.scores, [](Score score) { return std::abs(score) <= INT8_MAX; });
    section_.kind = is_small ? Section::Kind::bytes : Section::Kind::scores;
    return is_small ? 1 : 2;
  }

  // An insertion sort in which each key starts at its home, and so has only a few steps to go.
  void sort_by_key() {
    numbers_.reserve(part_.size + part_.size / 8 + 64);
    numbers_.resize(part_.size + part_.size / 8, KeyIndex::none);
    for (std::uint32_t next = 0; next < part_.size; ++next) {
      if (next + 16 < part_.size) prefetch(&numbers_[home_of(next + 16)]);
      std::uint32_t number = next;
      for (std::size_t at = home_of(number); number != KeyIndex::none; ++at) {
        if (at == numbers_.size()) numbers_.push_back(KeyIndex::none);
        if (numbers_[at] == KeyIndex::none || part_.keys.key(number) < part_.keys.key(numbers_[at]))
          std::swap(number, numbers_[at]);
      }
    }
    while (numbers_.back() == KeyIndex::none) numbers_.pop_back();
    for (std::size_t at = numbers_.size() - 1; at-- > 0;) {
      if (numbers_[at] == KeyIndex::none) numbers_[at] = numbers_[at + 1];
    }
    section_.records = numbers_.size();
  }

  std::size_t home_of(std::uint32_t number) const {
    return static_cast<std::size_t>(section_.home_of(part_.keys.key(number)[0]));
  }

  const Part& part_;
  PartValues values_;
  Section section_;
  std::vector<std::uint32_t> numbers_;  // Of each record, where there are keys.
};

}  // namespace damier::detail
