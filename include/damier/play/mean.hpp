// What a sample of payoffs says about their mean.
#pragma once

#include <array>
#include <cmath>
#include <damier/core/detail/compiler.hpp>
#include <optional>

namespace damier {
namespace detail {

// The standard errors to either side of a 95% interval, from two values or more.
inline double students_t(int count) {
  constexpr std::array few{12.706, 4.303, 3.182, 2.776, 2.571};
  const double freedom = count - 1;
  return count <= 6 ? few[static_cast<std::size_t>(count - 2)]
                    : 1.96 + (2.372 + (2.823 + 2.9 / freedom) / freedom) / freedom;
}

}  // namespace detail

/// A running mean, with its 95% interval.
class Mean {
 public:
  /// Adds a value, which must be independent of the others.
  void add(double value) {
    const double surprise = value - mean_;  // Welford's method, which loses no digits.
    mean_ += surprise / ++count_;
    squares_ += surprise * (value - mean_);
  }

  /// The values so far,
  int count() const { return count_; }
  /// and their mean.
  double value() const { return mean_; }
  /// Their standard deviation.
  double deviation() const { return count_ < 2 ? 0 : std::sqrt(squares_ / (count_ - 1)); }

  /// How far the interval reaches to either side, by Student's t. It takes two values.
  std::optional<double> margin() const {
    if (count_ < 2) return std::nullopt;
    return detail::students_t(count_) * deviation() / std::sqrt(count_);
  }

 private:
  int count_ = 0;
  double mean_ = 0;
  double squares_ = 0;
};

}  // namespace damier
