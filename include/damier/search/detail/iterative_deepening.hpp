// One call of an engine: deepens the search step by step, and hands over to the solver once the
// end of the game is within reach.
#pragma once

#include <algorithm>
#include <damier/search/detail/solver/solver.hpp>
#include <damier/search/detail/thread_pool.hpp>
#include <damier/search/detail/tree_size.hpp>
#include <functional>
#include <span>
#include <vector>

namespace damier::detail {

template <class G, class E>
class IterativeDeepening {
 public:
  using Position = PositionOf<G>;
  using Move = MoveOf<G>;
  using Results = std::vector<Result<Move>>;
  using Report = std::function<void(const Results&)>;

  IterativeDeepening(const Context<G, E>& context, Position root, const Limits& limits)
      : pool_(context, limits),
        game_(context.game),
        options_(context.options),
        root_(std::move(root)) {}

  // Only these legal moves are tried at the root.
  void keep_to(std::vector<Move> moves) { only_ = std::move(moves); }

  // The best `count` moves, best first.
  Results search(int count, const Report& report) {
    if (game_.outcome(root_)) return {finished_game()};
    prepare(count, options_.pruning);
    for (int depth = 1; depth <= pool_.budget().depth(); ++depth) {
      const bool settled_early = !end_is_within_reach(depth) && attempt_proof();
      if (settled_early && report) report(results());
      if (settled_early && lines_.back().exact) break;
      const bool solving = settled_early || end_is_within_reach(depth);
      if (!(solving ? solve_lines() : deepen(depth))) break;
      try_to_prove(lines_.front());
      if (report) report(results());
      if (solving || is_settled() || pool_.budget().soft_time_passed()) break;
    }
    return results();
  }

  // The best `count` moves, each found as the best of those that are left. If the budget runs out,
  // the last result is not exact.
  Results solve(int count, Proof proof, const std::function<void(const Result<Move>&)>& report) {
    whole_line_ = proof == Proof::line;
    Results solved;
    const auto add = [&](Result<Move> result) {
      if (proof == Proof::sign) result.score = result.exact ? sign(result.score) : 0;
      if (report && result.exact) report(result);
      solved.push_back(std::move(result));
    };
    if (game_.outcome(root_)) {
      add(finished_game());
      return solved;
    }
    prepare(count, Pruning::safe);
    find_a_guess();
    for (std::size_t index = 0; index < lines_.size() && (index == 0 || solved.back().exact);
         ++index) {
      const std::span<Move> moves = std::span(moves_).subspan(index);
      const bool done = proof == Proof::sign ? solve_sign(moves, lines_[index])
                                             : solve_line(moves, false, lines_[index]);
      Result<Move> result = results()[index];
      if (done && proof != Proof::sign) result.depth = depth_of_proof();
      add(std::move(result));
    }
    return solved;
  }

 private:
  using Worker = typename ThreadPool<G, E>::Worker;

  Result<Move> finished_game() const {
    return {.score = final_score(game_, game_.outcome(root_).value_or(0)), .exact = true};
  }

  Results results() {
    Results results;
    for (const Variation<Move>& variation : lines_) {
      results.push_back({.move = variation.line.front(),
                         .score = variation.score,
                         .line = variation.line,
                         .depth = depth_,
                         .nodes = pool_.budget().nodes(),
                         .time = pool_.budget().elapsed(),
                         .exact = variation.exact});
    }
    return results;
  }

  // Lists the root's moves, and sets the answer for a budget of zero.
  void prepare(int count, Pruning pruning) {
    level_ = pruning == Pruning::selective && Selectivity<G, E>::can_prune(game_) ? most_selective
                                                                                  : full_width;
    const bool every_move = count > 1 || pruning == Pruning::minimax || !only_.empty();
    moves_ = every_move ? to_vector<G>(game_.legal_moves(root_))
                        : to_vector<G>(forced_moves(game_, root_));
    if (!only_.empty()) moves_ = only_;
    if (moves_.empty()) throw std::logic_error("a game has no legal move, yet no outcome");
    if (level_ != full_width && !every_move) narrow_root();
    if (options_.seed) Random(*options_.seed + proof_signature(game_, root_)[0]).shuffle(moves_);
    if constexpr (HasPriority<G>) {
      sort_best_first(
          moves_, [&](Move move) { return game_.priority(root_, move, game_.apply(root_, move)); });
    }
    Score guess = 0;
    if constexpr (HasTrackedPriority<E, G> && !HasTactics<E, G>) {
      pool_.run_alone([&](Worker& worker, int) {
        guess = worker.alpha_beta.order_by_tracker(root_, moves_);
        return true;
      });
    } else {
      guess = static_cast<Score>(pool_.context().evaluator(root_));
    }
    guess = clamp_evaluation(game_, guess);
    for (Move move : moves_) {
      if (static_cast<int>(lines_.size()) < count) lines_.push_back({{move}, guess});
    }
  }

  // The moves left out are kept for the solver, and for proofs.
  void narrow_root() {
    pool_.run_alone([&](Worker& worker, int) {
      worker.alpha_beta.begin(root_, level_);
      const std::vector<Move> tried = worker.alpha_beta.moves_to_try(root_);
      if (tried == moves_) return true;  // Among a thousand moves, the next line is slow.
      std::erase_if(moves_, [&](Move move) { return contains(tried, move); });
      left_out_ = std::exchange(moves_, tried);
      return true;
    });
  }

  // A selective search may be wrong about a win or a loss, so a short one is searched again in
  // full.
  void try_to_prove(Variation<Move>& best) {
    if (best.exact || lines_.size() > 1 || !is_distance(game_, best.score) ||
        plies_to_end(best.score) > depth_ + 2)
      return;
    if (level_ == full_width || std::exchange(score_tried_, best.score) == best.score) return;
    std::vector<Move> moves = moves_;
    moves.insert(moves.end(), left_out_.begin(), left_out_.end());
    const auto prove = [&](Worker& worker, int) {
      worker.alpha_beta.begin(root_, full_width);
      const int depth = std::min(plies_to_end(best.score), max_depth);
      const Variation<Move> found =
          worker.alpha_beta.search_root(root_, moves, depth, {best.score - 1, best.score + 1});
      if (!worker.counter.stopped() && found.exact && found.score == best.score) best = found;
      return true;
    };
    pool_.run_alone(prove,
                    plies_to_end(best.score) <= 5 ? proof_nodes : pool_.budget().nodes() / 8);
  }

  // A win that has stood for several depths will not get much shorter.
  bool is_settled() const {
    const Score score = lines_.back().score;
    return std::ranges::all_of(lines_, &Variation<Move>::exact) ||
           (level_ != full_width && score > 0 && is_distance(game_, score) &&
            depth_ >= plies_to_end(score) + 6);
  }

  bool may_solve() {
    return hooks_of(game_).repetitions == 0 && options_.pruning != Pruning::minimax &&
           moves_left(game_, root_) <= pool_.budget().depth();
  }

  bool end_is_within_reach(int depth) {
    const int left = moves_left(game_, root_);
    if (!may_solve() || depth == 1 || 2 * depth < left || depth + solver_lead < left) return false;
    // The ladder's first rung takes several times as long as all the depths before it.
    const Budget& budget = pool_.budget();
    return !climbs_ladder() || depth >= left || !budget.limits().time ||
           6 * budget.elapsed() < *budget.limits().time;
  }

  bool climbs_ladder() const {
    return HasForecast<E, G> && HasMovesLeft<G> &&
           moves_left(game_, root_) >= tuning_of<G>.estimate_from + ladder_height;
  }

  // Where games end early, as in Connect Four, a proof can be far nearer than `moves_left` says. So
  // if the tree looks small enough, the solver gets most of the nodes; the table keeps its work
  // from one attempt to the next. Returns whether it has settled who wins, or with several lines,
  // all.
  bool attempt_proof() {
    if constexpr (HasMovesLeft<G> && !HasForecast<E, G>) {
      Budget& budget = pool_.budget();
      const std::uint64_t searched = budget.nodes() - attempted_nodes_;
      if (searched < least_before_attempt || !may_solve()) return false;
      if (!tree_size_) tree_size_ = tree_size_exponent(game_, root_, 32);
      // Alpha-beta visits about the square root of a tree, and a table spares it much of that.
      if (*tree_size_ > 2 * std::log10(static_cast<double>(searched)) + 10) return false;

      const std::vector<Move> searched_moves = moves_;
      const std::vector<Move> left_out = left_out_;
      budget.set_ceiling(searched * attempt_share);
      const bool settled = lines_.size() > 1 ? solve_lines() : settle_winner();
      budget.set_ceiling();
      attempted_nodes_ = budget.nodes() - searched;
      if (settled) return true;
      moves_ = searched_moves;
      left_out_ = left_out;
    }
    return false;
  }

  bool settle_winner() {
    take_back_left_out();
    Variation<Move>& best = lines_.front();
    const auto finding = Solver(pool_, root_, std::span(moves_), true).find_sign(best.score);
    if (finding.complete) adopt(finding.range, moves_.front(), best);
    return finding.complete;
  }

  // Searches each line to `depth`. Returns false if the budget ran out.
  bool deepen(int depth) {
    std::vector<Variation<Move>> lines = lines_;
    for (std::size_t index = 0; index < lines.size(); ++index) {
      if (deepen_line(std::span(moves_).subspan(index), depth, lines[index])) continue;
      // A better move found on the way is worth having, but would upset a ranking of several.
      if (lines.size() == 1) lines_ = lines;
      return false;
    }
    accept(std::move(lines), depth);
    return true;
  }

  // Lazy SMP: helpers search the same tree, half of them a ply deeper, and help only through the
  // table.
  bool deepen_line(std::span<Move> moves, int depth, Variation<Move>& best) {
    const std::vector<Move> order(moves.begin(), moves.end());
    const Score guess = best.score;
    return pool_.run([&](Worker& worker, int index) {
      if (index == 0) {
        const bool done = aspire(worker, moves, depth, best);
        const RootEffort effort = worker.alpha_beta.take_effort();
        if (done && moves.size() == moves_.size())
          pool_.budget().set_patience(patience_.after(effort));
        return done;
      }
      std::vector<Move> own_moves = order;
      Variation<Move> own_best{.line = {}, .score = guess};
      for (int deeper = depth + index % 2; deeper <= pool_.budget().depth(); ++deeper) {
        if (!aspire(worker, own_moves, deeper, own_best)) break;
      }
      return false;
    });
  }

  // Aspiration: a narrow window around the last score, widened when the score falls outside.
  bool aspire(Worker& worker, std::span<Move> moves, int depth, Variation<Move>& best) const {
    worker.alpha_beta.begin(root_, level_);
    Score reach = worker.alpha_beta.aspiration(best.score);
    Bounds window;
    if (depth > 4 && reach > 0 && !is_decided(best.score))
      window = {best.score - reach, best.score + reach};
    for (;; reach *= 2) {
      Variation<Move> found = worker.alpha_beta.search_root(root_, moves, depth, window);
      const Score score = found.score;
      const bool inside = score > window.lower && score < window.upper;
      found.exact = found.exact && inside &&
                    (left_out_.empty() || (!has_margin(game_) && score == win_in(1)));
      if (!found.line.empty()) best = std::move(found);
      if (worker.counter.stopped() || inside) return !worker.counter.stopped();
      if (score <= window.lower) {
        window.lower = std::max(score - reach, -infinite_score);
      } else {
        window.upper = std::min(score + reach, infinite_score);
      }
    }
  }

  // A search of modest depth tells the solver where to start, and fills the table with good moves.
  void find_a_guess() {
    if constexpr (HasForecast<E, G> && HasMovesLeft<G>) {
      level_ = most_selective;
      // Where the solver orders the moves by their size, it needs only the guess.
      constexpr int sized_from = tuning_of<G>.estimate_from;
      const int left_out =
          sized_from == Tuning::never ? solver_lead : std::max(sized_from, solver_lead);
      const int last = std::min(moves_left(game_, root_) - left_out, max_depth);
      for (int depth = 1; depth <= last && deepen(depth);) ++depth;
    }
  }

  bool solve_sign(std::span<Move> moves, Variation<Move>& best) {
    const auto finding = Solver(pool_, root_, moves, depth_ > 0).find_sign(best.score);
    const Score bound = finding.range.lower >= 0 ? finding.range.lower : finding.range.upper;
    best = {{moves.front()}, bound, finding.complete};
    return finding.complete;
  }

  void take_back_left_out() {
    moves_.insert(moves_.end(), left_out_.begin(), left_out_.end());
    left_out_.clear();
  }

  int depth_of_proof() const { return hooks_of(game_).moves_left ? moves_left(game_, root_) : 0; }

  // Brings a guess into line with what the solver has found so far.
  static void adopt(Bounds range, Move move, Variation<Move>& best) {
    if (best.line.front() != move) best.line = {move};
    best.score = std::clamp(best.score, range.lower, std::max(range.lower, range.upper));
    best.exact = false;
  }

  bool solve_lines() {
    take_back_left_out();
    std::vector<Variation<Move>> lines = lines_;
    for (std::size_t index = 0; index < lines.size(); ++index) {
      if (solve_line(std::span(moves_).subspan(index), true, lines[index])) continue;
      if (lines.size() == 1) lines_ = lines;
      return false;
    }
    accept(std::move(lines), depth_of_proof());
    return true;
  }

  bool solve_line(std::span<Move> moves, bool for_play, Variation<Move>& best) {
    Solver solver(pool_, root_, moves, depth_ > 0);
    const auto take = [&](const auto& finding) {
      adopt(finding.range, moves.front(), best);
      return finding.complete;
    };
    // Iterative widening: selective solves cost little, and leave a good guess and good moves for
    // the proof.
    if (climbs_ladder()) {
      for (SelectivityLevel level = most_selective; level > full_width; --level) {
        if (!take(solver.find_value(level, best.score))) return false;
        if (pool_.budget().soft_time_passed()) return false;
      }
    }
    // Against the clock, to win matters more than by how much.
    Bounds range;
    if (for_play && pool_.budget().limits().time) {
      const auto finding = solver.find_sign(best.score);
      if (!take(finding) || pool_.budget().soft_time_passed()) return false;
      range = finding.range;
    }
    if (!take(solver.find_value(full_width, best.score, range))) return false;
    best.line = for_play || whole_line_ ? solver.best_line(best.score, whole_line_)
                                        : std::vector<Move>{moves.front()};
    best.exact = true;
    return true;
  }

  void accept(std::vector<Variation<Move>> lines, int depth) {
    assert(!lines.empty() && lines.size() <= moves_.size());
    // Pruning can score a later line above an earlier one.
    sort_best_first(lines, [](const Variation<Move>& line) { return line.score; });
    for (std::size_t index = 0; index < lines.size(); ++index)
      moves_[index] = lines[index].line.front();
    lines_ = std::move(lines);
    depth_ = depth;
  }

  static constexpr int solver_lead = tuning_of<G>.solver_lead;
  static constexpr int ladder_height = 5;
  static constexpr std::uint64_t proof_nodes = 100'000;
  static constexpr std::uint64_t least_before_attempt = 10'000;
  static constexpr std::uint64_t attempt_share = 8;

  ThreadPool<G, E> pool_;
  const G& game_;
  const Options& options_;
  Position root_;
  SelectivityLevel level_ = full_width;
  std::vector<Move> only_;
  std::vector<Move> moves_;
  std::vector<Move> left_out_;
  Score score_tried_ = draw;
  std::vector<Variation<Move>> lines_;
  int depth_ = 0;
  Patience patience_;
  bool whole_line_ = false;
  std::optional<double> tree_size_;
  std::uint64_t attempted_nodes_ = 0;
};

}  // namespace damier::detail
