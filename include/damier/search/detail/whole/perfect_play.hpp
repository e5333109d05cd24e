// The best moves of two players without dice, from exact values.
#pragma once

#include <damier/core/repetition.hpp>
#include <damier/search/detail/budget.hpp>
#include <damier/search/detail/context.hpp>
#include <damier/search/detail/whole/probe.hpp>

namespace damier::detail {

// The shortest win or the longest loss. Among moves of equal value, it takes the one that leaves
// the opponent the largest share of bad replies, then the game's `priority`.
//
// `find(position)` gives a `std::optional<Finding>` of a game that is not over.
template <class G, class Find>
class PerfectPlay {
 public:
  using Position = PositionOf<G>;
  using Move = MoveOf<G>;

  PerfectPlay(const G& game, Find find, std::uint64_t seed)
      : game_(game), find_(std::move(find)), random_(seed) {}

  // None, unless it is sure of them all. A line goes on to a win or a loss; and if `whole`, also
  // to a draw, for at most 1000 plies.
  std::vector<Result<Move>> best_lines(const Position& position, int count,
                                       EarlierPositions earlier, bool whole) {
    const Stopwatch stopwatch;
    earlier.add(game_, position);
    std::vector<Choice> choices = ranked(position, earlier, true);
    choices.resize(std::min(choices.size(), static_cast<std::size_t>(count)));
    if (!std::ranges::all_of(choices, &Choice::is_sure)) return {};
    std::vector<Result<Move>> lines;
    for (const Choice& choice : choices) {
      Result<Move> result{
          .move = choice.move, .score = choice.score, .line = {choice.move}, .exact = true};
      if (whole || choice.score != draw) play_on(position, earlier, result);
      result.depth = static_cast<int>(result.line.size());
      result.nodes = nodes_;
      result.time = stopwatch.elapsed();
      lines.push_back(std::move(result));
    }
    return lines;
  }

 private:
  struct Choice {
    Move move;
    Score score;  // If it is not sure, the most that the move can be worth.
    bool is_sure;
    std::array<std::int64_t, 4> merits;  // Among moves of one score.
  };

  Choice judge(const Position& position, const Move& move, const EarlierPositions& earlier) {
    ++nodes_;
    const Position child = game_.apply(position, move);
    const std::optional<Score> outcome = earlier.outcome(game_, child);
    const std::optional<Finding> found =
        outcome ? Finding{{final_score(game_, *outcome)}} : find_(child);
    if (!found) return {move, infinite_score, false, {}};
    const Score score = Ply(game_, position, child).for_parent(found->score);
    if (!found->is_sure) return {move, std::max(score, draw), false, {}};
    return {move, score, true, {1, -sign(score) * std::int64_t{found->steps}, 0, 0}};
  }

  std::vector<Choice> ranked(const Position& position, const EarlierPositions& earlier,
                             bool sets_traps) {
    std::vector<Choice> choices;
    for (const Move& move : some_moves(game_, position))
      choices.push_back(judge(position, move, earlier));
    random_.shuffle(choices);
    sort_best_first(choices, [](const Choice& choice) { return choice.score; });
    const bool is_tied = choices.size() > 1 && choices[1].score == choices[0].score;
    for (Choice& choice : choices) {
      if (!is_tied || choice.score != choices[0].score || !choice.is_sure) continue;
      const Position child = game_.apply(position, choice.move);
      if (sets_traps) choice.merits[2] = traps(position, child, earlier);
      if constexpr (HasPriority<G>) choice.merits[3] = game_.priority(position, choice.move, child);
      if (choice.merits > choices[0].merits) std::swap(choice, choices[0]);
    }
    return choices;
  }

  // The share of the replies that give something away, in thousandths.
  std::int64_t traps(const Position& position, const Position& child,
                     const EarlierPositions& earlier) {
    if (earlier.outcome(game_, child) || game_.to_move(child) == game_.to_move(position)) return 0;
    std::vector<Score> scores;
    for (const Move& reply : some_moves(game_, child))
      scores.push_back(judge(child, reply, earlier).score);
    return 1000 - 1000 * std::ranges::count(scores, std::ranges::max(scores)) / std::ssize(scores);
  }

  void play_on(Position position, EarlierPositions earlier, Result<Move>& result) {
    const std::size_t longest = is_distance(game_, result.score) ? max_distance : 1000;
    for (;;) {
      position = game_.apply(position, result.line.back());
      if (earlier.outcome(game_, position) || result.line.size() >= longest) return;
      earlier.add(game_, position);
      const Choice best = ranked(position, earlier, false).front();
      if (!best.is_sure) return;
      result.line.push_back(best.move);
    }
  }

  const G& game_;
  Find find_;
  Random random_;
  std::uint64_t nodes_ = 0;
};

}  // namespace damier::detail
