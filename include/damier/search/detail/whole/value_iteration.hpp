// Value iteration over a group of positions that all lead to each other.
#pragma once

#include <damier/search/detail/whole/value_graph.hpp>
#include <damier/search/detail/whole/workshop.hpp>

namespace damier::detail {

// Play that never ends is worth 0 to every seat. The number of threads changes no digit.
class ValueIteration {
 public:
  // The group is the positions from `first` up to `last`. All that it leads to is solved.
  // `progress` hears the fraction done, if the group is large.
  ValueIteration(ValueGraph& graph, std::size_t first, std::size_t last, Workshop& workshop,
                 const std::function<void(double)>& progress)
      : graph_(graph),
        first_(first),
        last_(last),
        width_(graph.width),
        workshop_(workshop),
        progress_(progress) {}

  bool is_cycle() const {
    if (size() > 1) return true;
    for (const std::uint32_t* edge = graph_.nodes[first_] + 1;; ++edge) {
      if (ValueGraph::target(*edge) == first_) return true;
      if ((*edge & ValueGraph::ends_node) != 0) return false;
    }
  }

  // Gives each position its values and its steps. Returns whether they have settled.
  bool solve() {
    if (is_cycle()) return solve_cycles();
    graph_.weigh(graph_.nodes[first_], &graph_.values[first_ * width_]);
    graph_.steps[first_] = std::min(graph_.steps_of(graph_.nodes[first_]), ValueGraph::endless);
    return true;
  }

 private:
  struct Change {
    double moved = 0;    // The most that a value was off,
    double largest = 0;  // and the largest value.

    void note(Change other) {
      *this = {std::max(moved, other.moved), std::max(largest, other.largest)};
    }
  };

  static constexpr std::size_t lane = 2048;

  std::size_t size() const { return last_ - first_; }
  bool is_large() const { return size() >= 64 * lane; }

  // A player who may go round a cycle at will can keep up a value that an early sweep overrated. So
  // values that no way out of the cycle bears out start again from 0. That can overrate the other
  // side's in turn, so later they first find their level while all the others are held.
  bool solve_cycles() {
    const int most_rounds = width_ == 1 ? 20'000 : 500;
    for (int round = 0; round < most_rounds; ++round) {
      if (!settle()) {
        count_steps();
        break;
      }
      std::size_t unfounded = clear_unfounded();
      if (unfounded == 0) return true;
      holds_founded_ = width_ == 1 && round >= 2;
      for (std::size_t before = SIZE_MAX; holds_founded_ && unfounded > 0 && unfounded < before;) {
        settle();
        before = std::exchange(unfounded, clear_unfounded());
      }
      holds_founded_ = false;
    }
    std::replace(&graph_.steps[first_], &graph_.steps[first_] + size(), ValueGraph::unfounded,
                 ValueGraph::endless);
    return false;
  }

  // Returns their number.
  std::size_t clear_unfounded() {
    count_steps();
    std::size_t cleared = 0;
    for (std::size_t number = first_; number < last_; ++number) {
      if (graph_.steps[number] != ValueGraph::unfounded) continue;
      std::fill_n(&graph_.values[number * width_], width_, 0);
      ++cleared;
    }
    return cleared;
  }

  // Values can chase each other round a cycle: overrated ones where there are dice, or three seats'
  // choices. Smaller steps break the first, and may break the second.
  bool settle() {
    if (width_ > 1) {
      const std::size_t patience = 64 + std::min<std::size_t>(size(), 1000);
      return iterate(1, patience) || iterate(0.25, patience);
    }
    const std::size_t until_all_have_heard = 4096 + 2 * size();
    if (!has_rolls()) return iterate(1, until_all_have_heard);
    return iterate(1, 0) || iterate(0.75, until_all_have_heard);
  }

  // Sweeps until only rounding is left, which is sure to six decimals even where the game goes
  // round a million times; or in a big group, until ten are and the changes shrink fast. Returns
  // false if they stop shrinking.
  bool iterate(double stride, std::size_t patience) {
    const double enough = size() > lane ? 1e-10 : 0;
    double last_moved = 0;
    double earlier_change = PayoffBounds{}.upper;
    for (std::size_t sweeps = 32;; sweeps *= 2) {
      double change = 0;
      for (std::size_t sweep = 0; sweep < sweeps; ++sweep) {
        const auto [moved, largest] = is_large() ? sweep_in_lanes(stride) : sweep_alone(stride);
        const bool shrinks_fast = moved < 0.9 * std::exchange(last_moved, moved);
        if (moved <= 1e-14 * largest + 1e-30 ||
            (shrinks_fast && moved <= enough * std::min(largest, 100.0)))
          return true;
        if (is_large() && progress_ && moved < largest)
          progress_(std::min(std::log(moved / largest) / std::log(enough), 1.0));
        change = std::max(change, moved);
      }
      const double slowest = std::exp(-2e-8 * static_cast<double>(sweeps));
      if (2 * sweeps > patience && change > slowest * earlier_change) return false;
      earlier_change = change;
    }
  }

  // Gauss-Seidel: each position sees the newest values of the others. An update costs far less than
  // a visit, and counts for less.
  Change sweep_alone(double stride) {
    workshop_.spend(size() / 8);
    double* const values = graph_.values.data();
    return update(first_, last_, values + first_ * width_, stride,
                  [values](std::size_t place) { return values + place; });
  }

  // The same in rounds of lanes, which threads share. A lane sees its own new values, and those of
  // the others once the round is over.
  Change sweep_in_lanes(double stride) {
    const std::size_t lanes = std::min<std::size_t>(size() / lane / 4, 256);
    std::vector<Change> changes(lanes);
    fresh_.resize(lanes * lane * width_);
    double* const values = graph_.values.data();
    for (std::size_t begin = first_; begin < last_; begin += lanes * lane) {
      const std::size_t count = std::min(lanes * lane, last_ - begin);
      workshop_.in_chunks(count, lane, [&](std::size_t from, std::size_t to) {
        const std::size_t offset = (begin + from) * width_;
        const std::size_t held = (to - from) * width_;
        double* const own = &fresh_[from * width_];
        std::copy_n(values + offset, held, own);
        changes[from / lane].note(
            update(begin + from, begin + to, own, stride, [=](std::size_t place) {
              return place - offset < held ? own + (place - offset) : values + place;
            }));
      });
      std::copy_n(fresh_.data(), count * width_, values + begin * width_);
    }
    Change change;
    for (const Change other : changes) change.note(other);
    return change;
  }

  // Moves the positions' values, which are at `own`, towards those of their children.
  template <class Locate>
  Change update(std::size_t first, std::size_t last, double* own, double stride,
                Locate locate) const {
    Change change;
    std::array<double, max_seats> targets{};
    const std::size_t width = width_;
    const auto values_of = [&](std::size_t number) { return locate(number * width); };
    for (std::size_t number = first; number < last; ++number) {
      if (number + 12 < last) {
        prefetch(graph_.nodes[number + 12]);
        prefetch(graph_.nodes[number + 12] + 15);
      }
      if (holds_founded_ && graph_.steps[number] != ValueGraph::unfounded) {
        own += width;
        continue;
      }
      graph_.weigh(graph_.nodes[number], values_of, targets.data());
      for (std::size_t seat = 0; seat < width; ++seat, ++own) {
        change.note({std::abs(targets[seat] - *own), std::abs(targets[seat])});
        *own = targets[seat] + (1 - stride) * (*own - targets[seat]);
      }
    }
    return change;
  }

  // Bellman-Ford. A position is left `unfounded` if its value needs an end that never comes. In a
  // large group with dice, the first count that a position gets will do, since play only needs it
  // to fall.
  void count_steps() {
    for (std::size_t number = first_; number < last_; ++number) {
      const double* const values = &graph_.values[number * width_];
      const bool is_zero = std::all_of(
          values, values + width_, [](double value) { return std::abs(value) <= rounding_of(0); });
      graph_.steps[number] = is_zero ? ValueGraph::endless : ValueGraph::unfounded;
    }
    const bool is_rough = size() > lane && has_rolls();
    for (bool changed = true; changed; workshop_.spend(size() / 8)) {
      changed = false;
      for (std::size_t number = first_; number < last_; ++number) {
        std::uint32_t& steps = graph_.steps[number];
        if (is_rough && steps != ValueGraph::unfounded) continue;
        const std::uint32_t fewer = std::min(graph_.steps_of(graph_.nodes[number]), steps);
        changed = std::exchange(steps, fewer) != fewer || changed;
      }
    }
  }

  bool has_rolls() const {
    return std::any_of(
        &graph_.nodes[first_], &graph_.nodes[first_] + size(),
        [this](const std::uint32_t* node) { return std::abs(graph_.branches[*node].share) < 1; });
  }

  ValueGraph& graph_;
  std::size_t first_;
  std::size_t last_;
  std::size_t width_;
  Workshop& workshop_;
  const std::function<void(double)>& progress_;
  std::vector<double> fresh_;
  bool holds_founded_ = false;
};

}  // namespace damier::detail
