// One thread's depth-limited principal variation search.
//
// The window contract, for a search in (alpha, beta): a score inside is the value; a score at or
// below alpha is an upper bound; a score at or above beta is a lower bound. Once the counter has
// stopped, scores mean nothing and are never stored.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <damier/core/detail/scoring.hpp>
#include <damier/core/evaluator.hpp>
#include <damier/search/detail/alpha_beta/move_order.hpp>
#include <damier/search/detail/alpha_beta/probcut.hpp>
#include <damier/search/detail/alpha_beta/selectivity.hpp>
#include <damier/search/detail/alpha_beta/table_access.hpp>
#include <damier/search/detail/alpha_beta/threat_space.hpp>
#include <damier/search/detail/budget.hpp>
#include <damier/search/detail/context.hpp>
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
        evaluator_(context.evaluator),
        table_(context.game, context.table),
        order_(context.game),
        counter_(counter),
        tracker_(make_tracker<G>(context.evaluator)),
        like_minimax_(context.options.pruning == Pruning::minimax) {
    if constexpr (HasTactics<E, G>) {
      if (const auto margins = evaluator_.margins()) selectivity_.emplace(*margins);
    }
  }

  // Must precede any search of `root`.
  void begin(const Position& root, SelectivityLevel level) {
    tracker_.reset(root);
    level_ = level;
  }

  // The root's moves that a search of this selectivity would try.
  std::vector<Move> moves_to_try(const Position& root) {
    std::vector<Move> moves;
    for (const Ranked& ranked : generate(root, 0)) moves.push_back(ranked.move);
    return moves;
  }

  // Searches the moves in order, and brings the best to the front. If the search is stopped, the
  // result is the best move so far that rose above alpha; without one, its line is empty.
  Variation<Move> search_root(const Position& root, std::span<Move> moves, int depth,
                              Bounds window) {
    Variation<Move> best{.line = {}, .score = -infinite_score};
    assert(!moves.empty() && depth > 0 && window.lower < window.upper);
    const std::uint64_t inexact_leaves = inexact_leaves_;
    for (std::size_t index = 0; index < moves.size() && window.lower < window.upper; ++index) {
      const Score score = try_move<Node::principal>(
          root, moves[index], reduced(Node::principal, depth, index), window, 0, index);
      if (counter_.stopped()) return best;
      best.score = std::max(best.score, score);
      if (score <= window.lower) continue;
      window.lower = score;
      best.line = extend_line(0, moves[index]);
      std::rotate(moves.data(), moves.data() + index, moves.data() + index + 1);
    }
    const bool ends_in_sight = is_distance(game_, best.score) && plies_to_end(best.score) <= depth;
    best.exact = inexact_leaves == inexact_leaves_ || (level_ == full_width && ends_in_sight);
    return best;
  }

  // The score of a move by a shallow search, to order moves by.
  Score estimate(const Position& position, Move move, const Position& child, int depth,
                 Bounds window, int ply) {
    const std::uint64_t inexact_leaves = inexact_leaves_;
    tracker_.push(position, move, child);
    const Score score =
        search_child<Node::principal>(Ply(game_, position, child), child, depth, window, ply);
    tracker_.pop();
    inexact_leaves_ = inexact_leaves;
    return score;
  }

  // ProbCut: the bound that a search to `depth` would very likely give, if a shallow one tells.
  std::optional<Score> try_probcut(const Position& position, int depth, Score target,
                                   SelectivityLevel level, int ply) {
    const std::optional<Forecast> forecast = evaluator_.forecast(position, depth);
    if (!forecast) return std::nullopt;
    return probcut(game_, target, evaluate(position), forecast->error, level, [&](Score bar) {
      return search<Node::null_window>(position, forecast->depth, {bar - 1, bar}, ply) >= bar;
    });
  }

 private:
  // A principal node may lie on the best line, and has an open window. Any other only tests
  // a bound.
  enum class Node : std::uint8_t { principal, null_window };

  using Ranked = RankedMove<Move>;

  // Late-move reductions: a late move is first searched to the reduced depth, and again in full
  // only if it surprises.
  struct Depths {
    int full;
    int reduced;
  };

  struct Best {
    Score score = -infinite_score;
    int index = Entry::no_move;
  };

  // Settles a node at once where it can.
  template <Node Kind>
  DAMIER_DETAIL_INLINE Score search(const Position& position, int depth, Bounds window, int ply) {
    DAMIER_DETAIL_ASSERT(window.lower < window.upper && ply >= 0 && ply <= max_depth);
    if (!counter_.tick()) return 0;
    if constexpr (Kind == Node::principal) line(ply).clear();
    if (const auto outcome = game_.outcome(position)) return final_score<G>(*outcome);
    if (ply >= max_depth) depth = 0;
    if (!like_minimax_ && (depth > 0 || !HasMargin<G>)) {
      const Bounds known = bounds(game_, position, window.lower + 1);
      if (known.upper <= window.lower) return known.upper;
      if (known.lower >= window.upper || (depth <= 0 && known.lower == known.upper))
        return known.lower;
    }
    return depth > 0 ? search_inner<Kind>(position, depth, window, ply)
                     : quiescence(position, window);
  }

  template <Node Kind>
  Score search_inner(const Position& position, int depth, Bounds window, int ply) {
    // 1. The table. A principal node takes only its move, so that its line is whole.
    int hint = Entry::no_move;
    if (const std::optional<Entry> entry = table_.probe(position, depth)) {
      if (Kind == Node::null_window && settles(entry->bounds, window.upper) &&
          answers(*entry, depth)) {
        inexact_leaves_ += entry->is_proof() ? 0 : 1;
        return settling_bound(entry->bounds, window.upper);
      }
      hint = entry->move;
    }

    // 2. Forward pruning.
    if (Kind == Node::null_window && level_ != full_width && (HasTactics<E, G> || depth > 2)) {
      if (const auto score = prune_forward(position, depth, window.upper, ply)) return *score;
    }

    // 3. The moves.
    const std::uint64_t inexact_leaves = inexact_leaves_;
    const Best best = search_moves<Kind>(position, depth, window, ply, hint);
    if (counter_.stopped()) return 0;

    // 4. The table again, to store the result.
    DAMIER_DETAIL_ASSERT(best.index == Entry::no_move || best.score > window.lower);
    const bool proved = inexact_leaves == inexact_leaves_;
    table_.store(position, {.bounds = bounds_shown(best.score, window.lower, window.upper),
                            .move = best.index,
                            .depth = depth,
                            .level = proved ? full_width : level_,
                            .reaches_end = proved});
    return best.score;
  }

  DAMIER_DETAIL_INLINE std::optional<Score> prune_forward(const Position& position, int depth,
                                                          Score target, int ply) {
    if constexpr (HasTactics<E, G>) {
      if (selectivity_) {
        const Appraisal appraisal = appraise(position);
        if (is_win(appraisal.score) && appraisal.score >= target) return appraisal.score;
        if (appraisal.threatened) return std::nullopt;
        if (selectivity_->is_safely_ahead(appraisal.score, depth, target)) return appraisal.score;
        if (selectivity_->is_far_behind(appraisal.score, depth, target))
          return quiescence(position, {target - 1, target});
      }
    }
    if constexpr (HasForecast<E, G>) return try_probcut(position, depth, target, level_, ply);
    return std::nullopt;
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
      const Depths depths = plan<Kind>(position, depth, tried, moves.size(), best.score);
      if (depths.full == 0) break;
      if (tried == first_ranked) rank(position, moves.subspan(tried), depth, window, ply);
      if (tried >= first_ranked) bring_best_forward(&moves[tried], moves.data() + moves.size());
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
        order_.learn(position, moves.first(tried + 1), ply);
        break;
      }
    }
    return best;
  }

  // How deep to search the next move, or zero if the rest are to be skipped.
  template <Node Kind>
  Depths plan(const Position& position, int depth, std::size_t tried, std::size_t count,
              Score best) {
    if constexpr (HasTactics<E, G>) {
      if (is_tactical()) {
        if (count == 1) return Depths{depth + 1, depth + 1};  // A forced reply costs no depth.
        if (tried >= selectivity_->moves_worth_trying(depth) && !is_loss(best) &&
            !appraise(position).threatened)
          return {};
      }
    }
    return reduced(Kind, depth, tried);
  }

  Depths reduced(Node kind, int depth, std::size_t tried) const {
    if (!is_tactical() || tried == 0) return {depth, depth};
    const int reduction = selectivity_->reduction(depth, tried) - (kind == Node::principal ? 1 : 0);
    return {depth, std::clamp(depth - reduction, std::min(depth, 2), depth)};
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
    tracker_.push(position, move, child);
    Score score = infinite_score;
    if (HasTactics<E, G> && depths.reduced < depths.full) {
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

  bool is_tactical() const { return HasTactics<E, G> && level_ != full_width && selectivity_; }

  DAMIER_DETAIL_INLINE Score quiescence(const Position& position, [[maybe_unused]] Bounds window) {
    if constexpr (HasTactics<E, G>) {
      if (is_tactical()) {
        const Score score = appraise(position).score;
        if (score >= window.upper || is_win(score)) return score;
        return ThreatSpaceSearch(game_, tracker_, counter_).find(position).value_or(score);
      }
    }
    return evaluate(position);
  }

  DAMIER_DETAIL_INLINE Score evaluate(const Position& position) {
    ++inexact_leaves_;
    return clamp_evaluation(game_, tracker_.evaluate(position));
  }

  Appraisal appraise(const Position& position) {
    ++inexact_leaves_;
    return tracker_.appraise(position);
  }

  DAMIER_DETAIL_INLINE std::span<Ranked> generate(const Position& position, int ply) {
    if constexpr (HasTactics<E, G>) {
      if (is_tactical()) {
        ++inexact_leaves_;
        return order_.list(tracker_.plausible_moves(position), ply);
      }
    }
    if constexpr (HasPlausibleMoves<G>) {
      if (level_ != full_width) {
        ++inexact_leaves_;
        return order_.list(game_.plausible_moves(position), ply);
      }
    }
    return HasForcedMoves<G> && !like_minimax_ ? order_.list(forced_moves(game_, position), ply)
                                               : order_.list(game_.legal_moves(position), ply);
  }

  DAMIER_DETAIL_INLINE void rank(const Position& position, std::span<Ranked> moves, int depth,
                                 Bounds window, int ply) {
    if (moves.size() < 2) return;
    if constexpr (HasTrackedPriority<E, G>) {
      order_.rank_by_tracker(position, moves, ply, tracker_, is_tactical());
    } else {
      const Bounds wide{std::max(window.lower - estimate_reach, -infinite_score), infinite_score};
      order_.rank(position, moves, depth, ply, [&](Move move, const Position& child, int shallow) {
        return estimate(position, move, child, shallow, wide, ply);
      });
    }
  }

  const std::vector<Move>& extend_line(int ply, Move move) {
    line(ply).assign(1, move);
    line(ply).insert(line(ply).end(), line(ply + 1).begin(), line(ply + 1).end());
    return line(ply);
  }

  bool answers(const Entry& entry, int depth) const {
    if (like_minimax_) return entry.depth == depth;
    return entry.level <= level_ && (entry.reaches_end || entry.depth >= depth);
  }

  std::vector<Move>& line(int ply) { return lines_[static_cast<std::size_t>(ply)]; }

  const G& game_;
  const E& evaluator_;
  TableAccess<G> table_;
  MoveOrder<G> order_;
  NodeCounter& counter_;
  decltype(make_tracker<G>(std::declval<const E&>())) tracker_;
  bool like_minimax_;
  SelectivityLevel level_ = full_width;
  // Counts evaluations and prunings. A subtree that adds none has been proved.
  std::uint64_t inexact_leaves_ = 0;

  std::optional<Selectivity> selectivity_;
  std::array<std::vector<Move>, max_depth + 2> lines_;  // The best line from each ply.
};

}  // namespace damier::detail
