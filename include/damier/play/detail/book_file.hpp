// An opening book's file.
//
// It names moves, not keys, so it outlives any change to a game's `key`. Mirror images are worked
// out again as it is read.
#pragma once

#include <damier/core/detail/fingerprint.hpp>
#include <damier/core/lines.hpp>
#include <damier/play/detail/book_tree.hpp>
#include <damier/play/detail/mistake.hpp>
#include <span>

namespace damier::detail {

inline constexpr std::string_view book_kind = "damier-book";
inline constexpr int book_version = 2;
inline constexpr std::size_t most_book_bytes = std::size_t{64} << 20;

inline std::string book_rules(const AnyGame& game) {
  return fingerprint_rules(game, [&](const AnyMove& move, const AnyPosition& /*child*/) {
    return checksum(game.format_move(move));
  });
}

// What version 1 has in its place.
inline std::string first_book_rules(const AnyGame& game) {
  std::uint64_t print = 0;
  for (int round = 0, work = 0; round < 300 && work < 30'000; ++round) {
    AnyPosition position = game.start();
    for (int ply = 0; ply < 300 && !game.outcome(position); ++ply) {
      std::uint64_t least = UINT64_MAX;
      AnyMove drawn{};
      for (const AnyMove& move : game.legal_moves(position)) {
        const std::uint64_t hash = scramble(print + checksum(game.format_move(move)));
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

// PLY MOVE SCORE[*=] [DEPTH [MOVE SCORE DEPTH NODES MILLISECONDS]]. The last five are of its own
// search.
inline std::string format_book_node(int ply, const BookTree::Node& node) {
  constexpr std::array<std::string_view, 3> marks{"", "*", "="};
  std::string line = std::to_string(ply);
  const auto add = [&](const std::string& word) { line.append(" ").append(word); };
  add(node.move);
  add(std::to_string(node.value.score).append(marks[static_cast<std::size_t>(node.source)]));
  const BookSearch& search = node.search;
  const bool tells_search =
      node.source == BookTree::Source::searched &&
      (!search.move.empty() || search.value.score != node.value.score ||
       search.value.depth != node.value.depth || search.nodes > 0 || search.milliseconds > 0);
  if (tells_search || node.value.depth > 0) add(std::to_string(node.value.depth));
  if (!tells_search) return line;
  add(search.move.empty() ? "-" : search.move);
  add(std::to_string(search.value.score));
  add(std::to_string(search.value.depth));
  add(std::to_string(search.nodes));
  add(std::to_string(search.milliseconds));
  return line;
}

inline BookTree::Node read_book_node(std::span<const std::string_view> words) {
  const auto number = [](std::string_view word, long long least, long long most, const char* what) {
    const auto value = parse_integer<long long>(word);
    if (!value || *value < least || *value > most)
      throw InputError(in_quotes(word) + " is not " + what);
    return *value;
  };
  const auto value = [&](std::string_view score, std::string_view depth) {
    return BookValue{static_cast<Score>(number(score, -infinite_score, infinite_score, "a score")),
                     static_cast<int>(number(depth, 0, BookValue::exact, "a depth"))};
  };
  BookTree::Node node{.move = std::string(words[1])};
  std::string_view score = words[2];
  if (score.ends_with('*')) node.source = BookTree::Source::searched;
  if (score.ends_with('=')) node.source = BookTree::Source::proved;
  if (node.source != BookTree::Source::parent) score.remove_suffix(1);
  node.value = value(score, words.size() > 3 ? words[3] : "0");
  if (node.source == BookTree::Source::searched) node.search.value = node.value;
  if (words.size() > 4) {
    node.search = {std::string(words[4] == "-" ? "" : words[4]), value(words[5], words[6]),
                   static_cast<std::uint64_t>(number(words[7], 0, INT64_MAX, "a count of nodes")),
                   static_cast<std::uint64_t>(number(words[8], 0, INT64_MAX, "a time"))};
  }
  return node;
}

// A line for each position, below its parent.
inline std::string write_book(const BookTree& tree) {
  const std::vector<BookTree::Node>& nodes = tree.nodes();
  std::string text = "rules " + tree.header.rules + '\n' + format_options(tree.header.options) +
                     "\ntolerance " + std::to_string(tree.header.tolerance) + "\nmirrors";
  for (const unsigned way : tree.header.ways) text.append(" ").append(std::to_string(way));
  std::vector<std::vector<std::size_t>> children(nodes.size());
  for (std::size_t place = nodes.size(); place-- > 1;)
    children[nodes[place].parent].push_back(place);
  for (std::vector<std::pair<std::size_t, int>> stack{{0, 0}}; !stack.empty();) {
    const auto [place, ply] = stack.back();
    stack.pop_back();
    text.append("\n").append(format_book_node(ply, nodes[place]));
    for (const std::size_t child : children[place]) stack.emplace_back(child, ply + 1);
  }
  return seal(book_kind, book_version, text + '\n');
}

inline std::vector<unsigned> read_book_mirrors(const AnyGame& game, std::string_view line) {
  std::vector<unsigned> ways;
  for (const std::string_view word : split_words(line)) {
    if (word == "mirrors") continue;
    ways.push_back(parse_integer<unsigned>(word).value_or(0));
    if (ways.back() == 0 || ways.back() >= Symmetry<AnyGame>::ways(game) || ways.size() > 7)
      throw InputError(in_quotes(word) + " is not a mirror of this game's board");
  }
  return ways;
}

using NumberedLines = std::span<const std::pair<std::size_t, std::string>>;

inline void read_book_nodes(const AnyGame& game, NumberedLines lines, BookTree& tree) {
  constexpr std::size_t longest_line = 1000;
  std::vector<std::pair<std::size_t, Images>> path;
  for (const auto& [number, line] : lines) {
    try {
      const auto words = split_words(line);
      const bool whole = words.size() == 3 || words.size() == 4 || words.size() == 9;
      const auto ply = whole ? parse_integer<std::size_t>(words[0]) : std::nullopt;
      if (!ply || *ply > std::min(path.size(), longest_line))
        throw InputError(in_quotes(line) + " is not the next ply, a move and a score");
      path.erase(path.begin() + static_cast<std::ptrdiff_t>(*ply), path.end());
      BookTree::Node node = read_book_node(words);
      Images images = tree.start(game);
      if (!path.empty()) {
        const auto& [place, parent] = path.back();
        node.parent = place;
        images = parent.after(game, damier::parse_move(game, parent.position, node.move));
      }
      if (!node.search.move.empty()) damier::parse_move(game, images.position, node.search.move);
      const std::size_t count = tree.nodes().size();
      const std::size_t place = tree.put(game, images, node);
      if (!path.empty() && place != count) throw InputError("this position is there already");
      path.emplace_back(place, std::move(images));
    } catch (const InputError& error) {
      fail_at_line(number, error.what());
    }
  }
}

inline BookTree read_book(const AnyGame& game, std::istream& input) {
  // The checksum is of the lines, so it survives another system's line ends.
  std::string text;
  std::vector<std::pair<std::size_t, std::string>> lines;
  for (LineReader reader(input); const auto line = reader.next();) {
    if (is_comment(*line)) continue;
    text.append(lines.emplace_back(reader.number(), trim(*line)).second).append("\n");
    if (text.size() > most_book_bytes) throw InputError("the book is over the limit of 64 MB");
  }
  const bool first_version = unseal(book_kind, 1, book_version, text).version == 1;
  const std::size_t header_lines = first_version ? 3 : 5;
  if (lines.size() <= header_lines) throw InputError("the book is cut short");

  BookTree::Header header{.rules = book_rules(game)};
  if (lines[1].second != "rules " + (first_version ? first_book_rules(game) : header.rules))
    throw InputError("the book is for another game, or other rules");
  header.ways = read_book_mirrors(game, lines[header_lines - 1].second);
  if (first_version) {
    header.tolerance = usual_mistake(game) / 2;
  } else {
    header.options = read_options(lines[2].second);
    const auto tolerance = parse_integer(split_words(lines[3].second).back());
    if (!tolerance || *tolerance < 0 || *tolerance > infinite_score)
      fail_at_line(lines[3].first, in_quotes(lines[3].second) + " is not a tolerance");
    header.tolerance = *tolerance;
  }
  BookTree tree(game, std::move(header));
  read_book_nodes(game, NumberedLines(lines).subspan(header_lines), tree);
  return tree;
}

}  // namespace damier::detail
