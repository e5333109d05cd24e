// The moves against which a game's strategy may fail, as a tree. A move with more doubts below it
// is likelier to be good, and so comes earlier.
#pragma once

#include <damier/core/hooks/solving.hpp>
#include <stdexcept>
#include <utility>
#include <vector>

namespace damier::detail {

// While one tree is being settled, others are added behind it, and dropped again.
template <class Position>
class Doubts {
 public:
  static constexpr int none = -1;

  std::vector<Doubt<Position>>& list() { return list_; }

  // Links those from `start` on, and returns the first at their root.
  int link(std::size_t start) {
    links_.resize(start);
    links_.resize(list_.size());
    int root = none;
    for (auto doubt = static_cast<int>(list_.size()); std::cmp_greater(doubt--, start);) {
      const int parent = (*this)[doubt].parent;
      if (parent != none && (std::cmp_less(parent, start) || parent >= doubt)) [[unlikely]]
        throw std::logic_error("a doubt's parent is not an earlier one of the same try_strategy");
      if (parent != none) link_of(parent).weight += link_of(doubt).weight;
      int* place = parent == none ? &root : &link_of(parent).first;
      while (*place != none && link_of(*place).weight > link_of(doubt).weight)
        place = &link_of(*place).next;
      link_of(doubt).next = std::exchange(*place, doubt);
    }
    return root;
  }

  void drop(std::size_t start) {
    list_.erase(list_.begin() + static_cast<std::ptrdiff_t>(start), list_.end());
  }

  const Doubt<Position>& operator[](int doubt) const {
    return list_[static_cast<std::size_t>(doubt)];
  }
  int first_below(int doubt) { return link_of(doubt).first; }
  int next_beside(int doubt) { return link_of(doubt).next; }

 private:
  struct Link {
    int weight = 1;
    int first = none;
    int next = none;
  };

  Link& link_of(int doubt) { return links_[static_cast<std::size_t>(doubt)]; }

  std::vector<Doubt<Position>> list_;
  std::vector<Link> links_;
};

}  // namespace damier::detail
