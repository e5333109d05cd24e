// Figures for people: no more digits than the interval bears out.
#pragma once

#include <cmath>
#include <damier/balance/results.hpp>
#include <damier/core/notation.hpp>
#include <string>

namespace damier::detail::balancing {

// `12,345`.
inline std::string with_commas(double count) {
  std::string text = format_fixed(count, 0);
  for (std::size_t end = text.size(); end > 3; end -= 3) text.insert(end - 3, 1, ',');
  return text;
}

inline std::string count_of(double count, const std::string& noun) {
  return with_commas(count) + ' ' + noun + (count == 1 ? "" : "s");
}

// Enough to tell the ends of the interval apart.
inline int decimals_for(const Estimate& estimate, int most) {
  const double width = estimate.high - estimate.low;
  if (width == 0) return estimate.value == std::round(estimate.value) ? 0 : std::min(most, 2);
  if (!std::isfinite(width)) return std::min(most, 1);
  return std::clamp(static_cast<int>(std::ceil(std::log10(3 / width))), 0, most);
}

// `23.4 (22.9 to 23.9)`, with the unit after the first number.
inline std::string spell(const Estimate& estimate, const std::string& unit = "", int most = 4) {
  const int decimals = decimals_for(estimate, most);
  std::string text = format_value(estimate.value, decimals) + unit;
  if (estimate.low == estimate.high) return text;
  if (!std::isfinite(estimate.high - estimate.low)) return text + " (?)";
  return text + " (" + format_value(estimate.low, decimals) + " to " +
         format_value(estimate.high, decimals) + ")";
}

// `62% (58 to 66)`.
inline std::string spell_share(const Estimate& share) {
  return spell({100 * share.value, 100 * share.low, 100 * share.high}, "%", 2);
}

inline std::string spell_seat(const AnyGame& game, const Estimate& score) {
  return game.hooks().seats ? spell(score) : spell_share(score);
}

}  // namespace damier::detail::balancing
