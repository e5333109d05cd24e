// The mean and the standard deviation of what one move gains in evaluation, measured as the search
// goes. An evaluation's unit is the game's own, so pruning margins are multiples of that deviation.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <damier/core/score.hpp>

namespace damier::detail {

class GainStatistics {
 public:
  // `gain` is for the side that moved.
  DAMIER_DETAIL_INLINE void note(Score gain) {
    sum_ += gain;
    squares_ += std::int64_t{gain} * gain;
    if (++count_ % 16 == 0) update();
  }

  // False until an evaluation has been seen to vary.
  bool known() const { return deviation_ > 0; }
  // The standard deviation.
  float deviation() const { return deviation_; }
  // Below zero where having to move is a burden.
  float mean() const { return mean_; }
  // In standard deviations above the mean.
  float z_score(Score gain) const { return (static_cast<float>(gain) - mean_) * inverse_; }

 private:
  void update() {
    const double mean = static_cast<double>(sum_) / static_cast<double>(count_);
    const double variance =
        static_cast<double>(squares_) / static_cast<double>(count_) - mean * mean;
    mean_ = static_cast<float>(mean);
    deviation_ = static_cast<float>(std::sqrt(std::max(variance, 0.0)));
    inverse_ = known() ? 1 / deviation_ : 0;
  }

  std::int64_t count_ = 0;
  std::int64_t sum_ = 0;
  std::int64_t squares_ = 0;
  float mean_ = 0;
  float deviation_ = 0;
  float inverse_ = 0;
};

}  // namespace damier::detail
