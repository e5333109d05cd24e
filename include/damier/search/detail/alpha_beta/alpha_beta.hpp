// One thread's depth-limited principal variation search, with a table. All that it may leave out
// is decided in selectivity.hpp.
//
// The window contract, for a search in (alpha, beta): a score inside is the value; a score at or
// below alpha is an upper bound; a score at or above beta is a lower bound. Once the counter has
// stopped, scores mean nothing and are never stored.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <damier/core/detail/processor.hpp>
#include <damier/core/detail/scoring.hpp>
#include <damier/core/evaluator.hpp>
#include <damier/search/detail/alpha_beta/move_order.hpp>
#include <damier/search/detail/alpha_beta/repetitions.hpp>
#include <damier/search/detail/alpha_beta/selectivity.hpp>
#include <damier/search/detail/alpha_beta/table_access.hpp>
#include <damier/search/detail/budget.hpp>
#include <damier/search/detail/context.hpp>
#include <damier/search/detail/patience.hpp>
#include <span>
#include <vector>

namespace damier::detail {

template <class G, class E>
class AlphaBeta {
 public:
  using Position = PositionOf<G>;
  using Move = MoveOf<G>;

  AlphaBeta(const Context<G, E>& context, NodeCounter& counter)
      : game_(context.game),
        table_(context.game, context.table),
        order_(context.game),
        counter_(counter),
        tracker_(make_tracker<G>(context.evaluator)),
        selectivity_(context, tracker_, counter),
        repetitions_(context.game, context.earlier),
        probe_(context.probe),
        like_minimax_(context.options.pruning == Pruning::minimax) {}

  // Must precede any search of `root`.
  void begin(const Position& root, SelectivityLevel level) {
    tracker_.reset(root);
    selectivity_.begin(root, level);
    repetitions_.repeats(root, 0);
  }

  Score aspiration(Score score) const { return selectivity_.aspiration(score); }

  RootEffort take_effort() { return std::exchange(effort_, {}); }

  // The root's moves that a search of this selectivity would try.
  std::vector<Move> moves_to_try(const Position& root) {
    std::vector<Move> moves;
    for (const Ranked& ranked : generate(root, 0)) moves.push_back(ranked.move);
    return moves;
  }

  // Returns the root's evaluation.
  Score order_by_tracker(const Position& root, std::vector<Move>& moves) {
    tracker_.reset(root);
    const std::span<Ranked> ranked = order_.list(moves, 0);
    ask_for_priorities(tracker_, root, ranked);
    sort_best_first(moves,
                    [next = ranked.begin()](const Move&) mutable { return next++->priority; });
    return tracker_.evaluate(root);
  }

  // Searches the moves in order, and brings the best to the front. If the search is stopped, the
  // result is the best move so far that rose above alpha; without one, its line is empty.
  Variation<Move> search_root(const Position& root, std::span<Move> moves, int depth,
                              Bounds window) {
    Variation<Move> best{.line = {}, .score = -infinite_score};
    assert(!moves.empty() && depth > 0 && window.lower < window.upper);
    const std::uint64_t inexact_leaves = selectivity_.inexact_leaves();
    const std::span<const Ranked> odds = odds_at_root(root, moves);
    for (std::size_t index = 0; index < moves.size() && window.lower < window.upper; ++index) {
      const Depths depths =
          odds.empty()
              ? selectivity_.for_root_move(depth, index)
              : selectivity_.for_move(root, {depth, 0, true, index, moves.size(),
                                             odds[index].priority, best.score, window.lower});
      if (depths.full == 0) continue;
      const std::uint64_t nodes = counter_.nodes();
      const Score score = try_move<Node::principal>(root, moves[index], depths, window, 0, index);
      (index == 0 ? effort_.on_first : effort_.on_others) += counter_.nodes() - nodes;
      if (counter_.stopped()) return best;
      best.score = std::max(best.score, score);
      if (score <= window.lower) continue;
      window.lower = score;
      best.line = extend_line(0, moves[index]);
      std::rotate(moves.data(), moves.data() + index, moves.data() + index + 1);
    }
    const bool ends_in_sight = is_distance(game_, best.score) && plies_to_end(best.score) <= depth;
    best.exact = inexact_leaves == selectivity_.inexact_leaves() ||
                 (selectivity_.level() == full_width && ends_in_sight);
    return best;
  }

  // The score of a move by a shallow search, to order moves by.
  Score estimate(const Position& position, Move move, const Position& child, int depth,
                 Bounds window, int ply) {
    const std::uint64_t inexact_leaves = selectivity_.inexact_leaves();
    tracker_.push(position, move, child);
    const Score score =
        search_child<Node::principal>(Ply(game_, position, child), child, depth, window, ply);
    tracker_.pop();
    selectivity_.inexact_leaves() = inexact_leaves;
    return score;
  }

  // For the solver: see `Selectivity::try_probcut`.
  std::optional<Score> try_probcut(const Position& position, int depth, Score target,
                                   SelectivityLevel level) {
    return selectivity_.try_probcut(position, depth, target, level, shallow_search(position, 0));
  }

 private:
  // A principal node may lie on the best line, and has an open window. Any other only tests
  // a bound.
  enum class Node : std::uint8_t { principal, null_window };

  using Ranked = RankedMove<Move>;

  struct Best {
    Score score = -infinite_score;
    int index = Entry::no_move;
  };

  // The moves in the same order, with their priorities; or none, unless the search goes by those.
  std::span<const Ranked> odds_at_root([[maybe_unused]] const Position& root,
                                       [[maybe_unused]] std::span<Move> moves) {
    if constexpr (HasOdds<E, G>) {
      if (!selectivity_.policy().goes_by_odds()) return {};
      const std::span<Ranked> ranked = order_.list(moves, 0);
      order_.rank_by_tracker(root, ranked, 0, tracker_, true);
      selectivity_.policy().note_odds(ranked.subspan(1), 0);
      return ranked;
    }
    return {};
  }

  // Whether a search to some depth reaches some bar.
  auto shallow_search(const Position& position, int ply) {
    return [this, &position, ply](int depth, Score bar) -> bool {
      return search<Node::null_window>(position, depth, {bar - 1, bar}, ply) >= bar;
    };
  }

  // Settles a node at once where it can.
  template <Node Kind>
  DAMIER_DETAIL_INLINE Score search(const Position& position, int depth, Bounds window, int ply) {
    DAMIER_DETAIL_ASSERT(window.lower < window.upper && ply >= 0 && ply <= max_depth);
    if (!counter_.tick()) return 0;
    if constexpr (Kind == Node::principal) line(ply).clear();
    if (const auto outcome = game_.outcome(position)) return final_score(game_, *outcome);
    if (ply > 0 && repetitions_.ends_game(position)) return draw;
    if (hooks_of(game_).repetitions > 0 && !like_minimax_ && repetitions_.repeats(position, ply)) {
      ++selectivity_.inexact_leaves();
      return draw;
    }
    if (ply >= max_depth) depth = 0;
    if (probe_.is_on()) [[unlikely]] {
      if (const auto found = probe_.score(game_, position);
          found && (found->is_sure || depth <= 0)) {
        selectivity_.inexact_leaves() += found->is_sure ? 0 : 1;
        return found->is_sure ? found->score : as_guess(found->score);
      }
    }
    if (!like_minimax_ && (depth > 0 || !has_margin(game_))) {
      const Bounds known = bounds(game_, position, window.lower + 1);
      if (known.upper <= window.lower) return known.upper;
      if (known.lower >= window.upper || (depth <= 0 && known.lower == known.upper))
        return known.lower;
    }
    return depth > 0 ? search_inner<Kind>(position, depth, window, ply)
                     : selectivity_.at_horizon(position, window, ply);
  }

  // A stored win that a repetition may spoil still shows the way.
  Score as_guess(Score score) const {
    return clamp_evaluation(
        game_, has_margin(game_) ? score : score - sign(score) * (win - max_evaluation));
  }

  template <Node Kind>
  Score search_inner(const Position& position, int depth, Bounds window, int ply) {
    return search_node([&]() DAMIER_DETAIL_INLINE_LAMBDA {
      return search_here<Kind>(position, depth, window, ply);
    });
  }

  template <Node Kind>
  DAMIER_DETAIL_INLINE Score search_here(const Position& position, int depth, Bounds window,
                                         int ply) {
    // 1. The table. A principal node takes only its move, so that its line is whole.
    int hint = Entry::no_move;
    if (const std::optional<Entry> entry = table_.probe(position, depth)) {
      if (Kind == Node::null_window && settles(entry->bounds, window.upper) &&
          answers(*entry, depth)) {
        selectivity_.inexact_leaves() += entry->is_proof() ? 0 : 1;
        return settling_bound(entry->bounds, window.upper);
      }
      hint = entry->move;
    }

    // 2. Forward pruning.
    if (const auto score = selectivity_.before_moves(
            position, depth, window, ply, Kind == Node::principal, shallow_search(position, ply)))
      return *score;
    if (Kind == Node::null_window && hint == Entry::no_move)
      depth = selectivity_.depth_without_hint(depth);

    // 3. The moves.
    const std::uint64_t inexact_leaves = selectivity_.inexact_leaves();
    const int outer = repetitions_.open();
    const Best best = search_moves<Kind>(position, depth, window, ply, hint);
    const bool depends_on_path = repetitions_.close(outer, ply);
    if (counter_.stopped()) return 0;
    selectivity_.policy().note_result(best.score);

    // 4. The table again. A score that depends on the path must not pass for a full-width one.
    DAMIER_DETAIL_ASSERT(best.index == Entry::no_move || best.score > window.lower);
    const bool proved = inexact_leaves == selectivity_.inexact_leaves();
    const SelectivityLevel level = proved ? full_width : selectivity_.level();
    table_.store(position, {.bounds = bounds_shown(best.score, window.lower, window.upper),
                            .move = best.index,
                            .depth = depth,
                            .level = depends_on_path ? most_selective : level,
                            .reaches_end = proved});
    return best.score;
  }

  template <Node Kind>
  DAMIER_DETAIL_INLINE Best search_moves(const Position& position, int depth, Bounds window,
                                         int ply, int hint) {
    const std::span<Ranked> moves = generate(position, ply);
    DAMIER_DETAIL_ASSERT(depth > 0 && !game_.outcome(position));
    // Staged ordering: the table's move often cuts off alone, so the others are ranked only after
    // it has failed.
    const bool hinted = static_cast<std::size_t>(hint) < moves.size();
    if (hinted) std::swap(moves[0], moves[static_cast<std::size_t>(hint)]);
    const std::size_t first_ranked = hinted ? 1 : 0;
    Best best;
    for (std::size_t tried = 0; tried < moves.size(); ++tried) {
      if (tried == first_ranked) rank(position, moves.subspan(tried), depth, window, ply);
      if (tried >= first_ranked) bring_best_forward(&moves[tried], moves.data() + moves.size());
      const Depths depths =
          selectivity_.for_move(position, {depth, ply, Kind == Node::principal, tried, moves.size(),
                                           moves[tried].priority, best.score, window.lower});
      if (depths.full == 0) break;
      const Move move = moves[tried].move;
      const Score score = try_move<Kind>(position, move, depths, window, ply, tried);
      if (counter_.stopped()) break;
      best.score = std::max(best.score, score);
      if (score > window.lower) {
        best.index = moves[tried].index;
        if constexpr (Kind == Node::principal) extend_line(ply, move);
        window.lower = score;
      }
      if (score >= window.upper) {
        order_.learn(position, moves.first(tried + 1), ply, depth, is_win(score));
        break;
      }
    }
    return best;
  }

  // Principal variation search: after the first move, a null window shows more cheaply that the
  // others are no better.
  template <Node Kind>
  DAMIER_DETAIL_INLINE Score try_move(const Position& position, Move move, Depths depths,
                                      Bounds window, int ply, std::size_t tried) {
    const Position child = game_.apply(position, move);
    table_.prefetch(child, depths.full - 1);
    const Ply step(game_, position, child);
    const Bounds null_window{window.lower, window.lower + 1};
    order_.note_played(position, move, ply);
    tracker_.push(position, move, child);
    Score score = infinite_score;
    if (Selectivity<G, E>::Policy::prunes && depths.reduced < depths.full) {
      score = search_child<Node::null_window>(step, child, depths.reduced - 1, null_window, ply);
    }
    if (score > window.lower && (Kind == Node::null_window || (tried > 0 && depths.full > 1))) {
      score = search_child<Node::null_window>(step, child, depths.full - 1, null_window, ply);
    }
    if (Kind == Node::principal && score > window.lower) {
      score = search_child<Kind>(step, child, depths.full - 1, window, ply);
    }
    tracker_.pop();
    return score;
  }

  template <Node Kind>
  DAMIER_DETAIL_INLINE Score search_child(Ply<G> step, const Position& child, int depth,
                                          Bounds window, int ply) {
    return step.for_parent(search<Kind>(child, depth, step.for_child(window), ply + 1));
  }

  DAMIER_DETAIL_INLINE std::span<Ranked> generate(const Position& position, int ply) {
    return selectivity_.with_moves(position,
                                   [&](const auto& moves) { return order_.list(moves, ply); });
  }

  DAMIER_DETAIL_INLINE void rank(const Position& position, std::span<Ranked> moves, int depth,
                                 Bounds window, int ply) {
    if constexpr (HasOdds<E, G>) selectivity_.policy().note_odds({}, ply);
    if (moves.size() < 2) return;
    if constexpr (HasTrackedPriority<E, G>) {
      order_.rank_by_tracker(position, moves, ply, tracker_, selectivity_.policy().is_on());
      if constexpr (HasOdds<E, G>) selectivity_.policy().note_odds(moves, ply);
    } else {
      const Bounds wide{std::max(window.lower - estimate_reach, -infinite_score), infinite_score};
      // Where every move is likely to fail, their order is not worth an evaluation of each.
      const bool looks_lost =
          depth >= tuning_of<G>.estimate_from_depth && selectivity_.level() != full_width &&
          window.upper == window.lower + 1 && tracker_.evaluate(position) < window.lower;
      order_.rank(position, moves, depth, ply, [&](Move move, const Position& child, int shallow) {
        return looks_lost && shallow == 0 ? 0 : estimate(position, move, child, shallow, wide, ply);
      });
      selectivity_.policy().order(position, moves, depth, ply);
    }
  }

  const std::vector<Move>& extend_line(int ply, Move move) {
    line(ply).assign(1, move);
    line(ply).insert(line(ply).end(), line(ply + 1).begin(), line(ply + 1).end());
    return line(ply);
  }

  bool answers(const Entry& entry, int depth) const {
    if (like_minimax_) return entry.depth == depth;
    return entry.level <= selectivity_.level() && (entry.reaches_end || entry.depth >= depth);
  }

  std::vector<Move>& line(int ply) { return lines_[static_cast<std::size_t>(ply)]; }

  const G& game_;
  TableAccess<G> table_;
  MoveOrder<G> order_;
  NodeCounter& counter_;
  typename Selectivity<G, E>::Tracker tracker_;
  Selectivity<G, E> selectivity_;
  Repetitions<G> repetitions_;
  Probe probe_;
  bool like_minimax_;
  RootEffort effort_;
  std::array<std::vector<Move>, max_depth + 2> lines_;  // The best line from each ply.
};

}  // namespace damier::detail
