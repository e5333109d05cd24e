// Keys that identify positions in the transposition table.
#pragma once

#include <array>
#include <cstdint>
#include <damier/core/detail/compiler.hpp>
#include <type_traits>
#include <utility>

namespace damier {

/// A 128-bit key: a whole position where it fits, else a hash of one.
using Key128 = std::array<std::uint64_t, 2>;

namespace detail {

// A bijection in which every input bit reaches every output bit (the SplitMix64 constants).
constexpr std::uint64_t scramble(std::uint64_t bits) {
  bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
  return bits ^ (bits >> 31);
}

constexpr void absorb_word(Key128& key, std::uint64_t word) {
  key[0] = scramble(key[0] ^ word) + key[1];
  key[1] = scramble(key[1] + key[0]);
}

// A board of bytes takes an eighth of the work, a word at a time.
template <std::size_t Bits, class Elements>
constexpr void absorb_packed(Key128& key, const Elements& elements) {
  std::uint64_t word = 0;
  std::size_t filled = 0;
  DAMIER_DETAIL_UNROLL_8
  for (const auto element : elements) {
    word |= (static_cast<std::uint64_t>(element) & ((std::uint64_t{1} << Bits) - 1)) << filled;
    filled = (filled + Bits) % 64;
    if (filled == 0) absorb_word(key, std::exchange(word, 0));
  }
  if (filled != 0) absorb_word(key, word);
}

// Tables and fingerprints hold its results, so a change needs a new version of their formats.
template <class Field>
constexpr void absorb(Key128& key, const Field& field) {
  if constexpr (std::is_integral_v<Field> || std::is_enum_v<Field>) {
    absorb_word(key, static_cast<std::uint64_t>(field));
  } else {
    static_assert(
        requires { field.size(); },
        "damier: hash_fields takes integers, enums and containers of them");
    using Element = std::remove_cvref_t<decltype(*field.begin())>;
    if constexpr ((std::is_integral_v<Element> || std::is_enum_v<Element>) && sizeof(Element) < 8) {
      absorb_packed<8 * sizeof(Element)>(key, field);
    } else {
      for (const auto& element : field) absorb(key, element);
    }
    absorb(key, field.size());
  }
}

}  // namespace detail

/// Hashes integers, enums and containers of them: `return hash_fields(p.pits, p.mover);`.
/// It reads fields, not bytes, so padding and pointers do no harm.
template <class... Fields>
constexpr Key128 hash_fields(const Fields&... fields) {
  Key128 key{0x9e3779b97f4a7c15, 0x243f6a8885a308d3};
  (detail::absorb(key, fields), ...);
  return key;
}

}  // namespace damier
