// Finds the groups of positions that all lead to each other: Tarjan's strongly connected
// components.
#pragma once

#include <damier/search/detail/whole/value_graph.hpp>
#include <damier/search/detail/whole/workshop.hpp>
#include <deque>

namespace damier::detail {

// The nodes of a graph, each group after all that it leads to. Within a group, a position mostly
// comes after its children.
struct Groups {
  std::vector<std::uint32_t> order;
  std::vector<bool> ends_group;

  // If the graph was listed breadth first, a large group does best in the reverse of that order.
  Groups(const ValueGraph& graph, bool is_listed, Workshop& workshop)
      : graph_(graph),
        is_listed_(is_listed),
        earliest_(workshop.array<std::uint32_t>(graph.nodes.size(), unseen)) {
    order.reserve(graph.nodes.size());
    for (std::size_t root = 0; root < graph.nodes.size(); ++root) {
      if (graph.nodes[root] == nullptr || earliest_[root] != unseen) continue;
      for (enter(static_cast<std::uint32_t>(root)); !path_.empty();) {
        if (!descend()) leave();
        workshop.spend(0);
      }
    }
    earliest_ = std::vector<std::uint32_t>();
  }

 private:
  static constexpr std::uint32_t unseen = 0;
  static constexpr std::uint32_t placed = UINT32_MAX;

  struct Frame {
    const std::uint32_t* next_edge;  // Null after the last.
    std::uint32_t number;
    std::uint32_t rank;  // In the order of the walk.
  };

  void enter(std::uint32_t number) {
    earliest_[number] = ++visits_;
    path_.push_back({graph_.nodes[number] + 1, number, visits_});
  }

  // Returns false if no child is unseen. An edge that it goes down is looked at again afterwards.
  bool descend() {
    for (Frame& frame = path_.back(); frame.next_edge != nullptr;) {
      const std::uint32_t edge = *frame.next_edge;
      const std::uint32_t child = ValueGraph::target(edge);
      if (child < earliest_.size() && earliest_[child] == unseen) {
        if (graph_.nodes[child] != nullptr) {
          enter(child);
          return true;
        }
        earliest_[child] = placed;
      }
      if (child < earliest_.size())
        earliest_[frame.number] = std::min(earliest_[frame.number], earliest_[child]);
      frame.next_edge = (edge & ValueGraph::ends_node) != 0 ? nullptr : frame.next_edge + 1;
    }
    return false;
  }

  // If it reaches nothing earlier, it and all that were left since it was entered are one group.
  void leave() {
    const Frame frame = path_.back();
    path_.pop_back();
    waiting_.push_back(frame.number);
    if (earliest_[frame.number] != frame.rank) return;
    auto first = waiting_.end();
    while (first != waiting_.begin() && earliest_[first[-1]] >= frame.rank)
      earliest_[*--first] = placed;
    const auto group = order.insert(order.end(), first, waiting_.end());
    if (is_listed_ && order.end() - group > 2048) std::sort(group, order.end(), std::greater());
    ends_group.resize(order.size());
    ends_group.back() = true;
    waiting_.erase(first, waiting_.end());
  }

  const ValueGraph& graph_;
  bool is_listed_;
  std::vector<std::uint32_t> earliest_;  // The least rank of an open position that each reaches.
  std::deque<Frame> path_;
  std::deque<std::uint32_t> waiting_;
  std::uint32_t visits_ = 0;
};

}  // namespace damier::detail
