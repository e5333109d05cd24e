// The positions of the game so far, for a game with `draw_by_repetition`.
#pragma once

#include <algorithm>
#include <damier/core/detail/any_rules.hpp>
#include <optional>
#include <vector>

namespace damier {
namespace detail {

// A key may leave out the side to move.
template <HasRepetition G>
Key128 identity_of(const G& game, const PositionOf<G>& position) {
  Key128 identity{};
  if constexpr (std::same_as<decltype(game.key(position)), Key128>) {
    identity = game.key(position);
  } else {
    identity[0] = game.key(position);
  }
  if (game.to_move(position) == Player::second)
    identity = {identity[0] ^ 0x9e3779b97f4a7c15, identity[1] ^ 0x243f6a8885a308d3};
  return identity;
}

}  // namespace detail

/// The positions before the present one. For a game without the rule, it stays empty.
class EarlierPositions {
 public:
  EarlierPositions() = default;

  /// Those from which each of the moves was played.
  template <class G>
  EarlierPositions(const G& game, PositionOf<G> position, const std::vector<MoveOf<G>>& moves) {
    if (hooks_of(game).repetitions == 0) return;
    for (const MoveOf<G>& move : moves) {
      add(game, position);
      position = game.apply(position, move);
    }
  }

  /// Adds one.
  template <class G>
  void add([[maybe_unused]] const G& game, [[maybe_unused]] const PositionOf<G>& position) {
    if constexpr (HasRepetition<G>) {
      if (hooks_of(game).repetitions == 0) return;
      const Key128 identity = detail::identity_of(game, position);
      identities_.insert(std::ranges::upper_bound(identities_, identity), identity);
      if (count(game, position) != hooks_of(game).repetitions - 1) return;
      drawing_.insert(std::ranges::upper_bound(drawing_, identity), identity);
      if constexpr (std::same_as<G, AnyGame>) {
        those_that_draw_.push_back(position);
      } else {
        those_that_draw_.emplace_back(std::in_place, position);
      }
    }
  }

  /// How often it is among them.
  template <class G>
  int count([[maybe_unused]] const G& game, [[maybe_unused]] const PositionOf<G>& position) const {
    if constexpr (HasRepetition<G>) {
      const Key128 identity = detail::identity_of(game, position);
      return static_cast<int>(std::ranges::upper_bound(identities_, identity) -
                              std::ranges::lower_bound(identities_, identity));
    }
    return 0;
  }

  /// Whether it is one of them.
  template <class G>
  bool has(const G& game, const PositionOf<G>& position) const {
    return count(game, position) > 0;
  }

  /// Whether to meet it now is a draw: it has come so often that this is the last time allowed.
  template <class G>
  bool draws([[maybe_unused]] const G& game, [[maybe_unused]] const PositionOf<G>& position) const {
    if constexpr (HasRepetition<G>) {
      return !drawing_.empty() &&
             std::ranges::binary_search(drawing_, detail::identity_of(game, position));
    }
    return false;
  }

  /// The game's `outcome`, or a draw by repetition.
  template <class G>
  std::optional<Score> outcome(const G& game, const PositionOf<G>& position) const {
    return draws(game, position) ? std::optional(draw) : detail::outcome_as_score(game, position);
  }

  /// Whether every position has the same value after either history. The quickest win meets no
  /// position twice, so only those that draw at their very next occurrence can spoil it.
  bool gives_same_values(const EarlierPositions& other) const { return drawing_ == other.drawing_; }

  /// Whether there is none.
  bool empty() const { return identities_.empty(); }

  /// Those for which `draws` holds.
  const std::vector<AnyPosition>& those_that_draw() const { return those_that_draw_; }

  friend bool operator==(const EarlierPositions& one, const EarlierPositions& other) {
    return one.identities_ == other.identities_ && one.drawing_ == other.drawing_;
  }

 private:
  std::vector<Key128> identities_;  // Sorted, with each as often as it came.
  std::vector<Key128> drawing_;     // Sorted: those for which `draws` holds.
  std::vector<AnyPosition> those_that_draw_;
};

}  // namespace damier
