// One thread's Monte Carlo tree in a game with chance or seats, in a pool of fixed size.
#pragma once

#include <damier/core/detail/payoff_guess.hpp>
#include <damier/core/detail/processor.hpp>
#include <damier/search/detail/budget.hpp>
#include <damier/search/detail/payoffs/move_averages.hpp>
#include <damier/search/detail/whole/probe.hpp>
#include <span>
#include <vector>

namespace damier::detail {

// Each move keeps the payoffs of the seat that makes it, which is max-n's way to back values up.
template <class G, class E>
class PayoffTree {
 public:
  using Position = PositionOf<G>;
  using Move = MoveOf<G>;
  using Values = SeatValues<G>;

  struct Node {
    Move move{};
    std::uint32_t visits = 0;
    std::uint32_t first_child = 0;
    std::uint32_t children = 0;
    float weight = 1;  // A roll's probability; or a move's prior, on average 1 among its siblings.
    double sum = 0;    // Of the payoffs of the seat that made the move.
  };

  // A whole game from the root, in a puzzle without dice.
  struct Solution {
    std::vector<Move> line{};
    double payoff = PayoffBounds{}.lower;
  };

  PayoffTree(std::size_t bytes, std::uint64_t seed)
      : capacity_(std::clamp<std::size_t>(bytes / sizeof(Node), 1, INT32_MAX)), random_(seed) {}

  const Node& root() const { return nodes_.front(); }
  std::span<const Node> children_of(const Node& node) const {
    return std::span(nodes_).subspan(node.first_child, node.children);
  }
  // For each of the root's children, every seat's payoffs added up.
  const std::vector<Values>& totals() const { return totals_; }
  const Solution& best_solution() const { return best_; }

  void plant(const G& game, const Position& position, const Probe& probe = {}) {
    probe_ = probe;
    nodes_.reserve(capacity_);  // Reserved pages cost no memory until they are used.
    nodes_.assign(1, {});
    expand(game, position, 0);
    totals_.assign(root().children, {});
    lowest_ = highest_ = {};
    best_ = {};
  }

  // Selects, expands, values a leaf and backs up, once. A leaf is valued by `guess`, if that is not
  // null, and else by a rollout.
  void simulate(const G& game, Position position, const PayoffGuess<G, E>* guess, Budget& budget) {
    path_.clear();
    line_.clear();
    for (std::uint32_t index = 0; !game.outcome(position);) {
      if (const auto known = index == 0 ? std::nullopt : stored(game, position)) {
        back_up(known->values);
        return;
      }
      if (nodes_[index].children == 0 &&
          (nodes_[index].visits < visits_to_expand || !expand(game, position, index)))
        break;
      const bool rolls = detail::is_chance(game, position);
      const std::size_t seat = rolls ? 0 : seat_to_move(game, position);
      index = rolls ? sample(index)
                    : select(game, nodes_[index], seat, guess != nullptr && guess->is_learnt());
      path_.push_back({index, seat});
      if (is_plain_puzzle(game)) line_.push_back(nodes_[index].move);
      position = game.apply(position, nodes_[index].move);
    }
    back_up(guess != nullptr && !game.outcome(position) ? (*guess)(position)
                                                        : roll_out(game, position, budget));
  }

 private:
  struct Step {
    std::uint32_t index;
    std::size_t seat;
  };

  static constexpr std::uint32_t visits_to_expand = 2;
  static constexpr int longest_rollout = 20'000;  // Longer ones count as endless, and are worth 0.
  static constexpr double exploration = 0.7;      // For payoffs from 0 to 1.
  static constexpr double guided_exploration = 0.07;  // A network varies far less than a rollout.

  static bool is_plain_puzzle(const G& game) {
    return !hooks_of(game).chance && count_seats(game) == 1;
  }

  // A puzzle without dice needs the whole game, so it plays on.
  std::optional<Expected<G>> stored(const G& game, const Position& position) const {
    return is_plain_puzzle(game) ? std::nullopt : probe_.payoffs(game, position);
  }

  // Returns false when the pool is full. The search then goes on with the tree that it has.
  bool expand(const G& game, const Position& position, std::uint32_t index) {
    const auto moves = some_moves(game, position);
    const std::size_t first = nodes_.size();
    if (index != 0 && first + moves.size() > capacity_) return false;
    const bool rolls = detail::is_chance(game, position);
    float sum = 0;
    for (const Move& move : moves) {
      Node node{.move = move};
      if (rolls) {
        node.weight = static_cast<float>(detail::probability(game, position, move, moves.size()));
        if (node.weight <= 0) continue;
      } else if constexpr (HasPrior<G>) {
        const auto prior = static_cast<float>(game.prior(position, move));
        node.weight = std::isfinite(prior) ? std::max(prior, 0.0F) : 0;
      }
      sum += node.weight;
      nodes_.push_back(node);
    }
    std::span<Node> children = std::span(nodes_).subspan(first);
    if (children.empty()) fail_without_moves();
    if (!rolls) {
      random_.shuffle(children);
      for (Node& child : children)
        child.weight = sum > 0 ? child.weight * static_cast<float>(children.size()) / sum : 1;
    }
    nodes_[index].first_child = static_cast<std::uint32_t>(first);
    nodes_[index].children = static_cast<std::uint32_t>(children.size());
    return true;
  }

  // Steps of the golden ratio from a random start. Each roll comes as often as it should, and far
  // more evenly than by throwing.
  std::uint32_t sample(std::uint32_t index) const {
    const Node& node = nodes_[index];
    const std::uint64_t turn = scramble(salt_ + index) + node.visits * 0x9e3779b97f4a7c15;
    double left = static_cast<double>(turn >> 11) * 0x1p-53;
    std::uint32_t child = node.first_child;
    while (child + 1 < node.first_child + node.children && (left -= nodes_[child].weight) >= 0)
      ++child;
    return child;
  }

  // UCT: the mean payoff, and a bonus that shrinks with the visits. The payoffs' scale is the
  // game's own, so the bonus goes by the range of those so far.
  std::uint32_t select(const G& game, const Node& node, std::size_t seat, bool guided) const {
    if (node.children == 1) return node.first_child;
    const double range = highest_[seat] - lowest_[seat];
    const double urge = (guided ? guided_exploration : exploration) * (range > 0 ? range : 1) *
                        std::sqrt(std::log(node.visits + 1.0));
    std::uint32_t best = node.first_child;
    double highest = PayoffBounds{}.lower;
    for (std::uint32_t index = best; index < node.first_child + node.children; ++index) {
      const Node& child = nodes_[index];
      if (child.visits == 0 && !hooks_of(game).prior) return index;
      const double share = 1 / std::max<double>(child.visits, 0.25);
      const double mean = child.visits == 0 ? lowest_[seat] + range / 2 : child.sum * share;
      const double bound = mean + urge * child.weight * std::sqrt(share);
      best = bound > highest ? index : best;
      highest = std::max(highest, bound);
    }
    return best;
  }

  // Nearly all the time goes here, and -O2 alone would not inline the rules.
  [[DAMIER_DETAIL_FLATTEN]] Values roll_out(const G& game, Position position, Budget& budget) {
    Random random(random_.next());
    for (int ply = 1; ply <= longest_rollout; ++ply) {
      if (const auto payoffs = final_values(game, position)) {
        if (is_plain_puzzle(game) && (*payoffs)[0] > best_.payoff) best_ = {line_, (*payoffs)[0]};
        return *payoffs;
      }
      if (const auto known = stored(game, position)) return known->values;
      if (ply % 2048 == 0 && budget.limits().stop.stop_requested()) break;
      const Move move = averages_.choose(game, position, random);
      if (is_plain_puzzle(game)) line_.push_back(move);
      position = game.apply(position, move);
    }
    return {};
  }

  void back_up(const Values& values) {
    averages_.learn(values);
    if (nodes_.front().visits++ == 0) lowest_ = highest_ = values;
    for (const Step& step : path_) {
      ++nodes_[step.index].visits;
      nodes_[step.index].sum += values[step.seat];
    }
    Values& total = totals_[path_.front().index - 1];
    for (std::size_t seat = 0; seat < values.size(); ++seat) {
      total[seat] += values[seat];
      lowest_[seat] = std::min(lowest_[seat], values[seat]);
      highest_[seat] = std::max(highest_[seat], values[seat]);
    }
  }

  std::size_t capacity_;
  Random random_;
  std::uint64_t salt_ = random_.next();
  std::vector<Node> nodes_;
  std::vector<Step> path_;
  std::vector<Move> line_;
  std::vector<Values> totals_;
  Values lowest_{};
  Values highest_{};
  Solution best_;
  MoveAverages<G> averages_;
  Probe probe_;
};

}  // namespace damier::detail
