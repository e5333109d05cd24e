// One thread's search to the end of the game. It answers a single question: does the value reach
// `target`? A score at or above the target is a lower bound, and a score below it an upper bound.
#pragma once

#include <algorithm>
#include <bit>
#include <climits>
#include <damier/search/detail/alpha_beta.hpp>
#include <damier/search/detail/claims.hpp>
#include <span>
#include <stdexcept>
#include <vector>

namespace damier::detail {

// Bounds the recursion, which a game with cycles would never end.
inline constexpr int max_proof_plies = 1000;

template <class G>
auto proof_signature(const G& game, const PositionOf<G>& position) {
  if constexpr (HasCanonicalKey<G>) {
    return signature_of(game.canonical_key(position));
  } else if constexpr (HasKey<G>) {
    return signature_of(game.key(position));
  } else {
    return Signature<1>{};
  }
}

template <class G, class E>
class Prover {
 public:
  using Position = PositionOf<G>;
  using Move = MoveOf<G>;

  struct Answer {
    Score score = -infinite_score;
    int index = Entry::no_move;  // Of the move that gave the score.
  };

  Prover(const Context<G, E>& context, Meter& meter, AlphaBeta<G, E>& scout)
      : game_(context.game), table_(context.table), meter_(meter), scout_(scout) {}

  // Tests the root's moves, the one at `hint` first. `claims` is null for a thread that works
  // alone.
  Answer test_root(const Position& root, std::span<const Move> moves, int hint, Score target,
                   Risk risk, Claims* claims) {
    risk_ = risk;
    claims_ = HasKey<G> ? claims : nullptr;
    abandoned_from_ = INT_MAX;
    path_.clear();
    const Node node{root, target, moves_left(game_, root), 0};
    return test_children(node, expand(node, moves), hint);
  }

 private:
  using Hash = decltype(proof_signature(std::declval<const G&>(), std::declval<const Position&>()));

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
    Rank* ranks;
    int count;
  };

  // A node on this thread's path that another thread may settle first.
  struct Question {
    Hash hash;
    Score target;
    int ply;
  };

  static constexpr Tuning tuning = tuning_of<G>;

  static constexpr bool is_stored(int moves_left) {
    return HasKey<G> && moves_left >= tuning.table_from;
  }
  bool is_shared(const Node& node) const {
    return claims_ != nullptr && node.moves_left >= tuning.share_from;
  }
  bool interrupted(int ply) const { return meter_.stopped() || ply >= abandoned_from_; }

  // What the game itself can tell, without a search.
  DAMIER_DETAIL_INLINE Score test(const Child& child, Score target, int ply) {
    if (!meter_.tick()) return 0;
    const Position& position = child.position;
    if (const auto outcome = game_.outcome(position)) return final_score<G>(*outcome);
    if (const Bounds known = bounds(game_, position, target); settles(known, target))
      return settling_bound(known, target);
    const Node node{position, target, moves_left(game_, position), ply};
    if constexpr (HasLeafSolver<G>) {
      if (node.moves_left <= tuning.leaf_moves) {
        std::uint64_t nodes = 0;
        const Score score = game_.solve_leaf(position, target, nodes);
        meter_.add(nodes);
        return score;
      }
    }
    return is_shared(node) ? test_shared(node, child.hash) : test_inner(node, child.hash);
  }

  Score test_inner(const Node& node, const Hash& hash) {
    if (node.ply > max_proof_plies) {
      throw std::length_error("a game lasts over 1000 plies: for one with cycles, use Retrograde");
    }
    // 1. The table.
    int hint = Entry::no_move;
    if (is_stored(node.moves_left)) {
      if (const auto entry = table_.find(hash)) {
        if (answers(*entry, node.target)) return settling_bound(entry->bounds, node.target);
        hint = entry->move;
      }
    }

    // 2. On the ladder, a forecast by a shallow search.
    if (risk_ != no_risk && node.moves_left >= tuning.estimate_from) {
      if (const auto score = predict(node)) return *score;
    }

    // 3. The children: first what is already known of them, then a search of each.
    const std::uint64_t nodes = meter_.nodes();
    const std::uint64_t gambles = gambles_;
    const Children children = expand(node, forced_moves(game_, node.position));
    Answer answer;
    if (node.moves_left >= tuning.probe_children_from) answer = probe_children(node, children);
    if (answer.score < node.target) answer = test_children(node, children, hint);
    if (interrupted(node.ply)) return 0;

    // 4. Remember, with the effort that it took.
    if (is_stored(node.moves_left)) {
      const int effort = std::min(static_cast<int>(std::bit_width(meter_.nodes() - nodes)), 50);
      table_.store(hash, {.bounds = bounds_shown(answer.score, node.target - 1, node.target),
                          .move = answer.score >= node.target ? answer.index : Entry::no_move,
                          .depth = max_depth + 1 + effort,
                          .risk = gambles == gambles_ ? no_risk : risk_,
                          .reaches_end = true});
    }
    return answer.score;
  }

  DAMIER_DETAIL_INLINE bool answers(const Entry& entry, Score target) {
    if (!entry.reaches_end || entry.risk > risk_ || !settles(entry.bounds, target)) return false;
    gambles_ += entry.risk != no_risk ? 1 : 0;
    return true;
  }

  std::optional<Score> predict(const Node& node) {
    if constexpr (HasForecast<E, G>) {
      scout_.begin(node.position, full_risk);
      const auto score = scout_.predict(node.position, node.moves_left, node.target, risk_, 0);
      gambles_ += score ? 1 : 0;
      return score;
    }
    return std::nullopt;
  }

  // Builds each child once, and starts to fetch its table entry.
  template <class Moves>
  DAMIER_DETAIL_INLINE Children expand(const Node& node, const Moves& moves) {
    Children children{children_.at(node.ply, moves.size()), ranks_.at(node.ply, moves.size()), 0};
    for (const Move move : moves) {
      Child& child = children.at[children.count];
      child.position = game_.apply(node.position, move);
      child.move = move;
      if (is_stored(moves_left(game_, child.position))) {
        child.hash = proof_signature(game_, child.position);
        table_.prefetch(child.hash);
      }
      int priority = -children.count;
      if constexpr (HasPriority<G>) priority = game_.priority(node.position, move, child.position);
      children.ranks[children.count] = {priority, children.count};
      ++children.count;
    }
    return children;
  }

  // Looks for a child whose entry already shows that the node reaches its target.
  Answer probe_children(const Node& node, const Children& children) {
    for (int index = 0; index < children.count; ++index) {
      const Child& child = children.at[index];
      if (!is_stored(moves_left(game_, child.position))) continue;
      const auto entry = table_.find(child.hash);
      if (!entry) continue;
      const Ply step(game_, node.position, child.position);
      const Score at_least = step.for_parent(entry->bounds).lower;
      if (at_least >= node.target && answers(*entry, step.target_for_child(node.target)))
        return {at_least, index};
    }
    return {};
  }

  DAMIER_DETAIL_INLINE Answer test_children(const Node& node, const Children& children, int hint) {
    Rank* const first = children.ranks;
    Rank* const last = first + children.count;
    const bool hinted = hint < children.count;
    if (hinted) std::swap(first[0], first[hint]);
    Rank* const first_ranked = hinted ? first + 1 : first;
    const bool shared = is_shared(node);
    Answer best;
    const auto cuts_off = [&](int index) {
      const Child& child = children.at[index];
      const Ply step(game_, node.position, child.position);
      if (shared) claims_->claim(child.hash[0]);
      const Score score =
          step.for_parent(test(child, step.target_for_child(node.target), node.ply + 1));
      if (shared) claims_->release(child.hash[0]);
      if (score > best.score) best = {score, index};
      return score >= node.target || interrupted(node.ply);
    };

    // Threads go down the first move together, since it usually cuts off. They divide the rest.
    Rank* put_off = first;
    for (Rank* next = first; next < last; ++next) {
      if (next == first_ranked) add_estimates(node, children, {next, last});
      if (next >= first_ranked) bring_best_forward(next, last);
      if (shared && next != first && claims_->is_claimed(children.at[next->index].hash[0])) {
        *put_off++ = *next;
      } else if (cuts_off(next->index)) {
        return best;
      }
    }
    for (Rank* next = first; next < put_off; ++next) {
      if (cuts_off(next->index)) break;
    }
    return best;
  }

  // High in the tree a good order repays a shallow search of each move.
  void add_estimates(const Node& node, const Children& children, std::span<Rank> ranks) {
    if (node.moves_left < tuning.estimate_from || ranks.size() < 2) return;
    const int depth = std::min((node.moves_left - tuning.estimate_from) / 3, 8);
    const Bounds window{node.target - 12, infinite_score};
    scout_.begin(node.position, full_risk);
    for (Rank& rank : ranks) {
      const Child& child = children.at[rank.index];
      rank.priority += tuning.estimate_weight *
                       scout_.estimate(node.position, child.move, child.position, depth, window, 0);
    }
  }

  // Like `test_inner`, but gives up as soon as another thread has settled a node on the path.
  Score test_shared(const Node& node, const Hash& hash) {
    if (meter_.nodes() >= next_review_) review_path();
    if (interrupted(node.ply)) return 0;
    path_.push_back({hash, node.target, node.ply});
    const Score score = test_inner(node, hash);
    path_.pop_back();
    if (abandoned_from_ != node.ply) return score;
    abandoned_from_ = INT_MAX;
    return settled_score_;
  }

  void review_path() {
    next_review_ = meter_.nodes() + 1024;
    for (const Question& question : path_) {
      const auto entry = table_.find(question.hash);
      if (entry && answers(*entry, question.target)) {
        abandoned_from_ = question.ply;
        settled_score_ = settling_bound(entry->bounds, question.target);
        return;
      }
    }
  }

  const G& game_;
  Table& table_;
  Meter& meter_;
  AlphaBeta<G, E>& scout_;
  Risk risk_ = no_risk;
  // Counts forecasts taken on trust. A subtree that adds none has been proved.
  std::uint64_t gambles_ = 0;
  PlyArrays<Child> children_;
  PlyArrays<Rank> ranks_;

  Claims* claims_ = nullptr;
  std::vector<Question> path_;
  std::uint64_t next_review_ = 0;
  int abandoned_from_ = INT_MAX;
  Score settled_score_ = 0;
};

}  // namespace damier::detail
