// Solves the groups that a walk finds, one at a time, as graphs of their own.
#pragma once

#include <damier/search/detail/whole/position_store.hpp>
#include <damier/search/detail/whole/value_iteration.hpp>
#include <span>

namespace damier::detail {

struct GraphEdge {
  std::uint32_t child;
  double share;  // Of a roll.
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

class WalkedGroups {
 public:
  WalkedGroups(PositionStore& store, NodeCounter& counter) : store_(store), workshop_{counter} {
    graph_.width = store.width();
  }

  // Gives each position its values, its steps and its state. All else that they lead to is solved.
  // Returns false if a limit came first.
  bool solve(std::span<const GraphNode> nodes, const GraphEdge* edges) {
    settled_ = true;
    make_graph(nodes, edges);
    try {
      settled_ = ValueIteration(graph_, 0, nodes.size(), workshop_, workshop_.progress).solve() &&
                 settled_;
    } catch (const Stopped&) {
      return false;
    }
    for (std::size_t place = 0; const GraphNode& node : nodes) {
      std::copy_n(&graph_.values[place * graph_.width], graph_.width, store_.values(node.number));
      store_.record(node.number).steps = graph_.steps[place++];
      store_.record(node.number).state = settled_ ? State::solved : State::unsettled;
    }
    return true;
  }

 private:
  using State = PositionStore::State;

  void make_graph(std::span<const GraphNode> nodes, const GraphEdge* edges) {
    std::size_t words = 0;
    for (std::uint32_t place = 0; const GraphNode& node : nodes) {
      store_.record(node.number).steps = place++;
      words += 1 + node.edges;
    }
    if (words > ValueGraph::most_positions) throw TooManyPositions(nodes.size());
    words_.resize(words);
    graph_.nodes.clear();
    graph_.branches.clear();
    graph_.values.assign(nodes.size() * graph_.width, 0);
    graph_.steps.assign(nodes.size(), 0);
    for (std::uint32_t* word = words_.data(); const GraphNode& node : nodes) {
      graph_.nodes.push_back(word);
      *word = static_cast<std::uint32_t>(graph_.branches.size());
      if (node.sense != 0) graph_.branches.push_back({1.0 * node.sense, node.column});
      const std::uint32_t flags = (node.sense == 0 ? ValueGraph::ends_branch : 0) |
                                  (node.sense < 0 ? ValueGraph::flips : 0);
      for (const GraphEdge& edge : std::span(edges + node.first_edge, node.edges)) {
        *++word = ValueGraph::edge_to(place_in_graph(edge.child), flags);
        if (node.sense == 0) graph_.branches.push_back({edge.share, 0});
      }
      *word++ |= ValueGraph::ends_branch | ValueGraph::ends_node;
    }
  }

  std::size_t place_in_graph(std::uint32_t number) {
    const PositionStore::Record& record = store_.record(number);
    if (record.state == State::open) return record.steps;
    settled_ = settled_ && record.state == State::solved;
    for (const double value : std::span(store_.values(number), graph_.width))
      graph_.values.push_back(value);
    graph_.steps.push_back(record.steps);
    return graph_.steps.size() - 1;
  }

  PositionStore& store_;
  Workshop workshop_;
  ValueGraph graph_;
  std::vector<std::uint32_t> words_;
  bool settled_ = true;
};

}  // namespace damier::detail
