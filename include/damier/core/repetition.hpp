// The positions of the game so far, for a game with `draw_by_repetition`.
#pragma once

#include <algorithm>
#include <damier/core/hooks.hpp>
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
  EarlierPositions([[maybe_unused]] const G& game, [[maybe_unused]] PositionOf<G> position,
                   [[maybe_unused]] const std::vector<MoveOf<G>>& moves) {
    if constexpr (HasRepetition<G>) {
      for (const MoveOf<G>& move : moves) {
        identities_.push_back(detail::identity_of(game, position));
        position = game.apply(position, move);
      }
      std::ranges::sort(identities_);
    }
  }

  /// Adds one.
  template <class G>
  void add([[maybe_unused]] const G& game, [[maybe_unused]] const PositionOf<G>& position) {
    if constexpr (HasRepetition<G>) {
      const Key128 identity = detail::identity_of(game, position);
      identities_.insert(std::ranges::lower_bound(identities_, identity), identity);
    }
  }

  /// Whether it is one of them.
  template <class G>
  bool has([[maybe_unused]] const G& game, [[maybe_unused]] const PositionOf<G>& position) const {
    if constexpr (HasRepetition<G>)
      return std::ranges::binary_search(identities_, detail::identity_of(game, position));
    return false;
  }

  /// The game's `outcome`, or a draw by repetition.
  template <class G>
  std::optional<Score> outcome(const G& game, const PositionOf<G>& position) const {
    return has(game, position) ? std::optional(draw) : game.outcome(position);
  }

  /// Whether there is none.
  bool empty() const { return identities_.empty(); }

  friend bool operator==(const EarlierPositions&, const EarlierPositions&) = default;

 private:
  std::vector<Key128> identities_;  // Sorted.
};

}  // namespace damier
