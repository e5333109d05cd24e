// A value of any type, for `AnyPosition` and `AnyMove`.
#pragma once

#include <array>
#include <cstddef>
#include <damier/core/detail/compiler.hpp>
#include <memory>
#include <new>
#include <type_traits>

namespace damier::detail {

// A small, plain value lies in the box itself. Any other is shared, which is safe because it never
// changes.
template <std::size_t Size>
class Box {
 public:
  Box() = default;

  template <class T>
  Box(std::in_place_t /*tag*/, const T& value) {
    if constexpr (fits<T>) {
      new (bytes_.data()) T(value);
    } else {
      shared_ = std::make_shared<const T>(value);
    }
  }

  // `T` must be the type that it was made from.
  template <class T>
  const T& as() const {
    if constexpr (fits<T>) {
      return *std::launder(reinterpret_cast<const T*>(bytes_.data()));
    } else {
      return *static_cast<const T*>(shared_.get());
    }
  }

 private:
  template <class T>
  static constexpr bool fits =
      sizeof(T) <= Size && alignof(T) <= 8 && std::is_trivially_copyable_v<T>;

  alignas(8) std::array<unsigned char, Size> bytes_{};
  std::shared_ptr<const void> shared_;
};

}  // namespace damier::detail
