// The rules by which a selective search shortens or skips moves, given an evaluator's `Margins`.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <damier/core/evaluator.hpp>

namespace damier::detail {

class Selectivity {
 public:
  explicit Selectivity(const Margins& margins) : margins_(margins) {
    for (std::size_t n = 1; n < logarithms_.size(); ++n)
      logarithms_[n] = std::log(static_cast<float>(n));
  }

  // Futility: so far ahead that the opponent will not catch up within `depth`.
  bool is_safely_ahead(Score score, int depth, Score target) const {
    return !is_decided(target) && score - margins_.futility * depth >= target;
  }

  // Razoring: so far behind that only a forced win would help.
  bool is_far_behind(Score score, int depth, Score target) const {
    return !is_decided(target) && depth <= 4 && score + margins_.razoring * depth < target;
  }

  // Move-count pruning: the moves after this many are not searched.
  std::size_t moves_worth_trying(int depth) const {
    return static_cast<std::size_t>(margins_.moves) +
           static_cast<std::size_t>(margins_.moves_per_depth * depth);
  }

  // Late-move reductions: the plies to take off a move that comes after `tried` others.
  int reduction(int depth, std::size_t tried) const {
    const auto logarithm = [this](std::size_t n) {
      return logarithms_[std::min(n, logarithms_.size() - 1)];
    };
    return static_cast<int>(margins_.reduction * logarithm(static_cast<std::size_t>(depth)) *
                                logarithm(tried + 1) +
                            0.3F);
  }

 private:
  Margins margins_;
  std::array<float, 64> logarithms_{};
};

}  // namespace damier::detail
