// Random small games with dice and cycles, and their values by brute force.
#pragma once

#include <algorithm>
#include <cmath>
#include <damier/core/hooks.hpp>
#include <string>
#include <vector>

namespace reference {

// A position is the number of a node, and a move that of one of its edges.
struct Graph {
  struct Node {
    int seat = 0;
    bool rolls = false;
    std::vector<std::size_t> children{};  // None, once the game is over.
    std::vector<double> shares{};
    std::array<double, 3> payoffs{};  // Or else the guess at them.
  };
  using Position = std::size_t;
  using Move = std::size_t;

  std::vector<Node> nodes;

  // The last four nodes are ends. `grain` is the number of different payoffs, so a small one gives
  // ties.
  static Graph random(std::uint64_t seed, std::size_t size, int seats, bool cycles,
                      std::size_t grain) {
    damier::Random random(seed);
    Graph graph{std::vector<Node>(size)};
    for (std::size_t index = 0; index < size; ++index) {
      Node& node = graph.nodes[index];
      node.seat = static_cast<int>(random.below(static_cast<std::size_t>(seats)));
      for (double& payoff : node.payoffs)
        payoff =
            static_cast<double>(random.below(grain)) - std::floor(static_cast<double>(grain) / 2);
      if (index + 4 >= size) continue;
      node.rolls = random.chance(0.4);
      double sum = 0;
      for (std::size_t edges = 2 + random.below(2); edges > 0; --edges) {
        const std::size_t ahead = 1 + random.below(std::min<std::size_t>(size - index - 1, 9));
        node.children.push_back(cycles && random.chance(0.4) ? random.below(index + 1)
                                                             : index + ahead);
        sum += node.shares.emplace_back(edges == 3 ? random.below(3) : 1 + random.below(4));
      }
      for (double& share : node.shares) share /= sum;
    }
    return graph;
  }

  static Position start() { return 0; }
  bool is_chance(Position p) const { return nodes[p].rolls; }
  double probability(Position p, Move move) const { return nodes[p].shares[move]; }
  std::vector<Move> legal_moves(Position p) const {
    std::vector<Move> moves;
    while (moves.size() < nodes[p].children.size()) moves.push_back(moves.size());
    return moves;
  }
  Position apply(Position p, Move move) const { return nodes[p].children[move]; }
  static std::uint64_t key(Position p) { return p; }
  static std::string format_move(Move move) { return std::to_string(move); }
};

// Two players, and a margin of up to 9.
struct Duel : Graph {
  damier::Player to_move(Position p) const { return static_cast<damier::Player>(nodes[p].seat); }
  std::optional<damier::Score> outcome(Position p) const {
    return nodes[p].children.empty() ? std::optional(evaluate(p)) : std::nullopt;
  }
  damier::Score evaluate(Position p) const {
    return static_cast<damier::Score>(nodes[p].payoffs[0]);
  }
  static damier::Score max_margin() { return 9; }
};

struct Party : Graph {
  int seats = 3;

  int players() const { return seats; }
  int to_move(Position p) const { return nodes[p].seat; }
  std::optional<std::array<double, 3>> outcome(Position p) const {
    return nodes[p].children.empty() ? std::optional(nodes[p].payoffs) : std::nullopt;
  }
  std::array<double, 3> evaluate(Position p) const { return nodes[p].payoffs; }
};

// One move for each node.
using Strategy = std::vector<std::size_t>;

// The chance of being at each node in the very long run, by squaring the chain's matrix.
inline std::vector<double> destination(const Graph& graph, const Strategy& strategy,
                                       std::size_t from) {
  const std::size_t size = graph.nodes.size();
  std::vector<double> chain(size * size);
  for (std::size_t index = 0; index < size; ++index) {
    const Graph::Node& node = graph.nodes[index];
    if (node.children.empty()) chain[index * size + index] = 1;
    for (std::size_t edge = 0; edge < node.children.size(); ++edge) {
      const double chosen = edge == strategy[index] ? 1 : 0;
      chain[index * size + node.children[edge]] += node.rolls ? node.shares[edge] : chosen;
    }
  }
  for (int squaring = 0; squaring < 16; ++squaring) {
    std::vector<double> twice(size * size);
    for (std::size_t step = 0; step < size * size; ++step) {
      for (std::size_t to = 0; to < size && chain[step] != 0; ++to)
        twice[step / size * size + to] += chain[step] * chain[step % size * size + to];
    }
    chain = twice;
  }
  const auto row = chain.begin() + static_cast<std::ptrdiff_t>(from * size);
  return {row, row + static_cast<std::ptrdiff_t>(size)};
}

// `payoff(node)` is asked of the ends. Play without an end is worth 0.
inline double value_of(const Graph& graph, const Strategy& strategy, const auto& payoff,
                       std::size_t from = 0) {
  double value = 0;
  for (std::size_t index = 0; const double share : destination(graph, strategy, from)) {
    if (graph.nodes[index].children.empty()) value += share * payoff(index);
    ++index;
  }
  return value;
}

// The most that `worth(strategy)` can be made by changing the moves of one seat.
inline double best_over(const Graph& graph, int seat, Strategy strategy, const auto& worth,
                        std::size_t index = 0) {
  if (index == graph.nodes.size()) return worth(strategy);
  const Graph::Node& node = graph.nodes[index];
  double best = best_over(graph, seat, strategy, worth, index + 1);
  for (std::size_t tries = 1; tries < node.children.size() && node.seat == seat && !node.rolls;
       ++tries) {
    strategy[index] = (strategy[index] + 1) % node.children.size();
    best = std::max(best, best_over(graph, seat, strategy, worth, index + 1));
  }
  return best;
}

}  // namespace reference
