// What the threads of one search share, and the small tools that both searches use.
#pragma once

#include <algorithm>
#include <cstddef>
#include <damier/core/detail/defaults.hpp>
#include <damier/core/repetition.hpp>
#include <damier/search/detail/table/table.hpp>
#include <damier/search/detail/whole/probe.hpp>
#include <damier/search/limits.hpp>
#include <optional>
#include <utility>
#include <vector>

namespace damier::detail {

template <class G, class E>
struct Context {
  const G& game;
  const E& evaluator;
  Table& table;
  const Options& options;
  const EarlierPositions& earlier;
  Probe probe{};
};

// A root move with its score and its line.
template <class Move>
struct Variation {
  std::vector<Move> line;
  Score score = 0;
  bool exact = false;
};

// One reusable array for each ply. It is on the heap because a wide game would overrun the stack.
template <class T>
class PlyArrays {
 public:
  // At least `count` elements, which stay in place while deeper plies are used.
  DAMIER_DETAIL_INLINE T* at(int ply, std::size_t count) {
    const auto index = static_cast<std::size_t>(ply);
    if (index >= arrays_.size() || arrays_[index].size() < count) [[unlikely]]
      grow(index, count);
    return arrays_[index].data();
  }

 private:
  DAMIER_DETAIL_COLD void grow(std::size_t index, std::size_t count) {
    if (index >= arrays_.size()) arrays_.resize(index + 8);
    arrays_[index].resize(count + 8);
  }

  std::vector<std::vector<T>> arrays_;
};

// Swaps the element of highest `priority` to `first`. Most nodes cut off after a move or two, so
// this beats sorting.
template <class T>
DAMIER_DETAIL_INLINE void bring_best_forward(T* first, T* last) {
  T* best = first;
  int highest = first->priority;
  for (T* other = first + 1; other < last; ++other) {
    best = other->priority > highest ? other : best;
    highest = other->priority > highest ? other->priority : highest;
  }
  std::swap(*first, *best);
}

// A stable sort, highest key first, for short lists. It asks for each key once, in order.
template <class T, class Key>
void sort_best_first(std::vector<T>& list, Key key) {
  std::vector<std::pair<int, std::size_t>> order;
  order.reserve(list.size());
  for (const T& element : list) order.emplace_back(-key(element), order.size());
  std::ranges::sort(order);
  std::vector<T> sorted;
  sorted.reserve(list.size());
  for (const auto& [rank, index] : order) sorted.push_back(std::move(list[index]));
  list = std::move(sorted);
}

}  // namespace damier::detail
