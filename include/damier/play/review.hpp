// Goes over a played game, and finds what each move gave away.
#pragma once

#include <algorithm>
#include <array>
#include <damier/play/computer.hpp>
#include <damier/play/detail/mistake.hpp>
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
inline std::vector<ReviewedMove<AnyMove>> review(
    AnyComputer& judge, const PlayedGame<AnyGame>& played,
    const std::function<void(const ReviewedMove<AnyMove>&)>& report = {}) {
  const AnyGame& game = judge.game();
  const Settings& settings = judge.settings();
  if (game.hooks().payoffs())
    throw std::invalid_argument("a game with chance or seats needs review_luck");
  judge.new_game();
  EarlierPositions earlier = detail::earlier_in(
      game, PlayedGame<AnyGame>{.start = played.start, .start_text = played.start_text});
  judge.set_earlier(earlier);
  // A forced move is played without thought, so its score is that of the position after it.
  const auto judge_position = [&](const auto& self, const AnyPosition& position,
                                  const Limits& limits, int plies) -> AnyResult {
    if (earlier.draws(game, position)) return {.score = draw, .exact = true};
    AnyResult result = judge.think(position, limits);
    if (result.exact || !result.move || detail::forced_moves(game, position).size() > 1 ||
        plies == max_depth)
      return result;
    const AnyPosition child = game.apply(position, *result.move);
    const AnyResult after = self(self, child, limits, plies + 1);
    result.score = detail::Ply(game, position, child).for_parent(after.score);
    result.exact = after.exact;
    return result;
  };
  std::vector<ReviewedMove<AnyMove>> reviewed;
  AnyPosition position = played.start;
  AnyResult best = judge_position(judge_position, position, settings.limits, 0);
  for (const AnyMove& move : played.moves) {
    const AnyPosition child = game.apply(position, move);
    earlier.add(game, position);
    judge.set_earlier(earlier);
    AnyResult reply = judge_position(judge_position, child, settings.limits, 0);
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

namespace detail {
template <class To, class From>
struct Convert<ReviewedMove<To>, ReviewedMove<From>> {
  static ReviewedMove<To> from(const ReviewedMove<From>& move) {
    return {move.player, convert<To>(move.move), move.score, move.exact,
            convert<Result<To>>(move.best)};
  }
};
}  // namespace detail

/// The same, with a `Computer` as the judge.
template <class G, class E>
std::vector<ReviewedMove<MoveOf<G>>> review(
    Computer<G, E>& judge, const PlayedGame<G>& played,
    const std::function<void(const ReviewedMove<MoveOf<G>>&)>& report = {}) {
  using detail::convert;
  return convert<std::vector<ReviewedMove<MoveOf<G>>>>(
      review(judge.any(), convert<PlayedGame<AnyGame>>(played),
             convert<std::function<void(const ReviewedMove<AnyMove>&)>>(report)));
}

/// The same, with a new judge of these settings.
template <CheckedGame G>
std::vector<ReviewedMove<MoveOf<G>>> review(
    const G& game, const PlayedGame<G>& played, const Settings& settings = {},
    const std::function<void(const ReviewedMove<MoveOf<G>>&)>& report = {}) {
  Computer<G> judge(game, settings);
  return review(judge, played, report);
}

/// What the move gives away. Nothing if that is no number, as between a win and a draw.
template <CheckedGame G>
std::optional<Score> loss_of(const G& game, const ReviewedMove<MoveOf<G>>& move) {
  const bool decided =
      detail::is_distance(game, move.score) || detail::is_distance(game, move.best.score);
  if (decided && move.score != move.best.score) return std::nullopt;
  return move.best.score - move.score;
}

/// `?` for a move that gives away `mistake`; `??` for twice that, or for a win or a draw that was
/// certain; else nothing. A `mistake` of 0 is measured from the game's evaluation, which is slow.
template <CheckedGame G>
std::string_view mark_of(const G& game, const ReviewedMove<MoveOf<G>>& move, Score mistake) {
  if (mistake <= 0) mistake = detail::usual_mistake(game);
  const Score best = move.best.score;
  if (move.score >= best || (move.score > 0 && detail::is_distance(game, move.score)) ||
      (best < 0 && detail::is_distance(game, best)))
    return "";
  const bool turned =
      move.exact && move.best.exact && detail::sign(best) != detail::sign(move.score);
  if (turned || best - move.score >= 2 * mistake) return "??";
  return best - move.score >= mistake ? "?" : "";
}

/// One player's part of a review. A move is given by its place there, from 0.
struct PlayerReview {
  std::size_t moves = 0;                ///< How many it made,
  std::size_t exact = 0;                ///< and how many of them have an exact loss.
  Score loss = 0;                       ///< The sum of `loss_of`.
  std::vector<std::size_t> mistakes{};  ///< The moves that have a mark.
  /// If it ends up lost: its last move from a position that was not.
  std::optional<std::size_t> lost_at{};
  bool proved = false;  ///< Whether both scores of that move are exact.
};

/// For the first player and the second. `mistake` is as for `mark_of`.
template <CheckedGame G>
std::array<PlayerReview, 2> summarize(const G& game,
                                      const std::vector<ReviewedMove<MoveOf<G>>>& reviewed,
                                      Score mistake = 0) {
  if (mistake <= 0) mistake = detail::usual_mistake(game);
  // Without margins, to be behind is not yet to be lost.
  const auto is_lost = [&](Score score) {
    return score < 0 && (detail::has_margin(game) || detail::is_distance(game, score));
  };
  std::array<PlayerReview, 2> players;
  for (std::size_t index = 0; index < reviewed.size(); ++index) {
    const ReviewedMove<MoveOf<G>>& move = reviewed[index];
    PlayerReview& player = players[static_cast<std::size_t>(move.player)];
    ++player.moves;
    player.exact += move.exact && move.best.exact ? 1 : 0;
    player.loss += loss_of(game, move).value_or(0);
    if (!mark_of(game, move, mistake).empty()) player.mistakes.push_back(index);
    const ReviewedMove<MoveOf<G>>& last = reviewed.back();
    const Score in_the_end = move.player == last.player ? last.score : -last.score;
    if (is_lost(in_the_end) &&
        (last.exact || !detail::has_margin(game) || in_the_end <= -mistake) &&
        !is_lost(move.best.score)) {
      player.lost_at = index;
      player.proved = move.exact && move.best.exact;
    }
  }
  return players;
}

}  // namespace damier
