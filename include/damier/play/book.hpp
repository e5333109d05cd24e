// An opening book, for any game. book_maker.hpp makes one.
#pragma once

#include <damier/core/repetition.hpp>
#include <damier/play/detail/book_tree.hpp>
#include <damier/search/limits.hpp>
#include <sstream>
#include <string>
#include <vector>

namespace damier {

namespace detail {
template <class G>
class BookMaker;
}

/// The scores of positions near the start. Mirror images are stored once, where the game has a grid
/// or `canonical_key`. Every call must be given the game that it was made for, which needs `key` or
/// a grid. A `Computer` plays from `Settings::book`.
class Book {
 public:
  /// An empty book. Throws `InputError` if the game has neither hook.
  template <class G, class = MoveOf<G>>
  explicit Book(const G& game) : tree_(game, ways_of(game)) {}

  /// Reads a book's file. Throws `InputError` if it is for other rules, or damaged.
  template <NotatedGame G>
  Book(const G& game, std::istream& file) : tree_(detail::BookTree::read(game, file)) {}

  /// The same, from the file's contents.
  template <NotatedGame G>
  Book(const G& game, const std::string& contents) : Book(game, std::istringstream(contents)) {}

  /// The contents of its file, in version 1 of the format.
  std::string file() const { return tree_.file(); }

  /// The positions for which it has a move.
  std::size_t size() const {
    return static_cast<std::size_t>(std::ranges::count_if(
        tree_.nodes(), [](const auto& node) { return node.source != Source::parent; }));
  }

  /// Adds what another book of the same game knows.
  template <NotatedGame G>
  void merge(const G& game, const Book& other) {
    tree_.merge(game, other.tree_);
  }

  /// The moves that it finds equally best; none, outside the book. `exact` says only that the
  /// score's sign is proved.
  template <CheckedGame G>
  std::vector<Result<MoveOf<G>>> moves(const G& game, const PositionOf<G>& position) const {
    const auto place = game.outcome(position) ? std::nullopt : tree_.find(game, position);
    const Source source = place ? tree_.nodes()[*place].source : Source::parent;
    std::vector<Result<MoveOf<G>>> best;
    if (source == Source::parent) return best;
    for (const MoveOf<G> move : game.legal_moves(position)) {
      const PositionOf<G> child = game.apply(position, move);
      const auto known = tree_.find(game, child);
      if (!known || tree_.nodes()[*known].score == detail::BookTree::unknown) continue;
      const Score score =
          detail::Ply(game, position, child).for_parent(tree_.nodes()[*known].score);
      if (!best.empty() && score > best.front().score) best.clear();
      if (best.empty() || score == best.front().score)
        best.push_back({.move = move, .score = score, .line = {move}});
    }
    for (Result<MoveOf<G>>& result : best) result.exact = source == Source::proved;
    return best;
  }

  /// The same, but none once the game so far has gone round in a circle, or is about to end in one:
  /// the book's scores know no history.
  template <CheckedGame G>
  std::vector<Result<MoveOf<G>>> moves(const G& game, const PositionOf<G>& position,
                                       const EarlierPositions& earlier) const {
    if constexpr (HasRepetition<G>) {
      if (earlier.has(game, position)) return {};
      for (const MoveOf<G> move : game.legal_moves(position)) {
        if (earlier.has(game, game.apply(position, move))) return {};
      }
    }
    return moves(game, position);
  }

 private:
  using Source = detail::BookTree::Source;
  template <class>
  friend class detail::BookMaker;

  template <class G>
  Book(const G& game, std::istringstream&& file) : Book(game, file) {}

  template <class G>
  static std::vector<unsigned> ways_of(const G& game) {
    std::vector<unsigned> ways;
    for (const auto& symmetry : detail::Symmetry<G>::all_of(game)) ways.push_back(symmetry.way());
    return ways;
  }

  detail::BookTree tree_;
};

}  // namespace damier
