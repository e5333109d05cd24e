// A set of cells, in as many machine words as a board needs.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <damier/core/detail/compiler.hpp>
#include <iterator>
#include <utility>

namespace damier::detail {

// Also a container of its cells' numbers, so that it can serve as a list of moves.
template <std::size_t Words>
struct Bitboard {
  static constexpr int capacity = 64 * static_cast<int>(Words);

  std::array<std::uint64_t, Words> words{};

  static constexpr Bitboard of(int cell) {
    Bitboard single;
    single.set(cell);
    return single;
  }

  // The cells of `other` that fit.
  template <std::size_t Others>
  static constexpr Bitboard resized(const Bitboard<Others>& other) {
    Bitboard copy;
    for (std::size_t i = 0; i < std::min(Words, Others); ++i) copy.words[i] = other.words[i];
    return copy;
  }

  // False for any number outside the set's capacity too.
  DAMIER_DETAIL_DISTINCT constexpr bool has(int cell) const {
    if (static_cast<unsigned>(cell) >= 64 * Words) return false;
    return (words[word_of(cell)] & bit_of(cell)) != 0;
  }
  constexpr void set(int cell) { words[word_of(cell)] |= bit_of(cell); }
  constexpr void reset(int cell) { words[word_of(cell)] &= ~bit_of(cell); }
  constexpr void flip(int cell, bool really = true) {
    words[word_of(cell)] ^= really ? bit_of(cell) : 0;
  }

  constexpr bool empty() const {
    std::uint64_t any = 0;
    for (const std::uint64_t word : words) any |= word;
    return any == 0;
  }

  constexpr int count() const {
    int total = 0;
    for (const std::uint64_t word : words) total += std::popcount(word);
    return total;
  }
  constexpr std::size_t size() const { return static_cast<std::size_t>(count()); }

  friend constexpr bool operator==(const Bitboard&, const Bitboard&) = default;

  friend constexpr Bitboard operator&(Bitboard left, const Bitboard& right) {
    for (std::size_t i = 0; i < Words; ++i) left.words[i] &= right.words[i];
    return left;
  }
  friend constexpr Bitboard operator|(Bitboard left, const Bitboard& right) {
    for (std::size_t i = 0; i < Words; ++i) left.words[i] |= right.words[i];
    return left;
  }
  // The cells of `left` that are not in `right`.
  friend constexpr Bitboard operator-(Bitboard left, const Bitboard& right) {
    for (std::size_t i = 0; i < Words; ++i) left.words[i] &= ~right.words[i];
    return left;
  }

  // Shifts are by 1 to 63 cells.
  constexpr Bitboard operator<<(int cells) const {
    Bitboard moved;
    for (std::size_t i = 0; i < Words; ++i)
      moved.words[i] = words[i] << cells | (i > 0 ? words[i - 1] >> (64 - cells) : 0);
    return moved;
  }
  constexpr Bitboard operator>>(int cells) const {
    Bitboard moved;
    for (std::size_t i = 0; i < Words; ++i)
      moved.words[i] = words[i] >> cells | (i + 1 < Words ? words[i + 1] << (64 - cells) : 0);
    return moved;
  }

  class Iterator {
   public:
    using iterator_category = std::forward_iterator_tag;
    using value_type = int;
    using difference_type = std::ptrdiff_t;
    using pointer = void;
    using reference = int;

    Iterator() = default;
    constexpr explicit Iterator(const Bitboard& cells) : cells_(&cells), bits_(cells.words[0]) {
      skip_empty_words();
    }

    constexpr int operator*() const {
      return 64 * static_cast<int>(word_) + std::countr_zero(bits_);
    }
    constexpr Iterator& operator++() {
      bits_ &= bits_ - 1;
      skip_empty_words();
      return *this;
    }
    constexpr Iterator operator++(int) { return std::exchange(*this, ++Iterator(*this)); }
    constexpr bool operator==(const Iterator& other) const {
      return bits_ == other.bits_ && (bits_ == 0 || word_ == other.word_);
    }

   private:
    constexpr void skip_empty_words() {
      if constexpr (Words > 1) {
        while (bits_ == 0 && word_ + 1 < Words) bits_ = cells_->words[++word_];
      }
    }

    const Bitboard* cells_ = nullptr;
    std::size_t word_ = 0;
    std::uint64_t bits_ = 0;
  };

  constexpr Iterator begin() const { return Iterator(*this); }
  static constexpr Iterator end() { return {}; }
  constexpr int front() const { return *begin(); }
  constexpr int operator[](std::size_t index) const {
    return *std::next(begin(), static_cast<std::ptrdiff_t>(index));
  }

 private:
  static constexpr std::size_t word_of(int cell) {
    return Words == 1 ? 0 : static_cast<std::size_t>(cell) / 64;
  }
  static constexpr std::uint64_t bit_of(int cell) {
    return std::uint64_t{1} << (static_cast<unsigned>(cell) % 64);
  }
};

}  // namespace damier::detail
