// Solves a small game whole, cycles included, by working back from its finished positions.
#pragma once

#include <algorithm>
#include <cstdint>
#include <damier/core/checked_game.hpp>
#include <damier/core/detail/defaults.hpp>
#include <damier/core/detail/scoring.hpp>
#include <damier/core/repetition.hpp>
#include <damier/search/detail/budget.hpp>
#include <damier/search/detail/numbering.hpp>
#include <functional>
#include <utility>
#include <vector>

namespace damier {

/// The most positions in a `Retrograde` table, for a game that numbers them. Any other game may
/// have one in 32 of this.
inline constexpr std::size_t max_retrograde_positions = std::size_t{1} << 27;

/// The value of every position of a game that is won at a distance. Play that can go on for ever is
/// a draw. The game needs either `key` or the numbering hooks (core/hooks.hpp).
template <CheckedGame G>
class Retrograde {
  static_assert(!HasMargin<G>, "damier: Retrograde is for games without `max_margin`");
  static_assert(HasNumbering<G> || HasKey<G>, "damier: Retrograde needs the game's `key`");

 public:
  using Position = PositionOf<G>;
  using Move = MoveOf<G>;
  using HeldGame = G;

  /// Solves the game. `progress` hears the fraction done, and may throw to give up.
  /// Throws `std::length_error` for a game of over `most_positions`. Under `draw_by_repetition`,
  /// the values are those after the `earlier` positions; any numbering must then keep the mover.
  explicit Retrograde(G game, const std::function<void(double)>& progress = {},
                      std::size_t most_positions = max_retrograde_positions,
                      EarlierPositions earlier = {})
      : game_(std::move(game)),
        earlier_(std::move(earlier)),
        numbering_(game_, std::min(most_positions, max_retrograde_positions)),
        values_(numbering_.size(game_)),
        progress_(progress) {
    detail::require_scores(game_);
    work_back(mark_finished());
    if (progress_) progress_(1);
    progress_ = {};
  }

  /// The positions in the table.
  std::size_t size() const { return values_.size(); }

  /// `win_in`, `loss_in` or `draw`, for the side to move.
  Score value(const Position& position) const {
    if (const auto outcome = earlier_.outcome(game_, position))
      return detail::final_score(game_, *outcome);
    const Score score = values_[numbering_.index_of(game_, position)];
    if (!is_decided(score)) return draw;
    // The quickest win and the slowest loss are the same with a clock, as long as they fit it.
    if constexpr (HasClock<G>) {
      if (plies_to_end(score) > game_.clock(position)) return draw;
    }
    return score;
  }

  /// Perfect play: the shortest win or the longest loss. Among moves of equal value, it takes the
  /// one that leaves the opponent the largest share of bad replies, then the game's `priority`.
  Result<Move> best(const Position& position, std::uint64_t seed = 0) const {
    const detail::Stopwatch stopwatch;
    Result<Move> result{.score = value(position), .exact = true};
    Random random(seed);
    Position now = position;
    while (!earlier_.outcome(game_, now) && (result.line.empty() || is_decided(result.score))) {
      result.line.push_back(choose(now, random, result.nodes));
      now = game_.apply(now, result.line.back());
    }
    if (!result.line.empty()) result.move = result.line.front();
    result.depth = static_cast<int>(result.line.size());
    result.time = stopwatch.elapsed();
    return result;
  }

 private:
  using Numbering =
      std::conditional_t<HasNumbering<G>, detail::GivenNumbering<G>, detail::WalkedNumbering<G>>;
  using Indices = std::vector<std::uint32_t>;

  // Until a position is decided, its value counts its moves that are not yet known to lose.
  Indices mark_finished() {
    Indices finished;
    for (std::size_t index = 0; index < size(); ++index) {
      const Position position = numbering_.position_at(game_, index);
      if (const auto outcome = earlier_.outcome(game_, position)) {
        values_[index] = static_cast<std::int16_t>(detail::final_score(game_, *outcome));
        if (*outcome != draw) finished.push_back(static_cast<std::uint32_t>(index));
      } else {
        const std::size_t moves = game_.legal_moves(position).size();
        if (moves > max_evaluation)
          throw std::length_error("a position has too many moves for Retrograde");
        values_[index] = static_cast<std::int16_t>(moves);
      }
      note_step();
    }
    return finished;
  }

  // One ply at a time, so that the first win found is the quickest, and the last loss the slowest.
  void work_back(Indices decided) {
    for (int plies = 1; !decided.empty(); ++plies) {
      if (plies > max_distance)
        throw std::length_error("a win takes too many plies for a score to hold");
      Indices next;
      for (const std::uint32_t index : decided) {
        const Position child = numbering_.position_at(game_, index);
        numbering_.visit_parents(game_, index, [&](std::size_t parent, const Position& position) {
          DAMIER_DETAIL_ASSERT(parent < size() && is_decided(values_[index]));
          std::int16_t& value = values_[parent];
          if (is_decided(value) || value == draw) return;
          const Score score = detail::Ply(game_, position, child).for_parent(values_[index]);
          if (is_loss(score) && --value > 0) return;
          value = static_cast<std::int16_t>(score);
          next.push_back(static_cast<std::uint32_t>(parent));
        });
        note_step();
      }
      decided = std::move(next);
    }
  }

  void note_step() {
    if (++steps_ % 65536 == 0 && progress_)
      progress_(static_cast<double>(steps_) / static_cast<double>(2 * size()));
  }

  Score value_of_move(const Position& position, Move move) const {
    const Position child = game_.apply(position, move);
    return detail::Ply(game_, position, child).for_parent(value(child));
  }

  // The share of the replies that give something away, in thousandths.
  int traps(const Position& position, const Position& child, std::uint64_t& nodes) const {
    if (earlier_.outcome(game_, child) || game_.to_move(child) == game_.to_move(position)) return 0;
    const Score best = value(child);
    int replies = 0;
    int mistakes = 0;
    for (Move reply : game_.legal_moves(child)) {
      ++replies;
      ++nodes;
      mistakes += value_of_move(child, reply) < best ? 1 : 0;
    }
    return 1000 * mistakes / std::max(replies, 1);
  }

  Move choose(const Position& position, Random& random, std::uint64_t& nodes) const {
    std::vector<Move> moves = detail::to_vector<G>(game_.legal_moves(position));
    random.shuffle(moves);
    const auto merit = [&](Move move) {
      const Position child = game_.apply(position, move);
      std::array<int, 3> merits{value_of_move(position, move), traps(position, child, ++nodes), 0};
      if constexpr (HasPriority<G>) merits[2] = game_.priority(position, move, child);
      return merits;
    };
    std::vector<std::array<int, 3>> merits(moves.size());
    std::ranges::transform(moves, merits.begin(), merit);
    return moves[static_cast<std::size_t>(std::ranges::max_element(merits) - merits.begin())];
  }

  G game_;
  EarlierPositions earlier_;
  Numbering numbering_;
  std::vector<std::int16_t> values_;
  std::function<void(double)> progress_;
  std::size_t steps_ = 0;
};

}  // namespace damier
