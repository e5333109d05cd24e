// What `Mcts` is for a game with chance or seats: a tree for each thread, added up at the root.
#pragma once

#include <damier/core/repetition.hpp>
#include <damier/search/detail/payoffs/results.hpp>
#include <damier/search/detail/payoffs/tree.hpp>
#include <damier/search/detail/threads.hpp>
#include <damier/search/tablebase.hpp>
#include <functional>

namespace damier::detail {

template <class G, class E>
class PayoffMcts {
 public:
  using Position = PositionOf<G>;
  using Move = MoveOf<G>;
  using HeldGame = G;
  using Report = std::function<void(const Result<Move>&)>;

  explicit PayoffMcts(G game, const Options& options = {}, E evaluator = {})
      : game_(std::move(game)), evaluator_(std::move(evaluator)), options_(validated(options)) {}

  Result<Move> search(const Position& position, const Limits& limits, const Report& report = {}) {
    Budget budget(limits);
    if (const auto payoffs = final_values(game_, position))
      return payoff_result(game_, position, *payoffs, true);
    if (const auto known = known_lines(game_, options_, position, 1); !known.empty())
      return known.front();
    const auto threads = static_cast<std::size_t>(options_.threads);
    while (trees_.size() < threads) {
      trees_.emplace_back((options_.table_megabytes << 20) / threads,
                          options_.seed.value_or(0) * max_threads + trees_.size());
    }
    std::optional<PayoffGuess<G, E>> guess;
    if (!std::same_as<E, DefaultEvaluator> || PayoffGuess<G, E>::is_learnt(game_, evaluator_))
      guess.emplace(game_, evaluator_);
    follow_solution(position);
    run_in_parallel(
        options_.threads,
        [&](int index) { grow(index, position, guess ? &*guess : nullptr, budget, report); },
        [&] { budget.dismiss(true); });
    for (const Tree& tree : trees_) {
      if (tree.best_solution().payoff > solution_.payoff) solution_ = tree.best_solution();
    }
    return sum_up(position, trees_, budget);
  }

  void clear() {
    trees_.clear();
    solution_ = {};
  }
  void set_earlier(const EarlierPositions& /*earlier*/) {}
  void reseed(std::uint64_t seed) { options_.seed = seed; }

 private:
  using Tree = PayoffTree<G, E>;
  using Node = typename Tree::Node;

  // The best line stops at the first roll, so a depth stands for so many simulations a ply.
  static constexpr std::uint64_t simulations_a_ply = 1000;

  void grow(int index, const Position& position, const PayoffGuess<G, E>* guess, Budget& budget,
            const Report& report) {
    Tree& tree = trees_[static_cast<std::size_t>(index)];
    tree.plant(game_, position, probe_for<G>(options_, position));
    const std::optional<int> depth = budget.limits().depth;
    const double most = detail::payoff_bounds(game_, position).upper;
    NodeCounter counter(budget);
    counter.begin(depth ? simulations_a_ply * static_cast<std::uint64_t>(*depth) : INT32_MAX);
    std::uint64_t next_report = 1024;
    while (std::max(tree.best_solution().payoff, solution_.payoff) < most && counter.tick()) {
      tree.simulate(game_, position, guess, budget);
      if (index != 0 || counter.nodes() % 64 != 0) continue;
      if (budget.soft_time_passed()) break;
      if (!report || counter.nodes() < next_report) continue;
      next_report *= 4;
      counter.flush();
      report(sum_up(position, {&tree, 1}, budget));
    }
    counter.flush();
    if (index == 0 || tree.best_solution().payoff >= most) budget.dismiss(true);
  }

  // In a puzzle without dice the best game that was found can simply be played, so it is kept for
  // as long as the play follows it.
  void follow_solution(const Position& position) {
    const Position before = std::exchange(root_, position);
    std::vector<Move>& line = solution_.line;
    if (hooks_of(game_).key && !line.empty() &&
        seated_key(game_, game_.apply(before, line.front())) == seated_key(game_, position)) {
      line.erase(line.begin());
    } else {
      solution_ = {};
    }
  }

  Result<Move> sum_up(const Position& position, std::span<const Tree> trees,
                      const Budget& budget) const {
    Result<Move> result;
    if (!solution_.line.empty()) {
      const bool perfect = solution_.payoff >= detail::payoff_bounds(game_, position).upper;
      result = payoff_result(game_, position, {solution_.payoff}, perfect, solution_.line);
    } else if (detail::is_chance(game_, position)) {
      result = payoff_result(game_, position, mean_of(trees, std::nullopt).first, false);
    } else {
      const Move best = most_visited(position, trees);
      result = payoff_result(game_, position, mean_of(trees, best).first, false,
                             line_from(position, best, trees.front()));
    }
    result.depth = std::max(static_cast<int>(result.line.size()), 1);
    if (const auto depth = budget.limits().depth) {
      result.depth = static_cast<int>(std::min<std::uint64_t>(budget.nodes() / simulations_a_ply,
                                                              static_cast<unsigned>(*depth)));
    }
    result.nodes = budget.nodes();
    result.time = budget.elapsed();
    return result;
  }

  // The mean payoffs and the visits of one of the root's moves, or of them all.
  static std::pair<SeatValues<G>, double> mean_of(std::span<const Tree> trees,
                                                  const std::optional<Move>& move) {
    SeatValues<G> mean{};
    double visits = 0;
    for (const Tree& tree : trees) {
      const auto children = tree.children_of(tree.root());
      for (std::size_t place = 0; place < children.size(); ++place) {
        if (move && children[place].move != *move) continue;
        visits += children[place].visits;
        for (std::size_t seat = 0; seat < mean.size(); ++seat)
          mean[seat] += tree.totals()[place][seat];
      }
    }
    for (double& value : mean) value /= std::max(visits, 1.0);
    return {mean, visits};
  }

  // A short search visits several moves equally often, and then their payoffs decide.
  Move most_visited(const Position& position, std::span<const Tree> trees) const {
    const std::size_t seat = seat_to_move(game_, position);
    const auto moves = trees.front().children_of(trees.front().root());
    std::vector<std::pair<double, double>> merits;
    for (const Node& node : moves) {
      const auto [mean, visits] = mean_of(trees, node.move);
      merits.emplace_back(visits, mean[seat]);
    }
    return moves[static_cast<std::size_t>(std::ranges::max_element(merits) - merits.begin())].move;
  }

  // Up to the first roll.
  std::vector<Move> line_from(Position position, const Move& move, const Tree& tree) const {
    std::vector<Move> line;
    const Node* node = &*std::ranges::find(tree.children_of(tree.root()), move, &Node::move);
    for (;; node = &*std::ranges::max_element(tree.children_of(*node), {}, &Node::visits)) {
      line.push_back(node->move);
      position = game_.apply(position, node->move);
      if (node->children == 0 || detail::is_chance(game_, position)) return line;
    }
  }

  G game_;
  E evaluator_;
  Options options_;
  std::vector<Tree> trees_;
  Position root_{};
  typename Tree::Solution solution_;
};

}  // namespace damier::detail
