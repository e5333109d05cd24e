// One thread's null-window search to the end of the game. It answers a single question: does the
// value reach `target`? A score at or above the target is a lower bound, and one below it an upper.
#pragma once

#include <algorithm>
#include <bit>
#include <climits>
#include <damier/search/detail/alpha_beta/alpha_beta.hpp>
#include <damier/search/detail/solver/in_progress.hpp>
#include <damier/search/detail/solver/learnt_order.hpp>
#include <damier/search/detail/solver/light_prover.hpp>
#include <damier/search/detail/solver/proof_key.hpp>
#include <damier/search/detail/solver/proof_size.hpp>
#include <damier/search/detail/solver/refutations.hpp>
#include <span>
#include <stdexcept>
#include <vector>

namespace damier::detail {

// Bounds the recursion, which a game with cycles would never end.
inline constexpr int max_proof_plies = 1000;

struct GameTooLong : std::length_error {
  GameTooLong()
      : std::length_error("a game lasts over 1000 plies: for one with cycles, use Retrograde") {}
};

template <class G, class E>
class Prover {
 public:
  using Position = PositionOf<G>;
  using Move = MoveOf<G>;

  struct Answer {
    Score score = -infinite_score;
    int index = Entry::no_move;  // Of the move that gave the score.

    void note(Score other_score, int other_index) {
      if (other_score > score) *this = {other_score, other_index};
    }
  };

  Prover(const Context<G, E>& context, NodeCounter& counter, AlphaBeta<G, E>& shallow,
         std::size_t thread)
      : game_(context.game),
        evaluator_(context.evaluator),
        table_(context.table),
        private_zone_(table_.private_zone(thread)),
        probe_(context.probe),
        counter_(counter),
        shallow_(shallow) {}

  // Tests the root's moves, the one at `hint` first. `marks` is null for a thread that works
  // alone.
  Answer test_root(const Position& root, std::span<const Move> moves, int hint, Score target,
                   SelectivityLevel level, InProgressMarks* marks) {
    assert(!moves.empty() && level >= full_width && level <= most_selective);
    if constexpr (has_light_prover) {
      if (!light_) light_.emplace(game_, evaluator_, counter_);
    }
    if constexpr (has_estimates) {
      if (!sizes_) sizes_.emplace(game_, evaluator_, counter_);
    }
    if constexpr (has_learnt_order) {
      if (!learnt_) learnt_.emplace(game_, evaluator_);
    }
    if (history_weight != 0 && !refutations_) refutations_.emplace();
    level_ = level;
    marks_ = hooks_of(game_).key ? marks : nullptr;
    abandoned_from_ = INT_MAX;
    path_.clear();
    const Node node{root, target, moves_left(game_, root), 0};
    Children children = expand(node, moves, hint);
    if (children.best.score < target) test_children(node, children);
    return children.best;
  }

 private:
  using Hash = ProofKey<G>;

  struct Node {
    const Position& position;
    Score target;
    int moves_left;
    int ply;
  };

  struct Child {
    Position position;
    Hash hash;
    Move move;
  };

  // Children are big, so these are sorted in their place.
  struct Rank {
    int priority;
    int index;
  };

  struct Children {
    Child* at;
    Rank* first;  // Of those that are still open.
    Rank* last;
    Answer best{};
  };

  // A node on this thread's path that another thread may settle first.
  struct Question {
    Hash hash;
    Score target;
    int ply;
  };

  static constexpr Tuning tuning = tuning_of<G>;
  static constexpr int hinted = INT_MAX;  // The priority of the table's move.

  static constexpr int history_weight =
      HasPriority<G> && !std::same_as<G, AnyGame> ? tuning.solver_history : 4096;
  static constexpr bool has_light_prover = HasChildVisitor<G> && HasKey<G>;
  static constexpr bool has_estimates = tuning.estimate_from != Tuning::never;
  static constexpr bool has_learnt_order = !has_estimates && HasOdds<E, G> && !HasTactics<E, G> &&
                                           (!HasPriority<G> || std::same_as<G, AnyGame>);

  static constexpr bool is_light(int moves_left) {
    return has_light_prover && moves_left <= tuning.light_moves;
  }
  bool is_stored(int moves_left) const {
    return hooks_of(game_).key && moves_left >= tuning.table_from && !is_light(moves_left);
  }
  Table::Zone zone_of(int moves_left) const {
    return moves_left < tuning.whole_table_from ? private_zone_ : Table::Zone{};
  }
  // No other thread would find what is kept in this thread's private zone.
  bool is_shared(const Node& node) const {
    return marks_ != nullptr &&
           node.moves_left >= std::max(tuning.share_from, tuning.whole_table_from);
  }
  bool interrupted(int ply) const { return counter_.stopped() || ply >= abandoned_from_; }

  DAMIER_DETAIL_INLINE Score test(const Child& child, Score target, int ply) {
    const Node node{child.position, target, moves_left(game_, child.position), ply};
    if constexpr (has_light_prover) {
      if (is_light(node.moves_left)) return light_->test(node.position, target);
    }
    if (!counter_.tick()) return 0;
    if constexpr (HasLeafSolver<G>) {
      if (node.moves_left <= tuning.leaf_moves) {
        std::uint64_t nodes = 0;
        const Score score = game_.solve_leaf(node.position, target, nodes);
        counter_.add(nodes);
        return score;
      }
    }
    return is_shared(node) ? test_shared(node, child.hash) : test_inner(node, child.hash);
  }

  Score test_inner(const Node& node, const Hash& hash) {
    return search_node([&]() DAMIER_DETAIL_INLINE_LAMBDA { return test_node(node, hash); });
  }

  DAMIER_DETAIL_INLINE Score test_node(const Node& node, const Hash& hash) {
    if (node.ply > max_proof_plies) throw GameTooLong();
    DAMIER_DETAIL_ASSERT(!game_.outcome(node.position));
    // 1. The table. A position with one move is left to its child's entry.
    const auto moves = forced_moves(game_, node.position);
    const bool stored = is_stored(node.moves_left) && (moves.size() > 1 || is_shared(node));
    int hint = Entry::no_move;
    if (const auto entry = stored ? hash.find_in(table_, zone_of(node.moves_left)) : std::nullopt) {
      if (answers(*entry, node.target)) return settling_bound(entry->bounds, node.target);
      // The best move of a search is seldom the cheapest to prove.
      if (entry->reaches_end || node.moves_left < tuning.estimate_from) hint = entry->move;
    }

    // 2. ProbCut, in a selective solve.
    if (level_ != full_width && node.moves_left >= tuning.estimate_from) {
      if (const auto score = try_probcut(node)) return *score;
    }

    // 3. The children: first what the game and the table know of them, then a search of each.
    const std::uint64_t nodes = counter_.nodes();
    const std::uint64_t inexact_cuts = inexact_cuts_;
    Children children = expand(node, moves, hint);
    const Answer& best = children.best;
    if (best.score < node.target && node.moves_left >= tuning.probe_children_from)
      probe_children(node, children);
    if (best.score < node.target) test_children(node, children);
    if (interrupted(node.ply)) return 0;

    // 4. Store the result, with the effort that it took.
    if constexpr (has_learnt_order) learnt_->note(node.ply, counter_.nodes() - nodes);
    if (stored) {
      const int effort = std::min(static_cast<int>(std::bit_width(counter_.nodes() - nodes)), 50);
      hash.store_in(table_,
                    {.bounds = bounds_shown(best.score, node.target - 1, node.target),
                     .move = best.score >= node.target ? best.index : Entry::no_move,
                     .depth = max_depth + 1 + effort,
                     .level = inexact_cuts == inexact_cuts_ ? full_width : level_,
                     .reaches_end = true},
                    zone_of(node.moves_left));
    }
    return best.score;
  }

  DAMIER_DETAIL_INLINE bool answers(const Entry& entry, Score target) {
    if (!entry.reaches_end || entry.level > level_ || !settles(entry.bounds, target)) return false;
    inexact_cuts_ += entry.level != full_width ? 1 : 0;
    return true;
  }

  std::optional<Score> try_probcut(const Node& node) {
    if constexpr (HasForecast<E, G>) {
      shallow_.begin(node.position, most_selective);
      const auto score = shallow_.try_probcut(node.position, node.moves_left, node.target, level_);
      inexact_cuts_ += score ? 1 : 0;
      return score;
    }
    return std::nullopt;
  }

  DAMIER_DETAIL_INLINE Bounds known_of(const Position& position, Score target) const {
    const Bounds known = static_bounds(game_, position, target);
    if (!probe_.is_on() || settles(known, target)) [[likely]]
      return known;
    const auto found = probe_.score(game_, position);
    return found ? Bounds{found->score, found->score} : known;
  }

  // Builds each child once. One that its bounds do not settle is ranked, and its entry is
  // prefetched.
  template <class Moves>
  DAMIER_DETAIL_INLINE Children expand(const Node& node, const Moves& moves, int hint) {
    Rank* const ranks = ranks_.at(node.ply, moves.size());
    Children children{children_.at(node.ply, moves.size()), ranks, ranks};
    int index = -1;
    for (Move move : moves) {
      Child& child = children.at[++index];
      child.position = game_.apply(node.position, move);
      const Ply step(game_, node.position, child.position);
      const Bounds known =
          step.for_parent(known_of(child.position, step.target_for_child(node.target)));
      if (settles(known, node.target)) {
        children.best.note(settling_bound(known, node.target), index);
        if (known.lower >= node.target) break;
        continue;
      }
      child.move = move;
      if (const int left = moves_left(game_, child.position); is_stored(left)) {
        child.hash = Hash::of(game_, child.position);
        table_.prefetch(child.hash.signature, zone_of(left));
      }
      int priority = -index;
      if constexpr (HasPriority<G>) priority = game_.priority(node.position, move, child.position);
      if constexpr (history_weight != 0)
        priority += refutations_->merit(game_.to_move(node.position), move, history_weight);
      *children.last++ = {index == hint ? hinted : priority, index};
    }
    return children;
  }

  // Enhanced transposition cut-off: drops the children that their entries settle, or stops at one
  // that settles the node.
  void probe_children(const Node& node, Children& children) {
    Rank* kept = children.first;
    for (const Rank rank : std::span(children.first, children.last)) {
      const Child& child = children.at[rank.index];
      const Ply step(game_, node.position, child.position);
      const int left = moves_left(game_, child.position);
      const auto entry = is_stored(left) ? child.hash.find_in(table_, zone_of(left)) : std::nullopt;
      if (entry && answers(*entry, step.target_for_child(node.target))) {
        children.best.note(settling_bound(step.for_parent(entry->bounds), node.target), rank.index);
        if (children.best.score >= node.target) return;
      } else {
        *kept++ = rank;
      }
    }
    children.last = kept;
  }

  DAMIER_DETAIL_INLINE void test_children(const Node& node, Children& children) {
    const bool shared = is_shared(node);
    const auto cuts_off = [&](int index) DAMIER_DETAIL_INLINE_LAMBDA {
      const Child& child = children.at[index];
      const Ply step(game_, node.position, child.position);
      if (shared) marks_->mark(child.hash.signature[0]);
      const Score score =
          step.for_parent(test(child, step.target_for_child(node.target), node.ply + 1));
      if (shared) marks_->unmark(child.hash.signature[0]);
      children.best.note(score, index);
      return score >= node.target || interrupted(node.ply);
    };

    if constexpr (has_learnt_order) {
      if (learnt_->pays(node.ply)) add_learnt_order(node, children);
    }

    // Threads go down the first move together, since it usually cuts off. They divide the rest.
    Rank* put_off = children.first;
    [[maybe_unused]] bool estimated = node.moves_left < tuning.estimate_from;
    for (Rank* next = children.first; next < children.last; ++next) {
      bring_best_forward(next, children.last);
      if constexpr (has_estimates) {
        if (next->priority != hinted && !std::exchange(estimated, true))
          rank_by_size(node, children, {next, children.last});
      }
      if (shared && next != children.first &&
          marks_->is_marked(children.at[next->index].hash.signature[0])) {
        *put_off++ = *next;
      } else if (cuts_off(next->index)) {
        if (history_weight != 0 && next != children.first) learn_order(node, children, next);
        return;
      }
    }
    for (Rank* next = children.first; next < put_off; ++next) {
      if (cuts_off(next->index)) return;
    }
  }

  DAMIER_DETAIL_INLINE void learn_order(const Node& node, const Children& children,
                                        const Rank* cut_off) {
    for (const Rank* tried = children.first; tried <= cut_off; ++tried) {
      refutations_->note(game_.to_move(node.position), children.at[tried->index].move,
                         tried == cut_off);
    }
  }

  // High in the tree, a good order repays a look at each move; and higher up, a look beyond it.
  void rank_by_size(const Node& node, const Children& children, std::span<Rank> ranks) {
    if (ranks.size() < 2) return;
    options_.clear();
    for (const Rank& rank : ranks) {
      const Child& child = children.at[rank.index];
      options_.push_back(sizes_->option(node.position, child.move, child.position));
      options_.back().index = rank.index;
    }
    const int rounds = std::min((node.moves_left - tuning.estimate_from + 1) / 4, 4);
    sizes_->measure(node.position, node.target, options_, rounds);
    std::ranges::transform(options_, ranks.begin(),
                           [](const auto& option) { return Rank{-option.size, option.index}; });
    bring_best_forward(ranks.data(), ranks.data() + ranks.size());
  }

  void add_learnt_order(const Node& node, const Children& children) {
    const std::span<Rank> ranks(children.first, children.last);
    if (ranks.size() < 2) return;
    moves_.clear();
    for (const Rank& rank : ranks) moves_.push_back({children.at[rank.index].move, rank.index, 0});
    learnt_->rank(node.position, moves_);
    for (std::size_t place = 0; place < ranks.size(); ++place) {
      if (ranks[place].priority != hinted) ranks[place].priority += moves_[place].priority;
    }
  }

  // Like `test_inner`, but gives up as soon as another thread has settled a node on the path.
  Score test_shared(const Node& node, const Hash& hash) {
    if (counter_.nodes() >= next_review_) review_path();
    if (interrupted(node.ply)) return 0;
    path_.push_back({hash, node.target, node.ply});
    const Score score = test_inner(node, hash);
    DAMIER_DETAIL_ASSERT(path_.back().ply == node.ply && abandoned_from_ >= 0);
    path_.pop_back();
    if (abandoned_from_ != node.ply) return score;
    abandoned_from_ = INT_MAX;
    return settled_score_;
  }

  void review_path() {
    next_review_ = counter_.nodes() + 1024;
    for (const Question& question : path_) {
      const auto entry = question.hash.find_in(table_);
      if (entry && answers(*entry, question.target)) {
        abandoned_from_ = question.ply;
        settled_score_ = settling_bound(entry->bounds, question.target);
        return;
      }
    }
  }

  const G& game_;
  const E& evaluator_;
  Table& table_;
  Table::Zone private_zone_;
  Probe probe_;
  NodeCounter& counter_;
  AlphaBeta<G, E>& shallow_;
  SelectivityLevel level_ = full_width;
  // Counts ProbCut cut-offs. A subtree that adds none has been proved.
  std::uint64_t inexact_cuts_ = 0;
  std::optional<std::conditional_t<has_light_prover, LightProver<G, E>, int>> light_;
  std::optional<std::conditional_t<has_estimates, ProofSize<G, E>, int>> sizes_;
  std::optional<std::conditional_t<has_learnt_order, LearntOrder<G, E>, int>> learnt_;
  std::optional<Refutations<Move>> refutations_;
  PlyArrays<Child> children_;
  PlyArrays<Rank> ranks_;
  std::vector<RankedMove<Move>> moves_;
  std::vector<typename ProofSize<G, E>::Option> options_;

  InProgressMarks* marks_ = nullptr;
  std::vector<Question> path_;
  std::uint64_t next_review_ = 0;
  int abandoned_from_ = INT_MAX;
  Score settled_score_ = 0;
};

}  // namespace damier::detail
