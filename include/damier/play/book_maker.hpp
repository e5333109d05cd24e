// Makes an opening book, by search or by proof.
#pragma once

#include <cmath>
#include <damier/play/book.hpp>
#include <damier/play/detail/book_searcher.hpp>
#include <damier/search/with_searches.hpp>
#include <functional>
#include <map>
#include <unordered_map>
#include <unordered_set>

namespace damier {

/// How `grow_book` goes.
struct BookOptions {
  std::size_t positions = 1000;         ///< It stops once the book has so many.
  int plies = 24;                       ///< No position is this far from the start, or further.
  Limits limits{.time = Seconds(0.5)};  ///< For each search. Its `stop` ends the whole work.
  Options options{.table_megabytes = 64, .pruning = Pruning::selective};  ///< For the engine.
  Score mistake = 0;  ///< A loss that players seldom make. By default, it is measured.
  /// Makes a book of proofs instead, with which this side gets the game's value against every
  /// reply. A line ends where the solver needs no more than `limits.nodes`, or 50,000, and a search
  /// finds any win with four times as many.
  std::optional<Player> prover{};
  std::size_t shard = 0;   ///< Beyond the first plies, it does only this part, from 0,
  std::size_t shards = 1;  ///< of so many. `Book::merge` joins them.
  bool deepen = true;      ///< First searches again whatever the book has from shorter searches.
};

namespace detail {

// Visits positions from the likeliest on. What the book has already costs no search, which is all
// that it takes to go on with an unfinished book.
class BookMaker {
 public:
  BookMaker(const AnyGame& game, Book& book, const BookOptions& options)
      : game_(game),
        tree_(tree_of(book)),
        options_(options),
        engine_(make_engine(game, options.options)),
        searcher_(game, *engine_, tree_, options.limits),
        scout_(make_engine(game, {.table_megabytes = 4, .pruning = Pruning::selective})),
        mistake_(options.mistake > 0 ? options.mistake : usual_mistake(game)),
        size_(book.size()) {
    const Source other = options.prover ? Source::searched : Source::proved;
    if (std::ranges::count(tree_.nodes(), other, &BookTree::Node::source) > 0)
      throw InputError(
          "a book is made either by search or by proof, and this one was begun the other way");
    tree_.header.tolerance = std::max(mistake_ / 2, 1);
  }

  bool run(const std::function<void()>& on_growth) {
    if (options_.deepen) deepen(on_growth);
    mend_all();
    queue_.emplace(0, Step{});
    do {
      while (!queue_.empty() && size_ < options_.positions && !stopped()) {
        const auto [cost, step] = *queue_.begin();
        queue_.erase(queue_.begin());
        const std::size_t before = size_;
        visit(step, cost);
        if (size_ > before && on_growth) on_growth();
      }
      mend_all();
    } while (!queue_.empty() && size_ < options_.positions && !stopped());
    return queue_.empty() && !stopped();
  }

 private:
  using Source = BookTree::Source;

  // A move from a position of the tree; without one, the start.
  struct Step {
    std::size_t parent = 0;
    std::optional<AnyMove> move{};
    int ply = 0;
  };

  struct Reached {
    double cost = 0;
    int ply = 0;
  };

  static constexpr int most_sweeps = 10;
  static constexpr int shared_plies = 4;  // Every shard does these.
  static constexpr int varied_plies = 3;  // In these, a proof is sought for more than one move.

  bool stopped() const { return options_.limits.stop.stop_requested(); }

  void visit(const Step& step, double cost) {
    Images images = tree_.images_at(game_, step.parent);
    if (step.move) images = images.after(game_, *step.move);
    const std::uint64_t key = images.least_key(game_);
    const bool anothers = step.ply == shared_plies && key % options_.shards != options_.shard;
    if (anothers || step.ply >= options_.plies || game_.outcome(images.position) ||
        !visited_.insert(key).second)
      return;
    BookTree::Node node{step.parent, step.move ? game_.format_move(*step.move) : "-"};
    const auto known = tree_.find(game_, images.position);
    if (known) images = tree_.images_at(game_, *known);
    const AnyPosition& position = images.position;

    if (options_.prover && game_.to_move(position) != options_.prover) {
      const std::size_t place = tree_.put(game_, images, node);
      for (const AnyMove& move : game_.legal_moves(position))
        queue_.emplace(cost + 1, Step{place, move, step.ply + 1});
      return;
    }
    if (known && tree_.nodes()[*known].source != Source::parent) {
      follow({*known, {}, step.ply}, position, cost);
      return;
    }
    const auto place =
        options_.prover ? store_proof(images, node, step.ply) : searcher_.search(images, node);
    if (!place) return;
    ++size_;
    follow({*place, {}, step.ply}, position, cost);
    for (std::size_t parent = step.parent; step.move && mend(parent) && parent != 0;)
      parent = tree_.nodes()[parent].parent;
  }

  void deepen(const std::function<void()>& on_growth) {
    for (std::size_t place = 0; place < tree_.nodes().size() && !stopped(); ++place) {
      if (!searcher_.may_deepen(tree_.nodes()[place])) continue;
      if (searcher_.search(tree_.images_at(game_, place), {}) && on_growth) on_growth();
    }
  }

  // Returns whether the position's choice was refuted. The line of the new one is then followed.
  bool mend(std::size_t place) {
    const std::optional<AnyMove> move = searcher_.mend(place);
    if (const auto reached = reached_.find(place); move && reached != reached_.end())
      queue_.emplace(reached->second.cost + 0.5, Step{place, move, reached->second.ply + 1});
    return move.has_value();
  }

  // A position may have several parents. Where a game can go round, the scores may never settle.
  void mend_all() {
    bool changed = true;
    for (int sweep = 0; changed && sweep < most_sweeps; ++sweep) {
      changed = false;
      for (std::size_t place = tree_.nodes().size(); place-- > 0 && !stopped();)
        changed = mend(place) || changed;
    }
  }

  // A line's cost is how surprising it is: each move is taken to be the rarer, the more it loses in
  // a short search.
  void follow(const Step& from, const AnyPosition& position, double cost) {
    reached_[from.parent] = {cost, from.ply};
    const std::vector<AnyResult> best = best_stored(game_, tree_, from.parent, position);
    const auto enqueue = [&](const AnyResult& result, double surprise) {
      queue_.emplace(cost + surprise, Step{from.parent, result.move, from.ply + 1});
    };
    if (options_.prover) {
      for (const AnyResult& result : best) enqueue(result, 1);
      return;
    }
    scout_->clear();
    const std::vector<AnyResult> seen = scout_->best_lines(position, 8, {.nodes = 20'000});
    const auto weight = [&](const AnyResult& result) {
      return 0.02 + std::exp(-3.0 * (seen.front().score - result.score) / mistake_);
    };
    double total = 0;
    for (const AnyResult& result : seen) total += weight(result);
    // The book's own move is likelier than any.
    for (const AnyResult& result : best) enqueue(result, std::log(1 + total) - std::log(2) + 0.1);
    for (const AnyResult& result : seen) enqueue(result, std::log((1 + total) / weight(result)));
  }

  // A player does not solve, but searches, and so meets the moves in another order.
  bool needs_no_help(const AnyPosition& position, std::uint64_t nodes) {
    scout_->clear();
    const AnyResult solved =
        scout_->solve_weak(position, {.nodes = nodes, .stop = options_.limits.stop});
    if (!solved.exact || solved.score <= 0 || has_margin(game_)) return solved.exact;
    StopSource found = new_stop_source();
    const auto stop_at_a_win = [&](const AnyResult& result) {
      if (is_win(result.score)) found.request_stop();
    };
    scout_->clear();
    const Limits limits{.nodes = 4 * nodes, .stop = found.get_token()};
    return is_win(scout_->search(position, limits, stop_at_a_win).score);
  }

  std::optional<std::size_t> store_proof(const Images& images, BookTree::Node node, int ply) {
    const std::vector<AnyResult> best = prove(images, ply);
    if (best.empty() || stopped()) return std::nullopt;
    node.source = Source::proved;
    node.value.score = best.front().score;
    const std::size_t place = tree_.put(game_, images, node);
    for (const AnyResult& result : best) {
      const Images child = images.after(game_, result.line.front());
      tree_.put(game_, child,
                {place,
                 game_.format_move(result.line.front()),
                 {Ply(game_, images.position, child.position).for_child(result.score)}});
    }
    return place;
  }

  // No move, where a player needs no help in any mirror image.
  std::vector<AnyResult> prove(const Images& images, int ply) {
    const AnyPosition& position = images.position;
    const std::uint64_t easy = options_.limits.nodes.value_or(50'000);
    const StopToken& stop = options_.limits.stop;
    const auto is_easy = [&](const auto& mirrored) { return needs_no_help(mirrored.second, easy); };
    if (needs_no_help(position, easy) && std::ranges::all_of(images.mirrors, is_easy)) return {};
    std::vector<AnyResult> best = known_win(position);
    if (best.empty()) best = {engine_->solve_weak(position, {.stop = stop})};
    const Score value = best.front().score;
    for (const AnyMove& move : game_.legal_moves(position)) {
      if (ply >= varied_plies || value < 0 || move == best.front().move) continue;
      const AnyPosition child = game_.apply(position, move);
      const AnyResult reply = engine_->solve_weak(child, {.nodes = 500 * easy, .stop = stop});
      if (reply.exact && Ply(game_, position, child).for_parent(reply.score) == value)
        best.push_back({.move = move, .line = {move}});
    }
    // A win is stored as the slowest that there could be.
    const Score size =
        has_margin(game_) ? 1 : win_in(std::min(moves_left(game_, position), 10'000));
    for (AnyResult& result : best) result.score = value * size;
    return best;
  }

  // A move into a line that is proved already keeps the book small.
  std::vector<AnyResult> known_win(const AnyPosition& position) const {
    for (const AnyMove& move : game_.legal_moves(position)) {
      const AnyPosition child = game_.apply(position, move);
      const auto place = tree_.find(game_, child);
      const Score score = place ? tree_.nodes()[*place].value.score : BookValue::unknown;
      if (score != BookValue::unknown && Ply(game_, position, child).for_parent(score) > 0)
        return {AnyResult{.move = move, .score = 1, .line = {move}}};
    }
    return {};
  }

  const AnyGame& game_;

  BookTree& tree_;
  const BookOptions& options_;
  std::unique_ptr<AnyEngine> engine_;
  BookSearcher searcher_;
  std::unique_ptr<AnyEngine> scout_;
  Score mistake_;
  std::size_t size_;
  std::multimap<double, Step> queue_;
  std::unordered_set<std::uint64_t> visited_;
  std::unordered_map<std::size_t, Reached> reached_;
};

}  // namespace detail

/// Adds positions to a book, the likeliest first, and calls `on_growth` after each. Where a
/// child refutes a position's move, it looks for a better one. The book is whole at each call, and
/// after a stop. Returns whether nothing is left to add.
template <NotatedGame G>
bool grow_book(const G& game, Book& book, const BookOptions& options,
               const std::function<void()>& on_growth = {}) {
  detail::require_range("the shard", static_cast<long long>(options.shard), 0,
                        static_cast<long long>(options.shards) - 1);
  detail::require_range("the book's plies", options.plies, 0, 1000);
  return detail::BookMaker(with_searches(game), book, options).run(on_growth);
}

}  // namespace damier
