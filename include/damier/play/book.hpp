// An opening book, for any game. book_maker.hpp makes one.
#pragma once

#include <damier/core/repetition.hpp>
#include <damier/play/detail/book_choice.hpp>
#include <damier/play/detail/book_file.hpp>
#include <damier/search/limits.hpp>
#include <sstream>
#include <string>
#include <vector>

namespace damier {

/// The scores of positions near the start. Mirror images are stored once, where the game has a grid
/// or `canonical_key`. Every call must be given the game that it was made for, which needs `key` or
/// a grid. A `Computer` plays from `Settings::book`.
class Book {
 public:
  /// An empty book. Throws `InputError` if the game has neither hook.
  explicit Book(const AnyGame& game) : tree_(game, header_for(game)) {}

  /// Reads a book's file. Throws `InputError` if it is for other rules, or damaged.
  Book(const AnyGame& game, std::istream& file) : tree_(detail::read_book(game, file)) {}

  /// The same, from the file's contents.
  Book(const AnyGame& game, const std::string& contents)
      : Book(game, std::istringstream(contents)) {}

  /// The contents of its file, in version 2 of the format.
  std::string file() const { return detail::write_book(tree_); }

  /// The positions that were searched or proved for it.
  std::size_t size() const {
    return static_cast<std::size_t>(std::ranges::count_if(
        tree_.nodes(), [](const auto& node) { return node.source != Source::parent; }));
  }

  /// Adds what another book of the same game knows. Of two scores, the deeper stays.
  void merge(const AnyGame& game, const Book& other) { tree_.merge(game, other.tree_); }

  /// The moves that it finds equally best; none outside the book, or where its own deeper lines
  /// speak against them. `exact` says only that the score's sign is proved.
  template <CheckedGame G>
  std::vector<Result<MoveOf<G>>> moves(const G& game, const PositionOf<G>& position) const {
    return detail::convert<std::vector<Result<MoveOf<G>>>>(
        detail::book_moves(game, tree_, detail::convert<AnyPosition>(position)));
  }

  /// The same, but none once the game so far has gone round in a circle, or is about to end in one:
  /// the book's scores know no history.
  template <CheckedGame G>
  std::vector<Result<MoveOf<G>>> moves(const G& game, const PositionOf<G>& position,
                                       const EarlierPositions& earlier) const {
    if (!earlier.empty()) {
      if (earlier.has(game, position)) return {};
      for (MoveOf<G> move : game.legal_moves(position)) {
        if (earlier.has(game, game.apply(position, move))) return {};
      }
    }
    return moves(game, position);
  }

 private:
  using Source = detail::BookTree::Source;
  friend detail::BookTree& tree_of(Book& book) { return book.tree_; }

  Book(const AnyGame& game, std::istringstream&& file) : Book(game, file) {}

  static detail::BookTree::Header header_for(const AnyGame& game) {
    detail::BookTree::Header header{.rules = detail::book_rules(game)};
    for (const auto& symmetry : detail::Symmetry<AnyGame>::all_of(game))
      header.ways.push_back(symmetry.way());
    return header;
  }

  detail::BookTree tree_;
};

}  // namespace damier
