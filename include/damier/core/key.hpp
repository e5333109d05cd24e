// Keys that identify positions in the transposition table.
#pragma once

#include <array>
#include <cstdint>
#include <damier/core/detail/compiler.hpp>
#include <type_traits>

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

template <class Field>
constexpr void absorb(Key128& key, const Field& field) {
  if constexpr (std::is_integral_v<Field> || std::is_enum_v<Field>) {
    key[0] = scramble(key[0] ^ static_cast<std::uint64_t>(field)) + key[1];
    key[1] = scramble(key[1] + key[0]);
  } else {
    static_assert(
        requires { field.size(); },
        "damier: hash_fields takes integers, enums and containers of them");
    for (const auto& element : field) absorb(key, element);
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
