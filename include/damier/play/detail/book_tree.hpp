// What an opening book holds: a tree of moves from the start, with each position in it once.
//
// The file names moves, not keys, so it outlives any change to a game's `key`. Mirror images are
// worked out again as it is read.
#pragma once

#include <damier/core/detail/grid_text.hpp>
#include <damier/core/detail/packing.hpp>
#include <damier/core/detail/symmetry.hpp>
#include <damier/core/lines.hpp>
#include <damier/core/notation.hpp>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

namespace damier::detail {

inline constexpr std::string_view book_kind = "damier-book";
inline constexpr int book_version = 1;
inline constexpr std::size_t most_book_bytes = std::size_t{64} << 20;

template <class G>
std::uint64_t book_key([[maybe_unused]] const G& game,
                       [[maybe_unused]] const PositionOf<G>& position) {
  if constexpr (HasCanonicalKey<G>) {
    return hash_fields(game.canonical_key(position), game.to_move(position))[0];
  } else if constexpr (HasKey<G>) {
    return hash_fields(game.key(position), game.to_move(position))[0];
  } else if constexpr (HasGrid<G>) {
    return hash_fields(pieces_of(game, position), game.to_move(position))[0];
  } else {
    throw InputError("for a book, a game needs the hook key, or else rows, columns and piece_at");
  }
}

// Tells rules apart by some games, whose moves are drawn by their names and so in no order.
template <class G>
std::string rules_fingerprint(const G& game) {
  std::uint64_t print = 0;
  for (int round = 0, work = 0; round < 300 && work < 30'000; ++round) {
    PositionOf<G> position = game.start();
    for (int ply = 0; ply < 300 && !game.outcome(position); ++ply) {
      std::uint64_t least = UINT64_MAX;
      MoveOf<G> drawn{};
      for (const MoveOf<G> move : game.legal_moves(position)) {
        const std::uint64_t hash = scramble(print + checksum(std::string(game.format_move(move))));
        if (hash <= least) drawn = move;
        least = std::min(least, hash);
        ++work;
      }
      print = hash_fields(least, game.legal_moves(position).size(), game.to_move(position))[0];
      position = game.apply(position, drawn);
    }
    print = hash_fields(print, game.outcome(position).value_or(infinite_score))[0];
  }
  return std::to_string(print >> 32);
}

// A position and its mirror images.
template <class G>
struct Images {
  PositionOf<G> position;
  std::vector<std::pair<unsigned, PositionOf<G>>> twins{};  // Each with its `Symmetry::way`.

  Images after(const G& game, const MoveOf<G>& move) const {
    Images next{game.apply(position, move)};
    for (const auto& [way, twin] : twins) {
      if (auto image = Symmetry<G>(game, way).follow(twin, next.position))
        next.twins.emplace_back(way, std::move(*image));
    }
    return next;
  }

  std::uint64_t least_key(const G& game) const {
    std::uint64_t least = book_key(game, position);
    for (const auto& twin : twins) least = std::min(least, book_key(game, twin.second));
    return least;
  }
};

class BookTree {
 public:
  // Where a score comes from. Only a position that was searched or proved is played from.
  enum class Source : std::uint8_t { parent, searched, proved };

  static constexpr Score unknown = infinite_score;

  struct Node {
    std::size_t parent = 0;
    std::string move = "-";
    Score score = 0;  // For the side to move.
    Source source = Source::parent;
  };

  template <class G>
  BookTree(const G& game, std::vector<unsigned> ways)
      : rules_(rules_fingerprint(game)), ways_(std::move(ways)) {
    put(game, start(game), {});
  }

  template <class G>
  static BookTree read(const G& game, std::istream& input);

  const std::vector<Node>& nodes() const { return nodes_; }

  template <class G>
  std::optional<std::size_t> find(const G& game, const PositionOf<G>& position) const {
    const auto found = places_.find(book_key(game, position));
    return found == places_.end() ? std::nullopt : std::optional(found->second);
  }

  // The position as the tree has it, which may be a mirror image of the one that found it.
  template <class G>
  Images<G> images_at(const G& game, std::size_t place) const {
    if (place == 0) return start(game);
    const Images<G> parent = images_at(game, nodes_[place].parent);
    return parent.after(game, damier::parse_move(game, parent.position, nodes_[place].move));
  }

  // Adds the position, or gives it a score from a better source. Returns its place.
  template <class G>
  std::size_t put(const G& game, const Images<G>& images, const Node& node) {
    const auto [found, fresh] = places_.try_emplace(book_key(game, images.position), nodes_.size());
    const std::size_t place = found->second;
    if (fresh) {
      nodes_.push_back(node);
      for (const auto& twin : images.twins) places_.try_emplace(book_key(game, twin.second), place);
    } else if (node.source > nodes_[place].source || nodes_[place].score == unknown) {
      nodes_[place].score = node.score;
      nodes_[place].source = node.source;
    }
    return place;
  }

  template <class G>
  void merge(const G& game, const BookTree& other) {
    for (std::size_t place = 0; place < other.nodes_.size(); ++place) {
      Node node = other.nodes_[place];
      node.parent = find(game, other.images_at(game, node.parent).position).value_or(0);
      const Images<G> wanted = other.images_at(game, place);
      if (const auto known = find(game, wanted.position)) {
        put(game, images_at(game, *known), node);
        continue;
      }
      // This tree may hold the parent's mirror image, and so needs the move's.
      const Images<G> parent = images_at(game, node.parent);
      for (const MoveOf<G> move : game.legal_moves(parent.position)) {
        const Images<G> child = parent.after(game, move);
        node.move = game.format_move(move);
        if (child.least_key(game) == wanted.least_key(game)) put(game, child, node);
      }
    }
  }

  // A line for each position, below its parent: its ply, the move to it, its score and its source.
  std::string file() const {
    std::string text = "rules " + rules_ + "\nmirrors";
    for (const unsigned way : ways_) text.append(" ").append(std::to_string(way));
    std::vector<std::vector<std::size_t>> children(nodes_.size());
    for (std::size_t place = nodes_.size(); place-- > 1;)
      children[nodes_[place].parent].push_back(place);
    for (std::vector<std::pair<std::size_t, int>> stack{{0, 0}}; !stack.empty();) {
      const auto [place, ply] = stack.back();
      stack.pop_back();
      const Node& node = nodes_[place];
      text.append("\n").append(std::to_string(ply)).append(" ").append(node.move).append(" ");
      text.append(std::to_string(node.score)).append(marks[static_cast<std::size_t>(node.source)]);
      for (const std::size_t child : children[place]) stack.emplace_back(child, ply + 1);
    }
    return seal(book_kind, book_version, text + '\n');
  }

 private:
  static constexpr std::array<std::string_view, 3> marks{"", "*", "="};
  static constexpr std::size_t longest_line = 1000;

  template <class G>
  Images<G> start(const G& game) const {
    Images<G> images{game.start()};
    for (const unsigned way : ways_) images.twins.emplace_back(way, images.position);
    return images;
  }

  static Node read_node(std::string_view move, std::string_view score) {
    Node node{.move = std::string(move)};
    if (score.ends_with('*')) node.source = Source::searched;
    if (score.ends_with('=')) node.source = Source::proved;
    const auto value = parse_integer(score.substr(0, score.find_first_of("*=")));
    if (!value || *value < -infinite_score || *value > infinite_score)
      throw InputError(in_quotes(score) + " is not a score");
    node.score = *value;
    return node;
  }

  template <class G>
  static std::vector<unsigned> read_ways(const G& game, std::string_view line) {
    std::vector<unsigned> ways;
    for (const std::string_view word : split_words(line)) {
      if (word == "mirrors") continue;
      ways.push_back(parse_integer<unsigned>(word).value_or(0));
      if (ways.back() == 0 || ways.back() >= Symmetry<G>::ways(game) || ways.size() > 7)
        throw InputError(in_quotes(word) + " is not a mirror of this game's board");
    }
    return ways;
  }

  std::string rules_;
  std::vector<unsigned> ways_;
  std::vector<Node> nodes_;
  std::unordered_map<std::uint64_t, std::size_t> places_;
};

template <class G>
BookTree BookTree::read(const G& game, std::istream& input) {
  // The checksum is of the lines, so it survives another system's line ends.
  std::string text;
  std::vector<std::pair<std::size_t, std::string>> lines;
  for (LineReader reader(input); const auto line = reader.next();) {
    if (is_comment(*line)) continue;
    text.append(lines.emplace_back(reader.number(), trim(*line)).second).append("\n");
    if (text.size() > most_book_bytes) throw InputError("the book is over the limit of 64 MB");
  }
  unseal(book_kind, book_version, text);
  if (lines.size() < 4) throw InputError("the book is cut short");
  if (lines[1].second != "rules " + rules_fingerprint(game))
    throw InputError("the book is for another game, or other rules");

  BookTree tree(game, read_ways(game, lines[2].second));
  std::vector<std::pair<std::size_t, Images<G>>> path;
  for (const auto& [number, line] : std::span(lines).subspan(3)) {
    try {
      const auto words = split_words(line);
      const auto ply = words.size() == 3 ? parse_integer<std::size_t>(words[0]) : std::nullopt;
      if (!ply || *ply > std::min(path.size(), longest_line))
        throw InputError(in_quotes(line) + " is not the next ply, a move and a score");
      path.erase(path.begin() + static_cast<std::ptrdiff_t>(*ply), path.end());
      Node node = read_node(words[1], words[2]);
      Images<G> images = tree.start(game);
      if (!path.empty()) {
        const auto& [place, parent] = path.back();
        node.parent = place;
        images = parent.after(game, damier::parse_move(game, parent.position, node.move));
      }
      const std::size_t count = tree.nodes_.size();
      const std::size_t place = tree.put(game, images, node);
      if (!path.empty() && place != count) throw InputError("this position is there already");
      path.emplace_back(place, std::move(images));
    } catch (const InputError& error) {
      fail_at_line(number, error.what());
    }
  }
  return tree;
}

}  // namespace damier::detail
