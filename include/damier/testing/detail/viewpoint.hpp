// Finds out whether an evaluation takes the side of the player to move.
#pragma once

#include <array>
#include <damier/core/score.hpp>

namespace damier::detail {

class ViewpointTest {
 public:
  // Notes the evaluation of a position that is known to be won, or lost.
  void note(Player mover, bool won, Score evaluation) {
    Sample& sample = samples_[static_cast<std::size_t>(mover)][won ? 1 : 0];
    sample.count += 1;
    sample.sum += evaluation;
    sample.squares += static_cast<double>(evaluation) * evaluation;
  }

  // Whether this side's lost positions score above its won ones, by four standard errors.
  bool is_reversed(Player mover) const {
    const auto& [lost, won] = samples_[static_cast<std::size_t>(mover)];
    if (lost.count < 10 || won.count < 10) return false;
    const double gap = lost.mean() - won.mean();
    return gap > 0 && gap * gap > 16 * (lost.variance_of_mean() + won.variance_of_mean());
  }

 private:
  struct Sample {
    double count = 0;
    double sum = 0;
    double squares = 0;

    double mean() const { return sum / count; }
    double variance_of_mean() const { return (squares / count - mean() * mean()) / count; }
  };

  std::array<std::array<Sample, 2>, 2> samples_{};
};

}  // namespace damier::detail
