// The vocabulary of every game and search: players, scores and bounds.
#pragma once

#include <cstdint>
#include <damier/core/detail/compiler.hpp>

namespace damier {

/// The two sides, named for the order in which they first move.
enum class Player : std::uint8_t { first, second };

/// The other side.
constexpr Player opponent(Player player) {
  return player == Player::first ? Player::second : Player::first;
}

/// The worth of a position, always for its side to move: more is better.
///
/// A game with `max_margin` scores its final margin. Any other game scores in three bands:
/// `loss_in(n)`, then evaluations and `draw`, then `win_in(n)`.
using Score = int;

/// Evaluations are clamped to this size, so that none looks like a win.
inline constexpr Score max_evaluation = 10'000;
/// The longest win or loss, in plies, that a score can express.
inline constexpr int max_distance = 19'000;

/// The game is over and the side to move has won.
inline constexpr Score win = 30'000;
/// The game is over and nobody has won.
inline constexpr Score draw = 0;
/// The game is over and the side to move has lost.
inline constexpr Score loss = -win;
/// Beyond every score: the edge of a full search window.
inline constexpr Score infinite_score = 32'000;
/// The largest `max_margin` that a game may have. A search refuses more.
inline constexpr Score largest_margin = infinite_score - 1;

/// The side to move wins, and the game ends `plies` from now.
constexpr Score win_in(int plies) { return win - plies; }
/// The side to move loses, and the game ends `plies` from now.
constexpr Score loss_in(int plies) { return loss + plies; }

/// Whether the score is a `win_in`.
constexpr bool is_win(Score score) { return score >= win_in(max_distance); }
/// Whether the score is a `loss_in`.
constexpr bool is_loss(Score score) { return score <= loss_in(max_distance); }
/// Whether the score is a `win_in` or a `loss_in`.
constexpr bool is_decided(Score score) { return is_win(score) || is_loss(score); }
/// The plies to the end of the game, for a decided score.
constexpr int plies_to_end(Score score) { return win - (score < 0 ? -score : score); }

/// A range that holds a score, both ends included.
struct Bounds {
  Score lower = -infinite_score;  ///< The score is at least this,
  Score upper = infinite_score;   ///< and at most this.

  friend constexpr bool operator==(Bounds, Bounds) = default;
};

namespace detail {

constexpr int sign(int value) { return static_cast<int>(value > 0) - static_cast<int>(value < 0); }

}  // namespace detail
}  // namespace damier
