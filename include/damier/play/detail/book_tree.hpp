// What an opening book holds: a tree of moves from the start, with each position in it once.
#pragma once

#include <damier/core/any_game.hpp>
#include <damier/core/detail/grid_text.hpp>
#include <damier/core/detail/scoring.hpp>
#include <damier/core/detail/symmetry.hpp>
#include <damier/core/notation.hpp>
#include <optional>
#include <string>
#include <tuple>
#include <unordered_map>
#include <vector>

namespace damier::detail {

inline std::uint64_t book_key(const AnyGame& game, const AnyPosition& position) {
  if (game.hooks().key) return hash_fields(game.canonical_key(position), game.to_move(position))[0];
  if (game.hooks().grid) return hash_fields(pieces_of(game, position), game.to_move(position))[0];
  throw InputError("for a book, a game needs the hook key, or else rows, columns and piece_at");
}

// A position and its mirror images.
struct Images {
  AnyPosition position;
  std::vector<std::pair<unsigned, AnyPosition>> mirrors{};  // Each with its `Symmetry::way`.

  Images after(const AnyGame& game, const AnyMove& move) const {
    Images next{game.apply(position, move)};
    for (const auto& [way, mirrored] : mirrors) {
      if (auto image = Symmetry<AnyGame>(game, way).follow(mirrored, next.position))
        next.mirrors.emplace_back(way, std::move(*image));
    }
    return next;
  }

  std::uint64_t least_key(const AnyGame& game) const {
    std::uint64_t least = book_key(game, position);
    for (const auto& mirrored : mirrors) least = std::min(least, book_key(game, mirrored.second));
    return least;
  }
};

// A score for the side to move, and the depth of the search that gave it.
struct BookValue {
  static constexpr Score unknown = infinite_score;
  static constexpr int exact = 255;

  Score score = unknown;
  int depth = 0;  // Also 0 where a file does not say.

  // A search stops early once it has found a win or a loss, so that outranks a mere depth.
  std::tuple<bool, bool, bool, int> rank(const AnyGame& game) const {
    return {score != unknown, depth == exact, is_distance(game, score), depth};
  }
};

// What a position's own search found.
struct BookSearch {
  std::string move{};  // Empty where a file does not say: then the best child stands for it.
  BookValue value{};
  std::uint64_t nodes = 0;  // The limits that have been tried and reached.
  std::uint64_t milliseconds = 0;
};

class BookTree {
 public:
  // Where a score comes from. Only a position that was searched or proved is played from.
  enum class Source : std::uint8_t { parent, searched, proved };

  struct Node {
    std::size_t parent = 0;
    std::string move = "-";
    BookValue value{};  // The deepest known: its own, or what a parent's search said of it.
    Source source = Source::parent;
    BookSearch search{};
  };

  struct Header {
    std::string rules;                     // Their fingerprint.
    std::optional<std::string> options{};  // The program's, if the fingerprint may miss them.
    Score tolerance = 0;                   // A move that proves worse by more than this is refuted.
    std::vector<unsigned> ways{};          // The mirrors, as in `Symmetry::way`.
  };

  BookTree(const AnyGame& game, Header about) : header(std::move(about)) {
    put(game, start(game), {});
  }

  Header header;

  const std::vector<Node>& nodes() const { return nodes_; }

  std::optional<std::size_t> find(const AnyGame& game, const AnyPosition& position) const {
    const auto found = places_.find(book_key(game, position));
    return found == places_.end() ? std::nullopt : std::optional(found->second);
  }

  Images start(const AnyGame& game) const {
    Images images{game.start()};
    for (const unsigned way : header.ways) images.mirrors.emplace_back(way, images.position);
    return images;
  }

  // The position as the tree has it, which may be a mirror image of the one that found it.
  AnyPosition position_at(const AnyGame& game, std::size_t place) const {
    if (place == 0) return game.start();
    const AnyPosition parent = position_at(game, nodes_[place].parent);
    return game.apply(parent, damier::parse_move(game, parent, nodes_[place].move));
  }

  Images images_at(const AnyGame& game, std::size_t place) const {
    if (place == 0) return start(game);
    const Images parent = images_at(game, nodes_[place].parent);
    return parent.after(game, damier::parse_move(game, parent.position, nodes_[place].move));
  }

  // The child that the position's own search chose, if that is known.
  std::optional<std::size_t> chosen_child(const AnyGame& game, std::size_t place) const {
    const std::string& move = nodes_[place].search.move;
    if (move.empty()) return std::nullopt;
    const AnyPosition position = position_at(game, place);
    return find(game, game.apply(position, damier::parse_move(game, position, move)));
  }

  // Adds the position, or whatever `node` knows better of it. Returns its place. The move of
  // `node.search` must suit the position as the tree has it.
  std::size_t put(const AnyGame& game, const Images& images, const Node& node) {
    const auto [found, fresh] = places_.try_emplace(book_key(game, images.position), nodes_.size());
    const std::size_t place = found->second;
    if (!fresh) {
      improve(game, nodes_[place], node);
      return place;
    }
    nodes_.push_back(node);
    for (const auto& mirrored : images.mirrors)
      places_.try_emplace(book_key(game, mirrored.second), place);
    return place;
  }

  // Its children have shown that the position's own search was wrong.
  void correct(std::size_t place, std::string move, Score score) {
    Node& node = nodes_[place];
    node.search.move = std::move(move);
    node.search.value.score = score;
    node.value = {score, std::max(node.value.depth, node.search.value.depth)};
  }

  void merge(const AnyGame& game, const BookTree& other) {
    if (header.tolerance == 0) header.tolerance = other.header.tolerance;
    for (std::size_t place = 0; place < other.nodes_.size(); ++place) {
      Node node = other.nodes_[place];
      const Images theirs = other.images_at(game, place);
      std::optional<Images> ours;
      if (const auto known = find(game, theirs.position)) {
        ours = images_at(game, *known);
      } else {
        node.parent = find(game, other.position_at(game, node.parent)).value_or(0);
        const Images parent = images_at(game, node.parent);
        const auto move = move_to(game, parent, theirs);
        if (!move) continue;
        node.move = game.format_move(*move);
        ours = parent.after(game, *move);
      }
      if (std::string& chosen = node.search.move; !chosen.empty()) {
        const auto move = move_to(
            game, *ours, theirs.after(game, damier::parse_move(game, theirs.position, chosen)));
        chosen = move ? game.format_move(*move) : "";
      }
      put(game, *ours, node);
    }
  }

 private:
  // Another tree may hold the parent's mirror image, and so name the move otherwise.
  static std::optional<AnyMove> move_to(const AnyGame& game, const Images& parent,
                                        const Images& child) {
    std::vector<std::uint64_t> keys{book_key(game, child.position)};
    for (const auto& mirrored : child.mirrors) keys.push_back(book_key(game, mirrored.second));
    for (const AnyMove& move : game.legal_moves(parent.position)) {
      if (contains(keys, book_key(game, game.apply(parent.position, move)))) return move;
    }
    return std::nullopt;
  }

  static void improve(const AnyGame& game, Node& known, const Node& news) {
    const auto rank = [&](const Node& node, const BookValue& value) {
      return std::tuple(node.source == Source::proved, value.rank(game), node.source);
    };
    if (rank(news, news.value) > rank(known, known.value)) known.value = news.value;
    const BookSearch before = known.search;
    if (news.source > known.source ||
        (news.source == known.source && news.search.value.rank(game) > before.value.rank(game)))
      known.search = news.search;
    known.search.nodes = std::max(before.nodes, news.search.nodes);
    known.search.milliseconds = std::max(before.milliseconds, news.search.milliseconds);
    known.source = std::max(known.source, news.source);
  }

  std::vector<Node> nodes_;
  std::unordered_map<std::uint64_t, std::size_t> places_;
};

}  // namespace damier::detail
