// Solves a small game whole, cycles included, and keeps it in memory.
#pragma once

#include <damier/core/checked_game.hpp>
#include <damier/search/detail/whole/solved_in_memory.hpp>

namespace damier {

/// The most positions in a `Retrograde` table, for a game that numbers them. Any other game may
/// have one in 32 of this.
inline constexpr std::size_t max_retrograde_positions = std::size_t{1} << 27;

/// The value of every position of a game of two players without dice. Play that can go on for ever
/// is a draw. The game needs either `key` or the index hooks (core/hooks/tables.hpp). For a larger
/// game, or to keep the values, see `make_tablebase`.
template <CheckedGame G>
class Retrograde {
  static_assert(HasIndex<G> || HasKey<G>, "damier: Retrograde needs the game's `key`");

 public:
  using Position = PositionOf<G>;
  using Move = MoveOf<G>;
  using HeldGame = G;

  /// Solves the game. `progress` hears the fraction done, and may throw to give up.
  /// Throws `std::length_error` for a game of over `most_positions`. Under `draw_by_repetition`,
  /// the values are those after the `earlier` positions; any numbering must then keep the mover.
  explicit Retrograde(const G& game, const std::function<void(double)>& progress = {},
                      std::size_t most_positions = max_retrograde_positions,
                      EarlierPositions earlier = {}) {
    detail::require_scores(game);
    detail::Budget budget({});
    detail::NodeCounter counter(budget);
    detail::Workshop workshop{.counter = counter, .progress = progress};
    const std::size_t most =
        std::min(most_positions, max_retrograde_positions) / (indexed ? 1 : 32);
    solved_ =
        std::make_shared<const Solved>(game, game.start(), std::move(earlier), most, workshop);
    if (progress) progress(1);
  }

  /// The positions in the table.
  std::size_t size() const { return solved_->size(); }

  /// For the side to move: `win_in`, `loss_in` or `draw`, or the margin.
  Score value(const Position& position) const { return solved_->find(position).score; }

  /// Perfect play: the shortest win or the longest loss. Among moves of equal value, it takes the
  /// one that leaves the opponent the largest share of bad replies, then the game's `priority`.
  Result<Move> best(const Position& position, std::uint64_t seed = 0) const {
    return solved_->best(position, seed);
  }

 private:
  // With tiers, the index hooks may cover only the endings.
  static constexpr bool indexed = HasIndex<G> && (HasNumbering<G> || !HasTier<G> || !HasKey<G>);
  using Solved = detail::SolvedInMemory<G, indexed>;

  std::shared_ptr<const Solved> solved_;
};

}  // namespace damier
