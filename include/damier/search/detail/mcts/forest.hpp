// Root-parallel Monte Carlo tree search: the loop of simulations, and its result.
#pragma once

#include <algorithm>
#include <damier/search/detail/mcts/tree.hpp>
#include <damier/search/detail/threads.hpp>
#include <functional>
#include <utility>
#include <vector>

namespace damier::detail {

// A tree for each thread. They need no locks, and their visits are added up at the root.
template <class G, class E>
class MctsForest {
 public:
  using Position = PositionOf<G>;
  using Move = MoveOf<G>;
  using Tree = MctsTree<G, E>;
  using Node = typename Tree::Node;
  using Report = std::function<void(const Result<Move>&)>;

  explicit MctsForest(const Options& options) {
    const auto threads = static_cast<std::size_t>(options.threads);
    for (std::size_t index = 0; index < threads; ++index) {
      trees_.emplace_back((options.table_megabytes << 20) / threads,
                          options.seed.value_or(0) * max_threads + index);
    }
  }

  Result<Move> search(const MctsContext<G, E>& context, const Position& position,
                      const Limits& limits, const Report& report) {
    const G& game = context.game;
    Budget budget(limits);
    if (const auto outcome = game.outcome(position))
      return {.score = final_score(game, *outcome), .exact = true};
    const auto path = path_to(game, position);
    root_ = position;
    int reported = 0;
    const auto grow = [&](int index) {
      Tree& tree = trees_[static_cast<std::size_t>(index)];
      tree.move_root(context, position, path);
      NodeCounter counter(budget);
      while (tree.root().proof == Tree::unproved && tree.root().visits < most_visits &&
             counter.tick()) {
        tree.simulate(context, position, budget);
        if (index != 0 || counter.nodes() % 64 != 0) continue;
        // The depth is the length of the best line. Without any other limit, it ends the search.
        const int depth = static_cast<int>(line_below(tree, tree.root()).size());
        counter.flush();
        if (depth > std::exchange(reported, std::max(reported, depth)) && report)
          report(sum_up(game, {&tree, 1}, budget));
        if (depth >= budget.depth() || budget.soft_time_passed()) break;
        if (limits.depth && !limits.time && !limits.nodes && counter.nodes() >= most_for_a_depth)
          break;
      }
      counter.flush();
      if (index == 0 || tree.root().proof != Tree::unproved) budget.dismiss(true);
    };
    try {
      run_in_parallel(static_cast<int>(trees_.size()), grow, [&] { budget.dismiss(true); });
    } catch (...) {
      root_.reset();  // Some trees may not have followed the root.
      throw;
    }
    return sum_up(game, trees_, budget);
  }

 private:
  static constexpr std::uint32_t most_visits = INT32_MAX - 1;
  // A full pool stops the line from growing, so a depth alone might never be reached.
  static constexpr std::uint64_t most_for_a_depth = 1 << 22;

  // The moves, two at most, from the last search's root. A game needs `key` or `==` for this.
  std::optional<std::vector<Move>> path_to(const G& game, const Position& wanted) const {
    const auto is_wanted = [&](const Position& position) {
      if constexpr (HasKey<G>) {
        return hooks_of(game).key && game.key(position) == game.key(wanted) &&
               game.to_move(position) == game.to_move(wanted);
      } else if constexpr (std::equality_comparable<Position>) {
        return position == wanted;
      } else {
        return false;
      }
    };
    if (!root_) return std::nullopt;
    if (is_wanted(*root_)) return std::vector<Move>{};
    const Tree& tree = trees_.front();
    for (const Node& child : tree.children_of(tree.root())) {
      const Position position = game.apply(*root_, child.move);
      if (is_wanted(position)) return std::vector<Move>{child.move};
      for (const Node& reply : tree.children_of(child)) {
        if (is_wanted(game.apply(position, reply.move)))
          return std::vector<Move>{child.move, reply.move};
      }
    }
    return std::nullopt;
  }

  static std::vector<Move> line_below(const Tree& tree, const Node& top) {
    std::vector<Move> line;
    for (const Node* node = &top; node->children > 0;) {
      node = &*std::ranges::max_element(tree.children_of(*node), {}, Tree::merit);
      line.push_back(node->move);
    }
    return line;
  }

  static Result<Move> sum_up(const G& game, std::span<const Tree> trees, const Budget& budget) {
    const auto first = trees.front().children_of(trees.front().root());
    std::vector<Node> moves(first.begin(), first.end());
    for (const Tree& tree : trees.subspan(1)) {
      for (const Node& node : tree.children_of(tree.root())) {
        Node& sum = *std::ranges::find(moves, node.move, &Node::move);
        const std::uint64_t visits = std::uint64_t{sum.visits} + node.visits;
        if (visits > 0)
          sum.mean +=
              (node.mean - sum.mean) * static_cast<float>(node.visits) / static_cast<float>(visits);
        sum.visits = static_cast<std::uint32_t>(std::min<std::uint64_t>(visits, UINT32_MAX));
        if (sum.proof != Tree::unproved) continue;
        sum.proof = node.proof;
        sum.plies = node.plies;
      }
    }
    const Node& best = *std::ranges::max_element(moves, {}, Tree::merit);
    Result<Move> result{.move = best.move,
                        .line = line_below(trees.front(), best),
                        .nodes = budget.nodes(),
                        .time = budget.elapsed()};
    result.line.insert(result.line.begin(), best.move);
    result.depth = static_cast<int>(result.line.size());
    const bool all_proved =
        std::ranges::none_of(moves, [](const Node& node) { return node.proof == Tree::unproved; });
    result.score = score_of(best);
    // A proof shows who wins, but not the quickest way or the widest margin.
    result.exact =
        best.proof == 0 ? all_proved : best.proof == 1 && best.plies == 0 && !has_margin(game);
    return result;
  }

  static Score score_of(const Node& node) {
    if (node.proof == Tree::unproved) return static_cast<Score>(100 * node.mean);
    return node.proof * win_in(node.plies + 1);
  }

  std::vector<Tree> trees_;
  std::optional<Position> root_;
};

}  // namespace damier::detail
