// Late-move reductions: a move far down the order is first searched less deeply, and again in full
// only if it surprises.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <damier/core/detail/compiler.hpp>
#include <damier/core/score.hpp>

namespace damier::detail {

// A move whose turn has come, after `tried` of the `count` in its node have given `best`.
struct Turn {
  int depth;
  int ply;
  bool principal;
  std::size_t tried;
  std::size_t count;
  int priority;
  Score best;
  Score wanted;  // The score to beat.
};

struct Depths {
  int full;  // 0 skips this move and the rest.
  int reduced;
};

class Reductions {
 public:
  explicit Reductions(float factor) : factor_(factor) {
    for (std::size_t n = 1; factor > 0 && n < logarithms_.size(); ++n)
      logarithms_[n] = std::log(static_cast<float>(n));
  }

  // About factor × log(depth) × log(rank), and one less on the principal variation.
  int plies(int depth, bool principal, std::size_t tried) const {
    constexpr float rounding = 0.3F;
    const float plies = factor_ * logarithm(static_cast<std::size_t>(depth)) * logarithm(tried + 1);
    return std::max(static_cast<int>(plies + rounding) - (principal ? 1 : 0), 0);
  }

  float logarithm(std::size_t n) const { return logarithms_[std::min(n, logarithms_.size() - 1)]; }

 private:
  float factor_;
  std::array<float, 64> logarithms_{};
};

}  // namespace damier::detail
