// One thread's Monte Carlo tree, in a pool of fixed size.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <damier/core/detail/defaults.hpp>
#include <damier/core/detail/scoring.hpp>
#include <damier/core/evaluator.hpp>
#include <damier/core/repetition.hpp>
#include <damier/search/detail/budget.hpp>
#include <damier/search/detail/mcts/rave.hpp>
#include <damier/search/detail/whole/probe.hpp>
#include <optional>
#include <span>
#include <vector>

namespace damier::detail {

// What one search's simulations read. With `DefaultEvaluator`, a leaf is valued by a rollout.
template <class G, class E>
struct MctsContext {
  const G& game;
  const E& evaluator;
  const EarlierPositions& earlier;
  Probe probe{};
};

// Rewards run from -1 to +1, and proofs are +1, 0 or -1.
template <class G, class E>
class MctsTree {
 public:
  using Position = PositionOf<G>;
  using Move = MoveOf<G>;
  using Context = MctsContext<G, E>;
  static constexpr std::int8_t unproved = 2;

  // Its rewards and its proof are for the side that made `move`.
  struct Node {
    Move move{};
    std::uint32_t visits = 0;
    float mean = 0;         // Of its rewards.
    float amaf_mean = 0;    // The same over the simulations that played the move at any later turn,
    float amaf_visits = 0;  // and how many those are.
    float prior = 1;        // On average 1 among its siblings.
    std::uint32_t first_child = 0;
    std::uint32_t children = 0;
    std::uint16_t plies = 0;  // To the end of the game, along the proof.
    std::int8_t proof = unproved;
    bool flips = true;  // The other side moves next.
  };

  MctsTree(std::size_t bytes, std::uint64_t seed)
      : capacity_(std::clamp<std::size_t>(bytes / sizeof(Node), 1, INT32_MAX)), random_(seed) {}

  const Node& root() const { return nodes_.front(); }
  std::span<const Node> children_of(const Node& node) const {
    return std::span(nodes_).subspan(node.first_child, node.children);
  }

  // Keeps the subtree at the end of `moves`, or starts afresh without any.
  void move_root(const Context& context, const Position& position,
                 const std::optional<std::vector<Move>>& moves) {
    if (std::same_as<E, DefaultEvaluator> && nodes_.empty()) rave_ = Rave(context.game, position);
    const std::optional<std::size_t> index = moves && !nodes_.empty() ? find(*moves) : std::nullopt;
    if (!index || nodes_[*index].children == 0) {
      // Reserved pages cost no memory until they are used.
      nodes_.reserve(std::max(capacity_, 1 + context.game.legal_moves(position).size()));
      nodes_.assign(1, {});
      expand(context, position, 0);
    } else if (*index != 0) {
      keep_only(*index);
    }
  }

  // Selects, expands, values a leaf and backs up, once.
  void simulate(const Context& context, Position position, const Budget& budget) {
    const G& game = context.game;

    path_.assign(1, 0);
    line_.clear();
    bool repeated = false;
    rave_.begin_simulation();
    while (nodes_[path_.back()].proof == unproved && !(repeated = repeats(context, position))) {
      const std::uint32_t index = path_.back();
      if (nodes_[index].children == 0 &&
          (nodes_[index].visits < visits_to_expand || !expand(context, position, index)))
        break;
      if (nodes_[index].proof != unproved) break;
      path_.push_back(select(nodes_[index], has_priors(game)));
      position = game.apply(position, nodes_[path_.back()].move);
    }
    const Node& leaf = nodes_[path_.back()];
    float reward = leaf.proof != unproved ? static_cast<float>(leaf.proof) : 0;
    if (leaf.proof == unproved && !repeated)
      reward = value_of(context, position, budget) * (leaf.flips ? -1.0F : 1.0F);

    back_up(reward, game.to_move(position));
  }

  // A proved win first, the quickest; a proved loss last, the slowest; otherwise the most visited.
  static std::int64_t merit(const Node& node) {
    if (node.proof == 1) return INT64_MAX - node.plies;
    if (node.proof == -1) return INT64_MIN + node.plies;
    return node.visits;
  }

 private:
  static constexpr std::uint32_t visits_to_expand = 2;
  static constexpr int longest_rollout = 2000;  // Longer ones count as draws, so cycles end.
  static constexpr float exploration = 1.4F;

  static bool has_priors(const G& game) { return HasPrior<E, G> || hooks_of(game).prior; }

  // A repeated position is a draw on this path only, so it is never expanded and never proved.
  bool repeats([[maybe_unused]] const Context& context, [[maybe_unused]] const Position& position) {
    if constexpr (HasRepetition<G>) {
      if (hooks_of(context.game).repetitions == 0) return false;
      const Key128 identity = identity_of(context.game, position);
      if (!line_.empty() &&
          (contains(line_, identity) || context.earlier.draws(context.game, position)))
        return true;
      line_.push_back(identity);
    }
    return false;
  }

  // `reward` is for the side that made the last move of the path, and `mover` is to move after it.
  void back_up(float reward, Player mover) {
    for (std::size_t step = path_.size(); step-- > 0;) {
      Node& node = nodes_[path_[step]];
      node.mean += (reward - node.mean) / static_cast<float>(++node.visits);
      if (step == 0) break;
      Node& parent = nodes_[path_[step - 1]];
      if (node.flips) mover = opponent(mover);
      if (rave_.applies()) {
        rave_.note(mover, node.move);
        for (Node& child : std::span(nodes_).subspan(parent.first_child, parent.children)) {
          if (rave_.was_played(mover, child.move))
            child.amaf_mean += (reward - child.amaf_mean) / ++child.amaf_visits;
        }
      }
      if (node.proof != unproved) try_to_prove(parent);
      if (parent.flips) reward = -reward;
    }
  }

  std::optional<std::size_t> find(const std::vector<Move>& moves) const {
    std::size_t index = 0;
    for (Move move : moves) {
      const auto children = children_of(nodes_[index]);
      const auto child = std::ranges::find(children, move, &Node::move);
      if (child == children.end()) return std::nullopt;
      index = nodes_[index].first_child + static_cast<std::size_t>(child - children.begin());
    }
    return index;
  }

  // Compacts in place. Children always lie after their parent, so one pass marks and one moves.
  void keep_only(std::size_t new_root) {
    std::vector<std::uint64_t> kept(nodes_.size() / 64 + 1);
    std::vector<std::uint32_t> kept_before(kept.size() + 1);
    const auto is_kept = [&](std::size_t index) {
      return (kept[index / 64] >> (index % 64)) % 2 != 0;
    };
    const auto keep = [&](std::size_t index) {
      kept[index / 64] |= std::uint64_t{1} << (index % 64);
    };
    keep(new_root);
    for (std::size_t index = new_root; index < nodes_.size(); ++index) {
      for (std::size_t child = 0; is_kept(index) && child < nodes_[index].children; ++child)
        keep(nodes_[index].first_child + child);
    }
    for (std::size_t word = 0; word < kept.size(); ++word) {
      kept_before[word + 1] =
          kept_before[word] + static_cast<std::uint32_t>(std::popcount(kept[word]));
    }
    std::size_t size = 0;
    for (std::size_t index = new_root; index < nodes_.size(); ++index) {
      if (!is_kept(index)) continue;
      std::uint32_t& first = (nodes_[size++] = nodes_[index]).first_child;
      first = kept_before[first / 64] +
              static_cast<std::uint32_t>(
                  std::popcount(kept[first / 64] & ((std::uint64_t{1} << (first % 64)) - 1)));
    }
    assert(size > 0 && nodes_.front().first_child == 1);
    nodes_.resize(size);
  }

  // Returns false when the pool is full. The search then goes on with the tree that it has.
  bool expand(const Context& context, const Position& position, std::uint32_t index) {
    const G& game = context.game;
    const auto moves = forced_moves(game, position);
    if (index != 0 && nodes_.size() + moves.size() > capacity_) return false;
    const std::size_t first = nodes_.size();
    for (Move move : moves) {
      const Position child = game.apply(position, move);
      Node node{.move = move, .flips = game.to_move(child) != game.to_move(position)};
      if (const auto outcome = game.outcome(child)) {
        node.proof = static_cast<std::int8_t>(sign(*outcome) * (node.flips ? -1 : 1));
      } else if (const auto found = context.probe.score(game, child);
                 found && found->is_sure && !context.earlier.draws(game, child)) {
        node.proof = static_cast<std::int8_t>(sign(found->score) * (node.flips ? -1 : 1));
        node.plies = static_cast<std::uint16_t>(
            is_distance(game, found->score) ? plies_to_end(found->score) : 1);
      }
      if constexpr (HasPrior<E, G>) {
        node.prior = static_cast<float>(context.evaluator.prior(position, move));
      } else if constexpr (HasPrior<G>) {
        node.prior = static_cast<float>(game.prior(position, move));
      }
      nodes_.push_back(node);
    }
    std::span<Node> children = std::span(nodes_).subspan(first);
    random_.shuffle(children);
    if (has_priors(game)) normalise_priors(children);
    nodes_[index].first_child = static_cast<std::uint32_t>(first);
    nodes_[index].children = static_cast<std::uint32_t>(children.size());
    try_to_prove(nodes_[index]);
    return true;
  }

  static void normalise_priors(std::span<Node> children) {
    float sum = 0;
    for (Node& child : children)
      sum += child.prior = std::isfinite(child.prior) ? std::max(child.prior, 0.0F) : 0;
    for (Node& child : children)
      child.prior = sum > 0 ? child.prior / sum * static_cast<float>(children.size()) : 1;
  }

  // One winning move proves a node; otherwise every move must be proved.
  void try_to_prove(Node& node) const {
    const Node* best = nullptr;
    bool all_proved = true;
    for (const Node& child : children_of(node)) {
      all_proved = all_proved && child.proof != unproved;
      if (child.proof != unproved && (best == nullptr || merit(child) > merit(*best)))
        best = &child;
    }
    if (best == nullptr || (best->proof != 1 && !all_proved)) return;
    node.proof = static_cast<std::int8_t>(node.flips ? -best->proof : best->proof);
    node.plies = static_cast<std::uint16_t>(std::min(best->plies + 1, max_distance - 1));
  }

  // UCT: the mean reward, and a bonus that shrinks with the visits. RAVE: while a move has few
  // visits, its results at later turns stand in for its own.
  std::uint32_t select(const Node& node, bool by_priors) const {
    DAMIER_DETAIL_ASSERT(node.children > 0 && node.proof == unproved);
    const float urge = (rave_.applies() ? Rave::exploration : exploration) *
                       std::sqrt(std::log(static_cast<float>(node.visits) + 1));
    std::uint32_t best = node.first_child;
    float highest = -2;
    for (std::uint32_t index = node.first_child; index < node.first_child + node.children;
         ++index) {
      const Node& child = nodes_[index];
      if (child.proof == -1) continue;
      if (child.visits == 0 && !by_priors && !rave_.applies()) return index;
      const float visits = std::max(static_cast<float>(child.visits), 0.25F);
      const float share = 1 / visits;
      const float mean = child.proof == 0
                             ? 0
                             : rave_.blend(child.mean, visits, child.amaf_mean, child.amaf_visits);
      const float bound = mean + urge * (by_priors ? child.prior : 1) * std::sqrt(share);
      best = bound > highest ? index : best;
      highest = std::max(highest, bound);
    }
    return best;
  }

  // For the side to move. An evaluation's unit is the game's own, so it is set against the typical
  // size of those so far.
  float value_of(const Context& context, const Position& position,
                 [[maybe_unused]] const Budget& budget) {
    if constexpr (std::same_as<E, DefaultEvaluator>) {
      return static_cast<float>(roll_out(context, position, budget));
    } else {
      const auto score = static_cast<double>(context.evaluator(position));
      mean_square_ += (score * score - mean_square_) / ++evaluations_;
      return mean_square_ > 0 ? static_cast<float>(std::tanh(score / (2 * std::sqrt(mean_square_))))
                              : 0;
    }
  }

  // For the side to move.
  int roll_out(const Context& context, Position position, const Budget& budget) {
    const G& game = context.game;
    const Player mover = game.to_move(position);
    Random random(random_.next());
    for (int ply = 1; ply <= longest_rollout; ++ply) {
      if (const auto outcome = game.outcome(position))
        return sign(*outcome) * (game.to_move(position) == mover ? 1 : -1);
      if (const auto found = context.probe.score(game, position))
        return sign(found->score) * (game.to_move(position) == mover ? 1 : -1);
      if (ply % 256 == 0 && budget.limits().stop.stop_requested()) break;
      const Move move = random_move(game, position, random);
      if (rave_.applies()) rave_.note(game.to_move(position), move);
      position = game.apply(position, move);
    }
    return 0;
  }

  std::size_t capacity_;
  Random random_;
  std::vector<Node> nodes_;
  std::vector<std::uint32_t> path_;
  std::vector<Key128> line_;  // The positions along it, for a game with repetition.
  Rave rave_;
  double evaluations_ = 0;
  double mean_square_ = 0;
};

}  // namespace damier::detail
