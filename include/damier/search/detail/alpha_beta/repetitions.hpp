// Repetition along the search's path. Such a draw holds only on that path (the graph-history
// interaction problem), so this also tells which results depend on theirs.
#pragma once

#include <algorithm>
#include <array>
#include <damier/core/repetition.hpp>
#include <damier/search/limits.hpp>
#include <utility>

namespace damier::detail {

// A game without the rule pays nothing.
template <class G>
class Repetitions {
 public:
  Repetitions(const G& /*game*/, const EarlierPositions& /*earlier*/) {}

  static bool ends_game(const PositionOf<G>& /*position*/) { return false; }
  static bool repeats(const PositionOf<G>& /*position*/, int /*ply*/) { return false; }
  static int open() { return 0; }
  static bool close(int /*outer*/, int /*ply*/) { return false; }
};

template <HasRepetition G>
class Repetitions<G> {
 public:
  Repetitions(const G& game, const EarlierPositions& earlier) : game_(game), earlier_(earlier) {}

  // Whether the game so far has had it so often that it is a draw, on every path.
  bool ends_game(const PositionOf<G>& position) const { return earlier_.draws(game_, position); }

  // Puts the position on the path, and tells whether it is a draw there. One cycle on the path is
  // enough, however many the rule allows: a side that can win has no need of it.
  bool repeats(const PositionOf<G>& position, int ply) {
    const Key128 identity = path_[static_cast<std::size_t>(ply)] = identity_of(game_, position);
    for (int above = ply - 1; above >= 0; --above) {
      if (path_[static_cast<std::size_t>(above)] != identity) continue;
      highest_ = std::min(highest_, above);
      return true;
    }
    return false;
  }

  // Around the moves of a node: `close` tells whether a repetition below it reached above it.
  int open() { return std::exchange(highest_, max_depth); }
  bool close(int outer, int ply) {
    return std::exchange(highest_, std::min(highest_, outer)) < ply;
  }

 private:
  const G& game_;
  const EarlierPositions& earlier_;
  std::array<Key128, max_depth + 1> path_{};
  int highest_ = max_depth;
};

}  // namespace damier::detail
