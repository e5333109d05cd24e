// Seeded random choices that are the same on every platform.
#pragma once

#include <cstddef>
#include <cstdint>
#include <damier/core/key.hpp>
#include <iterator>
#include <utility>

namespace damier {

/// A small, fast generator. The standard distributions differ between libraries; this does not.
class Random {
 public:
  /// The same seed gives the same numbers.
  explicit constexpr Random(std::uint64_t seed = 0) : state_(detail::scramble(seed)) {}

  /// The next 64 random bits.
  constexpr std::uint64_t next() { return detail::scramble(state_ += 0x9e3779b97f4a7c15); }

  /// A number from 0 to `count` - 1, for a `count` from 1 to 2^32.
  constexpr std::size_t below(std::size_t count) {
    return static_cast<std::size_t>(((next() >> 32) * count) >> 32);
  }

  /// A number from 0 up to, but short of, 1.
  constexpr double fraction() { return static_cast<double>(next() >> 11) * 0x1p-53; }

  /// True with the given probability.
  constexpr bool chance(double probability) { return fraction() < probability; }

  /// One element of a range that is not empty.
  template <class Range>
  constexpr auto pick(const Range& range) {
    auto element = range.begin();
    std::advance(element, static_cast<std::ptrdiff_t>(below(range.size())));
    return *element;
  }

  /// Puts the elements of a container in a random order.
  template <class Container>
  constexpr void shuffle(Container& container) {
    for (std::size_t left = container.size(); left > 1; --left) {
      std::swap(container[left - 1], container[below(left)]);
    }
  }

 private:
  std::uint64_t state_;
};

}  // namespace damier
