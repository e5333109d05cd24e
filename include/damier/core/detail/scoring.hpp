// How a score passes between a position and its child. All score arithmetic of the searches is
// here.
#pragma once

#include <damier/core/detail/defaults.hpp>
#include <damier/core/errors.hpp>

namespace damier::detail {

// For the searches that take every move for the choice of one of two players.
template <class G>
void require_scores(const G& game) {
  static_assert(!HasPayoffs<G>,
                "damier: with chance or seats, use `expectiminimax` in place of `minimax`, and "
                "`ValueTable` in place of `Retrograde`");
  if (hooks_of(game).payoffs())
    throw std::invalid_argument("an AnyGame with chance or seats needs make_engine or make_mcts");
  require_range("max_margin", max_margin(game), 0, largest_margin);
}

// Whether the score is a `win_in` or a `loss_in`. A large margin only looks like one.
template <class G>
constexpr bool is_distance(const G& game, Score score) {
  if (has_margin(game) && score >= -max_margin(game) && score <= max_margin(game)) return false;
  return is_decided(score);
}

// The score of a finished game: its margin, or `win`, `draw` or `loss`.
template <class G>
constexpr Score final_score(const G& game, Score outcome) {
  return has_margin(game) ? outcome : sign(outcome) * win;
}

// Keeps an evaluation short of what only a finished game can score.
template <class G>
constexpr Score clamp_evaluation(const G& game, Score score) {
  const Score most = has_margin(game) ? max_margin(game) - 1 : max_evaluation;
  if (score > most) return most;
  return score < -most ? -most : score;
}

// One ply of play. The sign flips only if the mover changes, and a win moves one ply away.
template <class G>
class Ply {
 public:
  constexpr Ply(const G& game, const PositionOf<G>& parent, const PositionOf<G>& child)
      : flips_(game.to_move(parent) != game.to_move(child)), margin_(has_margin(game)) {}

  constexpr Score for_parent(Score child_score) const {
    const Score score = flips_ ? -child_score : child_score;
    return score - distance_step(score);
  }

  // The inverse of `for_parent`.
  constexpr Score for_child(Score parent_score) const {
    const Score score = parent_score + distance_step(parent_score);
    return flips_ ? -score : score;
  }

  constexpr Bounds for_parent(Bounds child) const {
    return ordered(for_parent(child.lower), for_parent(child.upper));
  }

  constexpr Bounds for_child(Bounds parent) const {
    return ordered(for_child(parent.lower), for_child(parent.upper));
  }

  // The test "does the child reach this?" that settles whether the parent reaches `target`.
  constexpr Score target_for_child(Score target) const {
    return for_child(target) + (flips_ ? 1 : 0);
  }

 private:
  constexpr int distance_step(Score score) const {
    if (HasMargin<G> && (!std::same_as<G, AnyGame> || margin_)) return 0;
    return static_cast<int>(is_win(score)) - static_cast<int>(is_loss(score));
  }

  constexpr Bounds ordered(Score from_lower, Score from_upper) const {
    return flips_ ? Bounds{from_upper, from_lower} : Bounds{from_lower, from_upper};
  }

  bool flips_;
  bool margin_;  // Only an `AnyGame` needs it.
};

// Whether the bounds tell if a value reaches `target`,
constexpr bool settles(Bounds bounds, Score target) {
  return bounds.lower >= target || bounds.upper < target;
}

// and which of them does.
constexpr Score settling_bound(Bounds bounds, Score target) {
  return bounds.lower >= target ? bounds.lower : bounds.upper;
}

}  // namespace damier::detail
