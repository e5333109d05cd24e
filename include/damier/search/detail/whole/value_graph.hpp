// Positions as numbers, with their moves and their expected payoffs. It knows no game.
#pragma once

#include <damier/core/detail/seats.hpp>
#include <limits>
#include <vector>

namespace damier::detail {

// A position's value is a weighted sum of branches, and a branch is a choice among edges. So a
// player's turn is one branch, and a roll has one for each face.
struct Branch {
  double share;  // Between two players, it is negative where the other side chooses.
  std::uint32_t seat;

  friend bool operator==(const Branch&, const Branch&) = default;
};

// A node is a run of words: the number of its first branch, and then its edges. An edge is a
// position's number, above these bits.
struct ValueGraph {
  static constexpr std::uint32_t ends_branch = 1;
  static constexpr std::uint32_t ends_node = 2;
  static constexpr std::uint32_t flips = 4;  // The position's value is that of the other side.
  static constexpr int flag_bits = 3;
  static constexpr std::size_t most_positions = std::size_t{1} << (32 - flag_bits);

  // The `steps` of a position whose best play goes on for ever, and of one that is not counted yet.
  static constexpr std::uint32_t endless = 1U << 30;
  static constexpr std::uint32_t unfounded = UINT32_MAX;

  std::size_t width = 1;  // The values of each position: one for each seat, or one for two players.
  std::vector<const std::uint32_t*> nodes{};  // Null for a position whose values are known.
  std::vector<Branch> branches{};
  std::vector<double> values{};
  std::vector<std::uint32_t> steps{};  // The moves in which best play can end the game.

  static constexpr std::uint32_t edge_to(std::size_t position, std::uint32_t flags) {
    return static_cast<std::uint32_t>(position) << flag_bits | flags;
  }
  static constexpr std::uint32_t target(std::uint32_t edge) { return edge >> flag_bits; }

  static bool are_worth_the_same(const double* one, const double* other, std::size_t width) {
    return std::equal(one, one + width, other,
                      [](double a, double b) { return std::abs(a - b) <= rounding_of(a); });
  }

  // What a node is worth, if `values_of(number)` points to each position's values.
  template <class Values>
  DAMIER_DETAIL_INLINE void weigh(const std::uint32_t* node, Values values_of, double* sum) const {
    if (width == 1) {
      *sum = weigh_one(node, values_of);
      return;
    }
    std::fill_n(sum, width, 0);
    const Branch* branch = &branches[*node];
    for (const std::uint32_t* edge = node + 1;; ++edge, ++branch) {
      const double* best = values_of(target(*edge));
      while ((*edge & ends_branch) == 0) {
        const double* const other = values_of(target(*++edge));
        if (beats(other[branch->seat], best[branch->seat])) best = other;
      }
      for (std::size_t seat = 0; seat < width; ++seat) sum[seat] += branch->share * best[seat];
      if ((*edge & ends_node) != 0) return;
    }
  }

  void weigh(const std::uint32_t* node, double* sum) const {
    weigh(node, [this](std::size_t number) { return &values[number * width]; }, sum);
  }

  // The luckiest roll counts. A player who stands to lose by the end puts it off, so all of its
  // best moves must lead there.
  std::uint32_t steps_of(const std::uint32_t* node) const {
    std::uint32_t fewest = unfounded;
    const Branch* branch = &branches[*node];
    for (const std::uint32_t* first = node + 1;; ++branch) {
      const std::uint32_t* best = first;
      const std::uint32_t* last = first;
      while ((*last & ends_branch) == 0) {
        if (beats(merit(*++last, *branch), merit(*best, *branch))) best = last;
      }
      const bool delays = beats(0, merit(*best, *branch));
      std::uint32_t own = steps[target(*best)];
      for (; first <= last; ++first) {
        if (!is_as_good(*first, *best, *branch)) continue;
        own = delays ? std::max(own, steps[target(*first)]) : std::min(own, steps[target(*first)]);
      }
      fewest = std::min(fewest, own);
      if ((*last & ends_node) != 0) return fewest == unfounded ? unfounded : fewest + 1;
    }
  }

 private:
  // The lists are short and of every length, so a branch at the end of each would cost more than
  // these products do.
  template <class Values>
  DAMIER_DETAIL_INLINE double weigh_one(const std::uint32_t* node, Values values_of) const {
    constexpr double lowest = std::numeric_limits<double>::lowest() / 2;
    static constexpr std::array<double, 8> sign{1, 1, 1, 1, -1, -1, -1, -1};
    static constexpr std::array<double, 2> counts{0, 1};
    static constexpr std::array<double, 2> resets{0, lowest};
    const Branch* branch = &branches[*node];
    double sum = 0;
    for (double best = lowest;;) {
      const std::uint32_t edge = *++node;
      best = std::max(best, sign[edge % 8] * *values_of(target(edge)));
      sum += counts[edge & ends_branch] * branch->share * best;
      if ((edge & ends_node) != 0) return sum;
      best += resets[edge & ends_branch];
      branch += edge & ends_branch;
    }
  }

  double merit(std::uint32_t edge, const Branch& branch) const {
    const double value = values[target(edge) * width + branch.seat];
    return (edge & flips) != 0 ? -value : value;
  }

  bool is_as_good(std::uint32_t edge, std::uint32_t best, const Branch& branch) const {
    if (width == 1) return !beats(merit(best, branch), merit(edge, branch));
    return are_worth_the_same(&values[target(best) * width], &values[target(edge) * width], width);
  }
};

}  // namespace damier::detail
