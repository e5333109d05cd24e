// One thread's Monte Carlo tree, in a pool of fixed size.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <damier/core/detail/defaults.hpp>
#include <damier/core/detail/scoring.hpp>
#include <damier/search/detail/budget.hpp>
#include <optional>
#include <span>
#include <vector>

namespace damier::detail {

// Outcomes here are +1, 0 and -1.
template <class G>
class MctsTree {
 public:
  using Position = PositionOf<G>;
  using Move = MoveOf<G>;
  static constexpr std::int8_t unproved = 2;

  // Its reward and its proof are for the side that made `move`.
  struct Node {
    Move move{};
    std::uint32_t visits = 0;
    std::int32_t reward = 0;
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
  void move_root(const G& game, const Position& position,
                 const std::optional<std::vector<Move>>& moves) {
    const std::optional<std::size_t> index = moves && !nodes_.empty() ? find(*moves) : std::nullopt;
    if (!index || nodes_[*index].children == 0) {
      // Reserved pages cost no memory until they are used.
      nodes_.reserve(std::max(capacity_, 1 + game.legal_moves(position).size()));
      nodes_.assign(1, {});
      expand(game, position, 0);
    } else if (*index != 0) {
      keep_only(*index);
    }
  }

  // Selects, expands, rolls out and backs up, once.
  void simulate(const G& game, Position position, const Budget& budget) {
    path_.assign(1, 0);
    while (nodes_[path_.back()].proof == unproved) {
      const std::uint32_t index = path_.back();
      if (nodes_[index].children == 0 &&
          (nodes_[index].visits < visits_to_expand || !expand(game, position, index)))
        break;
      if (nodes_[index].proof != unproved) break;
      path_.push_back(select(nodes_[index]));
      position = game.apply(position, nodes_[path_.back()].move);
    }
    const Node& leaf = nodes_[path_.back()];
    int reward = leaf.proof != unproved ? leaf.proof
                                        : roll_out(game, position, budget) * (leaf.flips ? -1 : 1);
    for (std::size_t step = path_.size(); step-- > 0;) {
      Node& node = nodes_[path_[step]];
      ++node.visits;
      node.reward += reward;
      if (step == 0) break;
      Node& parent = nodes_[path_[step - 1]];
      if (node.proof != unproved) try_to_prove(parent);
      if (parent.flips) reward = -reward;
    }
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

  std::optional<std::size_t> find(const std::vector<Move>& moves) const {
    std::size_t index = 0;
    for (const Move move : moves) {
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
  bool expand(const G& game, const Position& position, std::uint32_t index) {
    const auto moves = forced_moves(game, position);
    if (index != 0 && nodes_.size() + moves.size() > capacity_) return false;
    const std::size_t first = nodes_.size();
    for (const Move move : moves) {
      const Position child = game.apply(position, move);
      Node node{.move = move, .flips = game.to_move(child) != game.to_move(position)};
      if (const auto outcome = game.outcome(child))
        node.proof = static_cast<std::int8_t>(sign(*outcome) * (node.flips ? -1 : 1));
      nodes_.push_back(node);
    }
    std::span<Node> children = std::span(nodes_).subspan(first);
    random_.shuffle(children);
    nodes_[index].first_child = static_cast<std::uint32_t>(first);
    nodes_[index].children = static_cast<std::uint32_t>(children.size());
    try_to_prove(nodes_[index]);
    return true;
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

  // UCT: the mean reward, and a bonus that shrinks with the visits.
  std::uint32_t select(const Node& node) const {
    DAMIER_DETAIL_ASSERT(node.children > 0 && node.proof == unproved);
    const float urge = exploration * std::sqrt(std::log(static_cast<float>(node.visits) + 1));
    std::uint32_t best = node.first_child;
    float highest = -2;
    for (std::uint32_t index = node.first_child; index < node.first_child + node.children;
         ++index) {
      const Node& child = nodes_[index];
      if (child.proof == -1) continue;
      if (child.visits == 0) return index;
      const float share = 1 / static_cast<float>(child.visits);
      const float bound = (child.proof == 0 ? 0 : static_cast<float>(child.reward) * share) +
                          urge * std::sqrt(share);
      best = bound > highest ? index : best;
      highest = std::max(highest, bound);
    }
    return best;
  }

  // For the side to move.
  int roll_out(const G& game, Position position, const Budget& budget) {
    const Player mover = game.to_move(position);
    Random random(random_.next());
    for (int ply = 1; ply <= longest_rollout; ++ply) {
      if (const auto outcome = game.outcome(position))
        return sign(*outcome) * (game.to_move(position) == mover ? 1 : -1);
      if (ply % 256 == 0 && budget.limits().stop.stop_requested()) break;
      position = game.apply(position, random_move(game, position, random));
    }
    return 0;
  }

  std::size_t capacity_;
  Random random_;
  std::vector<Node> nodes_;
  std::vector<std::uint32_t> path_;
};

}  // namespace damier::detail
