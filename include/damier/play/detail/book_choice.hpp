// Which moves a book plays. A child is searched a ply deeper than its parent saw it, and may refute
// the parent's choice. The book knows nothing of the moves that it has not stored, so it is then
// silent, until the maker has looked for a better one.
#pragma once

#include <damier/play/detail/book_tree.hpp>
#include <damier/search/any_engine.hpp>

namespace damier::detail {

inline bool is_lost(const AnyGame& game, Score score) {
  return score < 0 && is_distance(game, score);
}

// Whether a move that was expected to give so much has turned out clearly worse.
inline bool falls_short(const AnyGame& game, const BookTree& tree, Score score, Score expected) {
  if (is_lost(game, expected)) return false;
  if (score > 0 && is_distance(game, score)) return false;
  return is_lost(game, score) || score < expected - tree.header.tolerance;
}

// The stored moves with the best score. Where the position's own choice is known, another move
// competes only if both children were searched, and its own no less deeply.
inline std::vector<AnyResult> best_stored(const AnyGame& game, const BookTree& tree,
                                          std::size_t place, const AnyPosition& position) {
  const std::optional<std::size_t> chosen = tree.chosen_child(game, place);
  const auto competes = [&](std::size_t child) {
    const BookTree::Node& node = tree.nodes()[child];
    if (node.value.score == BookValue::unknown) return false;
    if (!chosen || child == *chosen || is_distance(game, node.value.score)) return true;
    const BookTree::Node& rival = tree.nodes()[*chosen];
    return node.source != BookTree::Source::parent && rival.source != BookTree::Source::parent &&
           node.value.depth >= rival.value.depth;
  };
  std::vector<AnyResult> best;
  for (const AnyMove& move : game.legal_moves(position)) {
    const AnyPosition child = game.apply(position, move);
    const auto known = tree.find(game, child);
    if (!known || !competes(*known)) continue;
    const Score score = Ply(game, position, child).for_parent(tree.nodes()[*known].value.score);
    if (!best.empty() && score > best.front().score) best.clear();
    if (best.empty() || score == best.front().score)
      best.push_back({.move = move, .score = score, .line = {move}});
  }
  return best;
}

inline std::vector<AnyResult> book_moves(const AnyGame& game, const BookTree& tree,
                                         const AnyPosition& position) {
  if (game.outcome(position)) return {};
  const auto place = tree.find(game, position);
  if (!place || tree.nodes()[*place].source == BookTree::Source::parent) return {};
  const BookTree::Node& node = tree.nodes()[*place];
  std::vector<AnyResult> best = best_stored(game, tree, *place, position);
  if (node.source == BookTree::Source::proved) {
    for (AnyResult& result : best) result.exact = true;
    return best;
  }
  if (best.empty()) return best;
  // Unless every move is proved to lose, a search may find one that does not.
  const Score score = best.front().score;
  const bool may_be_saved = is_lost(game, score) && node.search.value.depth != BookValue::exact;
  if (may_be_saved || falls_short(game, tree, score, node.search.value.score)) best.clear();
  return best;
}

}  // namespace damier::detail
