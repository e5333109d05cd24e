// The searches behind a book's scores: the first one, a deeper one, and the hunt for a better move
// where the children have refuted the choice.
#pragma once

#include <damier/play/detail/book_choice.hpp>

namespace damier::detail {

class BookSearcher {
 public:
  using Source = BookTree::Source;

  BookSearcher(const AnyGame& game, AnyEngine& engine, BookTree& tree, Limits limits)
      : game_(game), engine_(engine), tree_(tree), limits_(std::move(limits)) {
    if (!limits_.is_bounded()) limits_.time = Seconds(0.5);
  }

  // Searches the position of `node`, and stores it with its best child. Nothing, if it is stopped.
  std::optional<std::size_t> search(const Images& images, BookTree::Node node) {
    const AnyResult result = engine_.search(images.position, limits_);
    if (stopped()) return std::nullopt;
    const AnyMove move = result.line.front();
    node.source = Source::searched;
    node.value = value_of(result);
    node.search = {game_.format_move(move), node.value};
    if (!result.exact && (!limits_.depth || result.depth < *limits_.depth)) {
      if (limits_.nodes && (!time_limit() || result.nodes >= *limits_.nodes)) {
        node.search.nodes = *limits_.nodes;
      } else {
        node.search.milliseconds = time_limit().value_or(0);
      }
    }
    const std::size_t place = tree_.put(game_, images, node);
    store_child(place, images, move, node.value);
    return place;
  }

  // Whether these limits may take the position's search deeper than it has been.
  bool may_deepen(const BookTree::Node& node) const {
    const BookSearch& had = node.search;
    if (node.source != Source::searched || had.value.depth == BookValue::exact) return false;
    return (!limits_.depth || had.value.depth < *limits_.depth) &&
           (!limits_.nodes || had.nodes < *limits_.nodes) &&
           (!time_limit() || had.milliseconds < *time_limit());
  }

  // If the position's choice is refuted, tries the other moves from the best on, until one holds.
  // Returns the new choice.
  std::optional<AnyMove> mend(std::size_t place) {
    const BookTree::Node node = tree_.nodes()[place];
    if (node.source != Source::searched || node.search.value.depth == BookValue::exact)
      return std::nullopt;
    const AnyPosition position = tree_.position_at(game_, place);
    const std::vector<AnyResult> stored = best_stored(game_, tree_, place, position);
    if (stored.empty() || !falls_short(game_, tree_, stored.front().score, node.search.value.score))
      return std::nullopt;

    const Images images = tree_.images_at(game_, place);
    const Limits limits = limits_like(node.search);
    AnyResult best = stored.front();
    std::vector<AnyMove> left = game_.legal_moves(position);
    drop_with_mirrors(left, position, best.line.front());
    while (!left.empty()) {
      const AnyResult next = engine_.search_among(position, left, limits);
      if (stopped()) return std::nullopt;
      if (next.score <= best.score) break;
      const AnyMove move = next.line.front();
      const std::optional<Score> score = look_deeper(place, images, move, limits);
      if (!score) return std::nullopt;
      if (*score > best.score) best = {.move = move, .score = *score, .line = {move}};
      if (!falls_short(game_, tree_, *score, next.score)) break;
      drop_with_mirrors(left, position, move);
    }
    tree_.correct(place, game_.format_move(best.line.front()), best.score);
    return best.move;
  }

 private:
  bool stopped() const { return limits_.stop.stop_requested(); }

  std::optional<std::uint64_t> time_limit() const {
    const std::optional<Seconds> time = limits_.time ? limits_.time : limits_.soft_time;
    if (!time) return std::nullopt;
    return static_cast<std::uint64_t>(std::clamp(1000 * time->count(), 1.0, 1e15));
  }

  // As long as the position's own search was, if that is known.
  Limits limits_like(const BookSearch& search) const {
    Limits limits{.stop = limits_.stop};
    if (search.milliseconds > 0) {
      limits.time = Seconds(static_cast<double>(search.milliseconds) / 1000);
    } else if (search.nodes > 0) {
      limits.nodes = search.nodes;
    } else if (search.value.depth > 0) {
      limits.depth = std::min(search.value.depth, max_depth);
    }
    return limits.is_bounded() ? limits : limits_;
  }

  static BookValue value_of(const AnyResult& result) {
    return {result.score, result.exact ? BookValue::exact : std::min(result.depth, max_depth)};
  }

  void store_child(std::size_t place, const Images& images, const AnyMove& move,
                   BookValue parents) {
    const Images child = images.after(game_, move);
    const BookValue value{
        Ply(game_, images.position, child.position).for_child(parents.score),
        parents.depth == BookValue::exact ? parents.depth : std::max(parents.depth - 1, 0)};
    tree_.put(game_, child, {place, game_.format_move(move), value});
  }

  // The move's score by a search of its child, which is stored but does not become a position to
  // play from.
  std::optional<Score> look_deeper(std::size_t place, const Images& images, const AnyMove& move,
                                   const Limits& limits) {
    const Images child = images.after(game_, move);
    std::optional<std::size_t> known = tree_.find(game_, child.position);
    if (!known || tree_.nodes()[*known].source == Source::parent) {
      const AnyResult reply = engine_.search(child.position, limits);
      if (stopped()) return std::nullopt;
      known = tree_.put(game_, child, {place, game_.format_move(move), value_of(reply)});
    }
    return Ply(game_, images.position, child.position)
        .for_parent(tree_.nodes()[*known].value.score);
  }

  void drop_with_mirrors(std::vector<AnyMove>& moves, const AnyPosition& position,
                         const AnyMove& move) const {
    const auto place_after = [&](const AnyMove& any) {
      return tree_.find(game_, game_.apply(position, any));
    };
    const std::optional<std::size_t> child = place_after(move);
    std::erase_if(moves, [&](const AnyMove& other) { return place_after(other) == child; });
  }

  const AnyGame& game_;
  AnyEngine& engine_;
  BookTree& tree_;
  Limits limits_;
};

}  // namespace damier::detail
