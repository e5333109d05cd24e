// Minimax and alpha-beta as a textbook has them, but with limits, a move and a count of nodes,
// so that they can be played against and compared with the engine.
#pragma once

#include <algorithm>
#include <damier/core/checked_game.hpp>
#include <damier/core/detail/defaults.hpp>
#include <damier/core/detail/scoring.hpp>
#include <damier/core/evaluator.hpp>
#include <damier/search/any_engine.hpp>
#include <damier/search/detail/budget.hpp>
#include <damier/search/detail/payoffs/deepening.hpp>
#include <functional>
#include <vector>

namespace damier::detail {

template <class G, class E>
class TextbookSearch {
 public:
  using Position = PositionOf<G>;
  using Move = MoveOf<G>;

  TextbookSearch(const G& game, const E& evaluator, Textbook kind, const Limits& limits)
      : game_(game),
        tracker_(make_tracker<G>(evaluator)),
        cuts_(kind == Textbook::alpha_beta),
        budget_(limits) {}

  // Searches each depth from `first_depth` up to the limit.
  Result<Move> run(const Position& root, int first_depth,
                   const std::function<void(const Result<Move>&)>& report) {
    if (const auto outcome = game_.outcome(root))
      return {.score = final_score(game_, *outcome), .exact = true};
    tracker_.reset(root);
    Result<Move> result{.score = clamp_evaluation(game_, tracker_.evaluate(root)),
                        .line = {*game_.legal_moves(root).begin()}};
    result.move = result.line.front();
    for (int depth = first_depth; depth <= budget_.depth() && !result.exact && !counter_.stopped();
         ++depth) {
      guessed_ = false;
      const Score score = search(root, depth, {});
      counter_.flush();
      result.nodes = counter_.nodes();
      result.time = budget_.elapsed();
      if (counter_.stopped()) break;
      result.line = lines_[static_cast<std::size_t>(depth)];
      result = {result.line.front(),
                score,
                result.line,
                depth,
                result.nodes,
                result.time,
                !guessed_ || is_distance(game_, score)};
      if (report) report(result);
      if (budget_.soft_time_passed()) break;
    }
    return result;
  }

 private:
  Score search(const Position& position, int depth, Bounds window) {
    if (!counter_.tick()) return 0;
    std::vector<Move>& line = lines_[static_cast<std::size_t>(depth)];
    line.clear();
    if (const auto outcome = game_.outcome(position)) return final_score(game_, *outcome);
    if (depth == 0) {
      guessed_ = true;
      return clamp_evaluation(game_, tracker_.evaluate(position));
    }
    Score best = -infinite_score;
    for (Move move : game_.legal_moves(position)) {
      const Position child = game_.apply(position, move);
      const Ply step(game_, position, child);
      tracker_.push(position, move, child);
      const Score score = step.for_parent(search(child, depth - 1, step.for_child(window)));
      tracker_.pop();
      if (score > best) {
        best = score;
        line = lines_[static_cast<std::size_t>(depth) - 1];
        line.insert(line.begin(), move);
      }
      window.lower = std::max(window.lower, score);
      if (counter_.stopped() || (cuts_ && score >= window.upper)) break;
    }
    return best;
  }

  const G& game_;
  decltype(make_tracker<G>(std::declval<const E&>())) tracker_;
  bool cuts_;
  Budget budget_;
  NodeCounter counter_{budget_};
  bool guessed_ = false;
  std::vector<std::vector<Move>> lines_ = std::vector<std::vector<Move>>(max_depth + 1);
};

template <class G, class E = DefaultEvaluator>
Result<MoveOf<G>> textbook_search(
    const G& game, const PositionOf<G>& position, Textbook kind, int first_depth,
    const Limits& limits, const E& evaluator = {},
    const std::function<void(const Result<MoveOf<G>>&)>& report = {}) {
  require_scores(game);
  return with_fastest(
      game, position, evaluator, [&](const auto& rules, const auto& root, const auto& resolved) {
        return TextbookSearch(rules, resolved, kind, limits).run(root, first_depth, report);
      });
}

// The same with chance or seats: expectiminimax, and Star1.
template <class G, class E>
Result<MoveOf<G>> textbook_payoffs(const G& game, const PositionOf<G>& position, Textbook kind,
                                   int first_depth, const Limits& limits, const E& evaluator,
                                   const std::function<void(const Result<MoveOf<G>>&)>& report) {
  const PayoffGuess<G, E> guess(game, evaluator);
  const auto method = kind == Textbook::minimax ? PayoffMethod::reference : PayoffMethod::plain;
  return PayoffDeepening<G, E>(game, guess, method, {}, {}, limits)
      .search(position, 1, {}, first_depth,
              [&](const auto& lines) {
                if (report) report(lines.front());
              })
      .front();
}

}  // namespace damier::detail
