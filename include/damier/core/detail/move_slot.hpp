// Hashes any `Move` to a small index, for the history heuristic and the other tables of moves. Two
// moves that collide only blur each other's statistics.
#pragma once

#include <array>
#include <cstddef>
#include <cstring>
#include <damier/core/key.hpp>
#include <damier/core/score.hpp>
#include <functional>
#include <iterator>
#include <tuple>
#include <type_traits>

namespace damier::detail {

inline constexpr std::size_t move_slots = 4096;

template <class T>
std::uint64_t hash_value(const T& value);

template <class... Parts>
std::uint64_t hash_parts(const Parts&... parts) {
  std::uint64_t hash = 0;
  ((hash = scramble(hash + 1) ^ hash_value(parts)), ...);
  return hash;
}

template <class T>
std::uint64_t hash_bytes(const T& value) {
  std::array<std::uint64_t, (sizeof(T) + 7) / 8> words{};
  std::memcpy(words.data(), &value, sizeof(T));
  std::uint64_t hash = 0;
  for (const std::uint64_t word : words) hash = scramble(hash) ^ word;
  return hash;
}

// Only converts to a base class of `T`.
template <class T>
struct AnyBase {
  template <class Base>
    requires std::is_base_of_v<Base, T>
  operator Base() const;
};

// Clang cannot clear a struct's padding, so there its bytes cannot be hashed. It is taken apart by
// a structured binding instead, which must name just as many members as it has. That number is the
// most initialisers that the struct accepts. This works for one to six members, and no base class.
template <class T>
concept SmallStruct =
    std::is_aggregate_v<T> && !std::is_union_v<T> && !std::is_empty_v<T> && requires { T{{}}; } &&
    !requires { T{AnyBase<T>{}}; } && !requires { T{{}, {}, {}, {}, {}, {}, {}}; };

template <class T>
std::uint64_t hash_members(const T& value) {
  if constexpr (requires { T{{}, {}, {}, {}, {}, {}}; }) {
    const auto& [a, b, c, d, e, f] = value;
    return hash_parts(a, b, c, d, e, f);
  } else if constexpr (requires { T{{}, {}, {}, {}, {}}; }) {
    const auto& [a, b, c, d, e] = value;
    return hash_parts(a, b, c, d, e);
  } else if constexpr (requires { T{{}, {}, {}, {}}; }) {
    const auto& [a, b, c, d] = value;
    return hash_parts(a, b, c, d);
  } else if constexpr (requires { T{{}, {}, {}}; }) {
    const auto& [a, b, c] = value;
    return hash_parts(a, b, c);
  } else if constexpr (requires { T{{}, {}}; }) {
    const auto& [a, b] = value;
    return hash_parts(a, b);
  } else {
    const auto& [a] = value;
    return hash_value(a);
  }
}

// Uses the first way that suits the type.
template <class T>
std::uint64_t hash_value(const T& value) {
  if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
    return static_cast<std::uint64_t>(value);
  } else if constexpr (requires { value.move_hash(); }) {
    return value.move_hash();
  } else if constexpr (requires { std::hash<T>{}(value); }) {
    return std::hash<T>{}(value);
  } else if constexpr (requires { *std::begin(value); }) {
    std::uint64_t hash = 0;
    for (const auto& element : value) hash = scramble(hash + 1) ^ hash_value(element);
    return hash;
  } else if constexpr (requires {
                         std::tuple_size<T>::value;
                         std::get<0>(value);
                       }) {
    return std::apply([](const auto&... parts) { return hash_parts(parts...); }, value);
  } else if constexpr (std::has_unique_object_representations_v<T>) {
    return hash_bytes(value);
#if defined(__GNUC__) && !defined(__clang__)
  } else if constexpr (std::is_trivially_copyable_v<T>) {
    T copy = value;
    __builtin_clear_padding(&copy);
    return hash_bytes(copy);
#endif
  } else if constexpr (SmallStruct<T>) {
    return hash_members(value);
  } else {
    return 0;  // The killer heuristic still works. For the rest, specialise `std::hash`.
  }
}

template <class Move>
DAMIER_DETAIL_INLINE std::size_t slot_of(const Move& move) {
  const std::uint64_t hash = hash_value(move);
  return static_cast<std::size_t>(hash < move_slots ? hash : scramble(hash) % move_slots);
}

// Each player has its own slots, so the result is below `2 * move_slots`.
template <class Move>
DAMIER_DETAIL_INLINE std::size_t slot_for(Player player, const Move& move) {
  return 2 * slot_of(move) + static_cast<std::size_t>(player);
}

}  // namespace damier::detail
