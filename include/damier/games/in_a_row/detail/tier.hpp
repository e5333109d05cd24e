// The rules of N-in-a-row and its hooks, for boards of a given number of words.
#pragma once

#include <algorithm>
#include <damier/core/detail/scoring.hpp>
#include <damier/core/hooks.hpp>
#include <damier/games/in_a_row/detail/evaluator.hpp>
#include <damier/games/in_a_row/detail/free_proofs.hpp>
#include <damier/games/in_a_row/detail/gravity_proofs.hpp>
#include <damier/games/in_a_row/detail/keys.hpp>
#include <damier/games/in_a_row/detail/lazy_tables.hpp>
#include <damier/games/in_a_row/detail/maker_breaker.hpp>
#include <damier/games/in_a_row/detail/renju.hpp>
#include <memory>
#include <optional>

namespace damier::detail::in_a_row {

template <std::size_t Words>
class Tier {
 public:
  using Position = Board<Words>;
  using Move = int;
  using Cells = Bitboard<Words>;

  Tier(const InARowRules& rules, std::shared_ptr<LazyTables> tables)
      : geometry_(rules),
        keys_(geometry_),
        lines_(geometry_),
        pairing_(geometry_),
        tables_(std::move(tables)) {
    // With gravity, the best cells lie on many lines, near the middle, and high.
    for (const int cell : geometry_.board) {
      int lines = 0;
      for (const int step : geometry_.steps) {
        const auto room = [&](int way) {
          return std::min(run_from(geometry_.board, cell, way), rules.align - 1);
        };
        lines += std::max(room(step) + room(-step) + 2 - rules.align, 0);
      }
      const Cell place = geometry_.cell_of(cell);
      cell_worth_[static_cast<std::size_t>(cell)] = static_cast<std::int16_t>(
          3 * lines + 6 * std::min(place.column, rules.columns - 1 - place.column) - 3 * place.row);
    }
  }

  // The rules: see `Game`.

  /// The empty board.
  Position start() const { return make_board<Words>(geometry_, {}, {}, Player::first); }
  /// The sides take turns.
  static Player to_move(const Position& position) { return position.mover; }
  /// The empty cells that are not forbidden, or with gravity the lowest of each column; none once
  /// the game is won.
  Cells legal_moves(const Position& position) const {
    return position.verdict != 0 ? Cells{} : allowed(geometry_, position, playable(position));
  }

  /// The position after a legal move. Any other move is not checked: see `parse_move`.
  DAMIER_DETAIL_INLINE Position apply(const Position& position, Move move) const {
    DAMIER_DETAIL_ASSERT(geometry_.board.has(move) && !(position.own | position.other).has(move));
    Position child{position.other,
                   position.own,
                   position.other_wins,
                   {},
                   static_cast<std::int16_t>(position.empties - 1),
                   static_cast<std::int16_t>(position.own_wins.has(move) ? -1 : 0),
                   opponent(position.mover),
                   position.hash};
    child.other.set(move);
    child.own_wins.reset(move);
    child.other_wins = wins_after(geometry_, child.other, geometry_.board - child.own - child.other,
                                  position.own_wins, move, position.mover);
    if constexpr (Words > 1) {
      toggle_stone(child.hash, move, position.mover);
      toggle_turn(child.hash);
      if (is_restricted(geometry_, child)) [[unlikely]]
        draw_if_stuck(geometry_, child);
    }
    return child;
  }

  /// `loss` after the opponent's line, or `draw` on a full board. A set-up board may be a `win`.
  static std::optional<Score> outcome(const Position& position) {
    if (position.verdict == 0 && position.empties > 0) return std::nullopt;
    return position.verdict * win;
  }

  // The hooks: see core/hooks.hpp.

  /// The solver's thresholds count empty cells.
  static constexpr Tuning tuning =
      Words == 1 ? Tuning{.whole_table_from = 17,
                          .probe_children_from = 20,
                          .share_from = 20,
                          .history_percent = 0,
                          .counter_moves = false,
                          .history_by_depth = false,
                          .solver_history = 28}
                 : Tuning{.history_percent = 0, .counter_moves = false, .history_by_depth = false};
  /// A small board is soon solved, and a large one has the margins of its evaluator.
  static constexpr Techniques techniques{.reductions = Words > 1,
                                         .futility = Words > 1,
                                         .move_counts = Words > 1,
                                         .evaluation_order = false};

  /// The shapes that each empty cell offers the side to move, less those for its opponent.
  Score evaluate(const Position& position) const {
    if (tables_->grid() != nullptr) return evaluator()(position);
    return evaluate_from_scratch(geometry_, position);
  }
  /// The same stone by stone, with the tactics and the network of a selective search.
  ShapeEvaluator<Words> evaluator() const { return {geometry_, tables_->get(), tables_->grid()}; }
  /// The whole position on a small board, else 128 bits of hash.
  auto key(const Position& position) const { return keys_.key(geometry_, position); }
  /// One key for mirror images and rotations.
  DAMIER_DETAIL_INLINE auto canonical_key(const Position& position) const {
    return keys_.canonical_key(geometry_, position);
  }
  /// The empty cells.
  static int moves_left(const Position& position) { return position.empties; }

  /// A win; else the block of a win; else any move that does not hand one over or waste a turn.
  DAMIER_DETAIL_INLINE Cells forced_moves(const Position& position) const {
    const Cells moves = playable(position);
    if (const Cells wins = moves & position.own_wins; !wins.empty()) return Cells::of(wins.front());
    if (is_restricted(geometry_, position)) [[unlikely]] {
      const Cells blocks = allowed(geometry_, position, position.other_wins);
      return blocks.empty() ? allowed(geometry_, position, moves) : Cells::of(blocks.front());
    }
    if (const Cells blocks = moves & position.other_wins; !blocks.empty())
      return Cells::of(blocks.front());
    if (geometry_.gravity) {
      const Cells safe = moves - (position.other_wins >> 1);
      return safe.empty() ? moves : safe;
    }
    return lines_.empty() || geometry_.exact ? moves : lines_.undominated(position, moves);
  }

  /// On a large board, the cells within two of a stone.
  Cells plausible_moves(const Position& position) const
    requires(Words > 1)
  {
    const Cells moves = forced_moves(position);
    const Cells near = moves & geometry_.widen(geometry_.widen(position.own | position.other));
    return geometry_.gravity || near.empty() ? moves : near;
  }

  /// Cells that make threats, and lie on many open lines.
  DAMIER_DETAIL_INLINE int priority(const Position& position, Move move,
                                    const Position& child) const {
    if (geometry_.gravity)
      return cell_worth_[static_cast<std::size_t>(move)] + worth_of_threats(child);
    if (!lines_.empty()) return lines_.weight_of(position, move);
    const auto points = points_at(geometry_, position, move);
    return 3 * points[0] + 2 * points[1];
  }

  /// From the wins on the board, and from lines that a side can no longer complete.
  DAMIER_DETAIL_INLINE Bounds bounds(const Position& position, Score target) const {
    const Cells moves = playable(position);
    if (!(moves & position.own_wins).empty()) return {win_in(1), win_in(1)};
    const Cells blocks = moves & position.other_wins;
    const Cells below_wins = geometry_.gravity ? position.other_wins >> 1 : Cells{};
    if (blocks.count() > 1 || ((blocks.empty() ? moves : blocks) - below_wins).empty())
      return {loss_in(2), loss_in(2)};
    if (is_restricted(geometry_, position) && !blocks.empty() &&
        allowed(geometry_, position, blocks).empty())
      return {loss_in(2), loss_in(2)};
    Bounds known{position.empties >= 4 ? loss_in(4) : draw,
                 position.empties >= 3 ? win_in(3) : draw};
    if constexpr (Words == 1) {
      if (geometry_.gravity && !geometry_.exact && !settles(known, target)) {
        known.upper = std::min(known.upper, pairing_.best_outcome(position, moves.words[0]));
      }
    }
    if (!geometry_.gravity && !lines_.empty() && !settles(known, target))
      tighten(known, position, target);
    return known;
  }

  /// On a small board without gravity: the game in which only the attacker's lines count.
  std::optional<MakerBreaker> relaxed(const Position& position, Player attacker) const {
    const bool moves = attacker == position.mover;
    return MakerBreaker::of(geometry_, lines_.all(), moves ? position.own : position.other,
                            moves ? position.other : position.own, moves);
  }

  /// Any legal move, each as likely.
  Move random_move(const Position& position, Random& random) const {
    const Cells moves = allowed(geometry_, position, playable(position));
    if (!geometry_.gravity) {
      // A few tries at any cell are quicker than a walk to the n-th empty one.
      for (int tries = 0; tries < 8; ++tries) {
        const auto cell =
            static_cast<int>(random.below(static_cast<std::size_t>(geometry_.columns) *
                                          static_cast<std::size_t>(geometry_.stride)));
        if (moves.has(cell)) return cell;
      }
    }
    return random.pick(moves);
  }

 protected:
  const Geometry<Words>& geometry() const { return geometry_; }
  const std::shared_ptr<LazyTables>& tables() const { return tables_; }

 private:
  DAMIER_DETAIL_INLINE Cells playable(const Position& position) const {
    const Cells stones = position.own | position.other;
    return (geometry_.gravity ? (stones << 1 | geometry_.bottom) & geometry_.board
                              : geometry_.board) -
           stones;
  }

  // With gravity. A threat counts for more if parity will hand it to its owner, if it must be
  // answered or bars a move, and above all if it lies on another.
  DAMIER_DETAIL_INLINE int worth_of_threats(const Position& child) const {
    if constexpr (Words == 1) {
      const std::uint64_t moves = playable(child).words[0];
      const std::uint64_t threats = child.other_wins.words[0];
      const int worth = 44 * std::popcount(threats) +
                        48 * std::popcount(threats & ~moves & pairing_.cells_of_waiter(child)) +
                        34 * std::popcount(threats & moves << 1) +
                        28 * std::popcount(threats & moves) +
                        94 * std::popcount(threats & threats >> 1);
      return child.empties < 16 || geometry_.align != 4 ? worth : worth + worth_of_prospects(child);
    } else {
      return 40 * child.other_wins.count();
    }
  }

  // High in the tree, it pays to look at the threats that one more stone would make.
  DAMIER_DETAIL_INLINE int worth_of_prospects(const Board<1>& child) const {
    const std::uint64_t empty = geometry_.board.words[0] & ~(child.own | child.other).words[0];
    const std::uint64_t mine = half_made_fours(child.other.words[0], empty, geometry_.flat_shifts);
    const std::uint64_t theirs = half_made_fours(child.own.words[0], empty, geometry_.flat_shifts);
    return 5 * std::popcount(mine) + 3 * std::popcount(mine & mine >> 1) -
           4 * std::popcount(theirs);
  }

  // Only the side whose win the target asks about is examined.
  void tighten(Bounds& known, const Position& position, Score target) const {
    const bool in_proof = target == draw || target == draw + 1 || is_decided(target);
    if (!in_proof) return;
    if (target > draw) {
      const int moves = lines_.moves_to_win(position.own, position.other, true, true);
      known.upper = std::min(known.upper, moves == 0 ? draw : win_in(2 * moves - 1));
    } else {
      const int moves = lines_.moves_to_win(position.other, position.own, false, true);
      known.lower = std::max(known.lower, moves == 0 ? draw : loss_in(2 * moves));
    }
  }

  Geometry<Words> geometry_;
  Keys<Words> keys_;
  LineList<Words> lines_;
  ColumnPairing pairing_;
  std::array<std::int16_t, Cells::capacity> cell_worth_{};
  std::shared_ptr<LazyTables> tables_;
};

}  // namespace damier::detail::in_a_row
