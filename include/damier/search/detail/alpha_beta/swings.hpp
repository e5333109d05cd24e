// How far one move changes the evaluation. Its unit is the game's own, so every margin is a
// multiple of this, which is measured as the search goes.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <damier/core/score.hpp>

namespace damier::detail {

class Swings {
 public:
  // `gain` is for the side that moved.
  DAMIER_DETAIL_INLINE void note(Score gain) {
    sum_ += gain;
    squares_ += std::int64_t{gain} * gain;
    if (++count_ % 16 == 0) update();
  }

  // False until an evaluation has been seen to vary.
  bool known() const { return spread_ > 0; }
  // The standard deviation.
  float spread() const { return spread_; }
  // Below zero where having to move is a burden.
  float mean() const { return mean_; }
  // In standard deviations above the mean.
  float surprise(Score gain) const { return (static_cast<float>(gain) - mean_) * inverse_; }

 private:
  void update() {
    const double mean = static_cast<double>(sum_) / static_cast<double>(count_);
    const double variance =
        static_cast<double>(squares_) / static_cast<double>(count_) - mean * mean;
    mean_ = static_cast<float>(mean);
    spread_ = static_cast<float>(std::sqrt(std::max(variance, 0.0)));
    inverse_ = known() ? 1 / spread_ : 0;
  }

  std::int64_t count_ = 0;
  std::int64_t sum_ = 0;
  std::int64_t squares_ = 0;
  float mean_ = 0;
  float spread_ = 0;
  float inverse_ = 0;
};

}  // namespace damier::detail
