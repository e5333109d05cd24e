// Value iteration over a group of positions that all lead to each other. It knows no game.
#pragma once

#include <algorithm>
#include <damier/core/detail/seats.hpp>
#include <damier/search/detail/budget.hpp>
#include <damier/search/detail/whole/position_store.hpp>
#include <span>

namespace damier::detail {

struct GraphEdge {
  std::uint32_t child;
  const double* values;  // The child's, which never move.
  double share;          // Of a roll.
};

// A position that is not over. Between two players only the first's value is stored, and the second
// seeks its opposite.
struct GraphNode {
  std::uint32_t number;
  std::uint32_t first_edge;
  std::uint32_t edges;
  std::uint8_t column;  // The value that the mover cares for,
  std::int8_t sense;    // and whether it wants more or less of it. It is 0 for the dice.
};

// Play that never ends is worth 0 to every seat.
class ValueIteration {
 public:
  // The `steps` of a position whose best play goes on for ever.
  static constexpr std::uint32_t endless = 1U << 30;

  // Every position that an edge leaves the group for is solved.
  ValueIteration(PositionStore& store, std::span<const GraphNode> nodes, const GraphEdge* edges,
                 NodeCounter& counter)
      : store_(store), nodes_(nodes), edges_(edges), counter_(counter), width_(store.width()) {}

  // Gives each position its values, its steps and its state. Returns false if a limit came first.
  bool solve() {
    bool settled = true;
    const GraphNode& first = nodes_.front();
    if (nodes_.size() > 1 ||
        std::ranges::count(edges_of(first), first.number, &GraphEdge::child) > 0) {
      settled = solve_cycles();
      if (counter_.stopped()) return false;
    } else {
      Change ignored;
      update(first, width_, 1, ignored);
      store_.record(first.number).steps = std::min(steps_of(first), endless);
    }
    for (const GraphNode& node : nodes_) {
      for (const GraphEdge& edge : edges_of(node))
        settled = settled && store_.record(edge.child).state != PositionStore::State::unsettled;
    }
    for (const GraphNode& node : nodes_) {
      store_.record(node.number).state =
          settled ? PositionStore::State::solved : PositionStore::State::unsettled;
    }
    return true;
  }

  // Whether the two have the same value for every seat.
  static bool are_worth_the_same(const PositionStore& store, std::uint32_t one,
                                 std::uint32_t other) {
    const double* const values = store.values(one);
    return std::equal(values, values + store.width(), store.values(other),
                      [](double a, double b) { return std::abs(a - b) <= rounding_of(a); });
  }

 private:
  static constexpr std::uint32_t unfounded = UINT32_MAX;

  struct Change {
    double moved = 0;    // The most that a value was off,
    double largest = 0;  // and the largest value.
  };

  std::span<const GraphEdge> edges_of(const GraphNode& node) const {
    return {edges_ + node.first_edge, node.edges};
  }

  // A player who may go round a cycle at will can keep up a value that an early sweep overrated. So
  // values that no way out of the cycle bears out start again from 0.
  bool solve_cycles() {
    constexpr int most_rounds = 500;
    bool settled = false;
    for (int round = 0; round < most_rounds && !counter_.stopped(); ++round) {
      // Three seats can chase each other's choices in a circle, which smaller steps may break.
      settled = iterate(1) || (width_ > 1 && iterate(0.25));
      count_steps();
      bool founded = true;
      for (const GraphNode& node : nodes_) {
        if (store_.record(node.number).steps != unfounded) continue;
        store_.record(node.number).steps = endless;
        if (settled) std::fill_n(store_.values(node.number), width_, 0);
        founded = false;
      }
      if (founded || !settled) return settled;
    }
    return false;
  }

  // Sweeps until only rounding is left, which is sure to six decimals even where the game goes
  // round a million times. Returns false if the changes stop shrinking.
  bool iterate(double stride) {
    // With one value for each position they always shrink, once word has gone round the group.
    const std::size_t patience =
        width_ == 1 ? 4096 + 2 * nodes_.size() : 64 + std::min<std::size_t>(nodes_.size(), 1000);
    double earlier_change = PayoffBounds{}.upper;
    for (std::size_t sweeps = 32;; sweeps *= 2) {
      double change = 0;
      for (std::size_t sweep = 0; sweep < sweeps; ++sweep) {
        const auto [moved, largest] = sweep_once(stride);
        if (moved <= 1e-14 * largest + 1e-30) return true;
        if (counter_.stopped()) return false;
        change = std::max(change, moved);
      }
      const double slowest = std::exp(-2e-8 * static_cast<double>(sweeps));
      if (2 * sweeps > patience && change > slowest * earlier_change) return false;
      earlier_change = change;
    }
  }

  // Gauss-Seidel: each position sees the newest values of the others.
  Change sweep_once(double stride) {
    Change change;
    // With a constant for the usual width, the compiler drops the loops over it.
    for (const GraphNode& node : nodes_)
      width_ == 1 ? update(node, 1, 1, change) : update(node, width_, stride, change);
    count_work();
    return change;
  }

  // An update costs far less than a visit, and counts for less.
  void count_work() {
    counter_.add(nodes_.size() / 8);
    counter_.tick();
  }

  // Moves the position's values towards those of its children.
  DAMIER_DETAIL_INLINE void update(const GraphNode& node, std::size_t width, double stride,
                                   Change& change) {
    const double* const chosen = node.sense == 0 ? nullptr : best_child(node, width);
    double* const values = store_.values(node.number);
    for (std::size_t column = 0; column < width; ++column) {
      double target = 0;
      if (chosen != nullptr) {
        target = chosen[column];
      } else {
        for (const GraphEdge& edge : edges_of(node)) target += edge.share * edge.values[column];
      }
      change = {std::max(change.moved, std::abs(target - values[column])),
                std::max(change.largest, std::abs(target))};
      values[column] = target + (1 - stride) * (values[column] - target);
    }
  }

  // Ties only matter where the other seats have values of their own.
  const double* best_child(const GraphNode& node, std::size_t width) const {
    const double* best = edges_[node.first_edge].values;
    for (const GraphEdge& edge : edges_of(node).subspan(1)) {
      const double* const values = edge.values;
      if (width == 1 ? node.sense * *values > node.sense * *best
                     : beats(values[node.column], best[node.column]))
        best = values;
    }
    return best;
  }

  // Bellman-Ford. A position is left `unfounded` if its value needs an end that never comes.
  void count_steps() {
    for (const GraphNode& node : nodes_) {
      const double* const values = store_.values(node.number);
      const bool is_zero = std::all_of(
          values, values + width_, [](double value) { return std::abs(value) <= rounding_of(0); });
      store_.record(node.number).steps = is_zero ? endless : unfounded;
    }
    for (bool changed = true; changed && !counter_.stopped(); count_work()) {
      changed = false;
      for (const GraphNode& node : nodes_) {
        std::uint32_t& steps = store_.record(node.number).steps;
        const std::uint32_t fewer = std::min(steps_of(node), steps);
        changed = std::exchange(steps, fewer) != fewer || changed;
      }
    }
  }

  // A player who stands to lose by the end puts it off, so all of its best moves must lead there.
  std::uint32_t steps_of(const GraphNode& node) const {
    const bool delays = beats(0, node.sense * store_.values(node.number)[node.column]);
    std::uint32_t fewest = unfounded;
    std::uint32_t most = 0;
    for (const GraphEdge& edge : edges_of(node)) {
      if (node.sense != 0 && !are_worth_the_same(store_, node.number, edge.child)) continue;
      fewest = std::min(fewest, store_.record(edge.child).steps);
      most = std::max(most, store_.record(edge.child).steps);
    }
    const std::uint32_t steps = delays ? std::max(most, fewest) : fewest;
    return steps == unfounded ? unfounded : steps + 1;
  }

  PositionStore& store_;
  std::span<const GraphNode> nodes_;
  const GraphEdge* edges_;
  NodeCounter& counter_;
  std::size_t width_;
};

}  // namespace damier::detail
