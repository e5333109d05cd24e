// Goes over a played game, and finds what each move gave away.
#pragma once

#include <algorithm>
#include <damier/play/computer.hpp>
#include <damier/play/record.hpp>
#include <functional>
#include <vector>

namespace damier {

/// One move beside the best. Both scores are for its player.
template <class Move>
struct ReviewedMove {
  Player player = Player::first;  ///< Who played it.
  Move move{};                    ///< The move played.
  Score score = 0;                ///< Its score.
  bool exact = false;             ///< Whether `score` is proved.
  Result<Move> best{};            ///< The best move found, which may be the same.
};

/// Has `judge` go over each move. `report` hears of each in turn. A stop request ends the review,
/// and keeps the moves judged so far. One judge can serve for many games.
template <class G, class E>
std::vector<ReviewedMove<MoveOf<G>>> review(
    Computer<G, E>& judge, const PlayedGame<G>& played,
    const std::function<void(const ReviewedMove<MoveOf<G>>&)>& report = {}) {
  const G& game = judge.game();
  const Settings& settings = judge.settings();
  judge.new_game();
  EarlierPositions earlier;
  // A forced move is played without thought, so its score is that of the position after it.
  const auto judge_position = [&](const auto& self, const PositionOf<G>& position,
                                  const Limits& limits, int plies) -> Result<MoveOf<G>> {
    if (earlier.has(game, position)) return {.score = draw};
    Result<MoveOf<G>> result = judge.think(position, limits);
    if (result.exact || !result.move || detail::forced_moves(game, position).size() > 1 ||
        plies == max_depth)
      return result;
    const PositionOf<G> child = game.apply(position, *result.move);
    const Result<MoveOf<G>> after = self(self, child, limits, plies + 1);
    result.score = detail::Ply(game, position, child).for_parent(after.score);
    result.exact = after.exact;
    return result;
  };
  std::vector<ReviewedMove<MoveOf<G>>> reviewed;
  PositionOf<G> position = played.start;
  Result<MoveOf<G>> best = judge_position(judge_position, position, settings.limits, 0);
  for (const MoveOf<G> move : played.moves) {
    const PositionOf<G> child = game.apply(position, move);
    earlier.add(game, position);
    judge.set_earlier(earlier);
    Result<MoveOf<G>> reply = judge_position(judge_position, child, settings.limits, 0);
    if (settings.limits.stop.stop_requested()) break;
    const Score score = detail::Ply(game, position, child).for_parent(reply.score);
    // The later search has seen further, so it may show that the move played was the best.
    if (best.move == move || score > best.score)
      best = {.move = move, .score = score, .line = {move}, .exact = reply.exact && best.exact};
    reviewed.push_back({game.to_move(position), move, score, reply.exact, std::move(best)});
    if (report) report(reviewed.back());
    position = child;
    best = std::move(reply);
  }
  return reviewed;
}

/// The same, with a new judge of these settings.
template <CheckedGame G>
std::vector<ReviewedMove<MoveOf<G>>> review(
    const G& game, const PlayedGame<G>& played, const Settings& settings = {},
    const std::function<void(const ReviewedMove<MoveOf<G>>&)>& report = {}) {
  Computer<G> judge(game, settings);
  return review(judge, played, report);
}

}  // namespace damier
