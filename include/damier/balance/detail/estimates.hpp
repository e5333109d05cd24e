// Intervals, from a fixed amount of memory.
#pragma once

#include <algorithm>
#include <cmath>
#include <damier/balance/results.hpp>
#include <damier/play/mean.hpp>
#include <limits>
#include <unordered_set>

namespace damier::detail::balancing {

inline constexpr double unbounded = std::numeric_limits<double>::infinity();

inline Estimate share_of(int some, int all) { return estimate_of({some, 0, all - some}); }

// The sum of one count over the sum of another, such as choices over plies. The moves of a game are
// not independent, so each game counts once.
class Ratio {
 public:
  void add(double above, double below = 1, int times = 1) {
    count_ += times;
    above_ += times * above;
    below_ += times * below;
    above_squares_ += times * above * above;
    below_squares_ += times * below * below;
    products_ += times * above * below;
  }

  std::optional<Estimate> estimate(double least, double most = unbounded) const {
    if (below_ <= 0) return std::nullopt;
    const double ratio = above_ / below_;
    const double misses = above_squares_ - 2 * ratio * products_ + ratio * ratio * below_squares_;
    const double margin =
        count_ < 2 ? unbounded
                   : students_t(count_) * std::sqrt(std::max(misses, 0.0) * count_ / (count_ - 1)) /
                         below_;
    return Estimate{ratio, std::max(ratio - margin, least), std::min(ratio + margin, most)};
  }

 private:
  int count_ = 0;
  double above_ = 0;
  double below_ = 0;
  double above_squares_ = 0;
  double below_squares_ = 0;
  double products_ = 0;
};

// A seat that has never won has no spread, and yet may win. So the interval also counts one game at
// each of the extremes that any seat has met.
inline Estimate payoff_estimate(Mean payoffs, double least, double most) {
  const double value = payoffs.value();
  if (payoffs.count() < 2) return {value, -unbounded, unbounded};
  payoffs.add(least);
  payoffs.add(most);
  const double margin = payoffs.margin().value_or(unbounded);
  return {value, std::min(payoffs.value() - margin, value),
          std::max(payoffs.value() + margin, value)};
}

// The value that `share` of a histogram's `total` does not exceed.
inline Estimate quantile_of(const std::vector<int>& counts, int total, double share) {
  const auto at_rank = [&](double rank) {
    std::size_t value = 0;
    for (double left = std::max(rank, 1.0); value < counts.size(); ++value) {
      left -= counts[value];
      if (left <= 0) return static_cast<double>(value);
    }
    return unbounded;
  };
  const double rank = share * total;
  const double reach = 1.96 * std::sqrt(rank * (1 - share));
  return {at_rank(rank), rank - reach < 1 ? 0 : at_rank(std::floor(rank - reach)),
          at_rank(rank + reach + 1)};
}

// Adaptive sampling: whenever the set is full, only hashes with one more zero bit stay.
class DistinctCount {
 public:
  void add(std::uint64_t trace) {
    const std::uint64_t hash = scramble(trace);
    if ((hash & zeros_) != 0) return;
    kept_.insert(hash);
    if (kept_.size() <= most_kept) return;
    zeros_ = zeros_ >> 1 | std::uint64_t{1} << 63;
    ++halvings_;
    std::erase_if(kept_, [&](std::uint64_t any) { return (any & zeros_) != 0; });
  }

  Estimate estimate(double games) const {
    const auto kept = static_cast<double>(kept_.size());
    const double margin = 1.96 * std::sqrt(kept * (1 - std::ldexp(1, -halvings_)));
    const auto scaled = [&](double count) {
      return std::min(std::round(std::ldexp(count, halvings_)), games);
    };
    return {scaled(kept), scaled(kept - margin), scaled(kept + margin)};
  }

 private:
  static constexpr std::size_t most_kept = 1 << 15;

  std::unordered_set<std::uint64_t> kept_;
  std::uint64_t zeros_ = 0;
  int halvings_ = 0;
};

}  // namespace damier::detail::balancing
