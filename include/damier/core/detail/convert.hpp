// Carries values across the seam, in either direction: a game's own to the erased, or back.
#pragma once

#include <damier/core/any_game.hpp>

namespace damier::detail {

// Specialised for each type that holds games, positions or moves. Its `from` converts those.
template <class To, class From>
struct Convert;

template <class T>
concept Boxed = std::same_as<T, AnyPosition> || std::same_as<T, AnyMove>;

// An unboxed value is a reference into its box.
template <class Target, class From>
decltype(auto) convert(From&& value) {
  using To = std::remove_cvref_t<Target>;
  using Source = std::remove_cvref_t<From>;
  if constexpr (std::same_as<To, Source>) {
    return std::forward<From>(value);
  } else if constexpr (Boxed<Source> || std::same_as<Source, AnyGame>) {
    return value.template as<To>();
  } else if constexpr (Boxed<To>) {
    return To(std::in_place, value);
  } else if constexpr (std::same_as<To, AnyGame>) {
    return AnyGame(value);
  } else {
    return Convert<To, Source>::from(value);
  }
}

template <class To, class From>
struct Convert<std::optional<To>, std::optional<From>> {
  static std::optional<To> from(const std::optional<From>& value) {
    return value ? std::optional<To>(convert<To>(*value)) : std::nullopt;
  }
};

template <class To, class From>
struct Convert<std::shared_ptr<const To>, std::shared_ptr<const From>> {
  static std::shared_ptr<const To> from(const std::shared_ptr<const From>& value) {
    return value ? std::make_shared<const To>(convert<To>(*value)) : nullptr;
  }
};

template <class To, class From>
struct Convert<std::vector<To>, std::vector<From>> {
  static std::vector<To> from(const std::vector<From>& values) {
    std::vector<To> list;
    list.reserve(values.size());
    for (const From& value : values) list.push_back(convert<To>(value));
    return list;
  }
};

// A function's arguments go one way, and its result the other.
template <class To, class... Outer, class From, class... Inner>
struct Convert<std::function<To(Outer...)>, std::function<From(Inner...)>> {
  static std::function<To(Outer...)> from(const std::function<From(Inner...)>& function) {
    if (!function) return {};
    // NOLINTNEXTLINE(performance-unnecessary-value-param): the signature is given.
    return [function](Outer... arguments) -> To {
      if constexpr (std::is_void_v<To>) {
        function(convert<Inner>(std::forward<Outer>(arguments))...);
      } else {
        return convert<To>(function(convert<Inner>(std::forward<Outer>(arguments))...));
      }
    };
  }
};

}  // namespace damier::detail
