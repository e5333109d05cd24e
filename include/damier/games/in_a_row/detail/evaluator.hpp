// N-in-a-row's evaluator, and the tactics that it offers to a selective search.
#pragma once

#include <algorithm>
#include <damier/core/evaluator.hpp>
#include <damier/games/in_a_row/detail/grid.hpp>
#include <damier/games/in_a_row/detail/keys.hpp>
#include <damier/games/in_a_row/detail/renju.hpp>
#include <damier/games/in_a_row/detail/shape_board.hpp>
#include <optional>
#include <vector>

namespace damier::detail::in_a_row {

// The tactics take every empty cell to be playable, and a three to be less than a four.
inline bool has_tactics(const InARowRules& rules) {
  return !rules.gravity && rules.align >= 4 && !fits_one_word(rules);
}

template <std::size_t Words>
class ShapeTracker {
 public:
  using Position = Board<Words>;
  using Cells = Bitboard<Words>;

  ShapeTracker(const Geometry<Words>& geometry, const ShapeTables& tables, const GridWeights* grid)
      : geometry_(&geometry), tables_(&tables), shapes_(geometry, tables) {
    if (grid != nullptr) grid_.emplace(geometry, *grid);
  }

  // Each depth of a search starts from the same root.
  void reset(const Position& root) {
    if (root_ != root || !path_.empty()) shapes_.reset(root);
    root_ = root;
    path_.clear();
  }

  // Many positions are settled without a look at their shapes, so a stone is only noted here.
  void push(const Position& parent, int move, const Position& /*child*/) {
    path_.push_back({move, parent.mover});
  }

  void pop() {
    DAMIER_DETAIL_ASSERT(!path_.empty() && shapes_.stones_placed() <= path_.size());
    if (shapes_.stones_placed() == path_.size()) shapes_.take_back();
    path_.pop_back();
  }

  Score evaluate(const Position& position) {
    if (grid_) return (*grid_)(position);
    return score_of_points(shapes().totals(position.mover).points -
                           shapes_.totals(opponent(position.mover)).points);
  }

  // The tactics: see core/evaluator.hpp. Boards of one word are left to the solver.

  Appraisal appraise(const Position& position)
    requires(Words > 1)
  {
    const auto& own = shapes().totals(position.mover);
    const auto& other = shapes_.totals(opponent(position.mover));
    if (own.has(Threat::five)) return {win_in(1)};
    if (!other.has(Threat::five)) {
      if (own.has(Threat::open_four)) return {win_in(3)};
      // Only a four of its own could answer two threats at once.
      if ((own.has(Threat::four_three) || own.has(Threat::double_three)) && other.fours.empty())
        return {win_in(5)};
    }
    const Threat danger = other.strongest();
    Network::Sums sums = tables_->initiative(own.strongest(), danger);
    learn::add_row(sums, own.values.as_mover);
    learn::add_row(sums, other.values.as_waiter);
    return {score_of(tables_->head(), sums), danger >= Threat::open_four};
  }

  int priority(const Position& position, int move)
    requires(Words > 1)
  {
    return shapes().facts(move, position.mover).attack_priority +
           shapes_.facts(move, opponent(position.mover)).defence_priority;
  }

  Cells plausible_moves(const Position& position)
    requires(Words > 1)
  {
    const Cells moves = allowed(*geometry_, position, candidates(position));
    if (!moves.empty()) [[likely]]
      return moves;
    return allowed(*geometry_, position, geometry_->board - position.own - position.other);
  }

  // The fours that prepare another. A follow-up must use the attacker's last stone.
  Cells noisy_moves(const Position& position, bool follow_up)
    requires(Words > 1)
  {
    // In renju, any four of white's may be one that black is forbidden to block.
    const bool any_four = geometry_->renju && position.mover == Player::second && !follow_up;
    Cells fours;
    for (const int cell : shapes().totals(position.mover).fours) {
      const Threat threat = shapes_.facts(cell, position.mover).threat;
      if (!position.other_wins.empty()) {
        if (position.other_wins.has(cell)) fours.set(cell);
      } else if (threat >= Threat::four_three || any_four ||
                 (threat == Threat::four_and_more &&
                  (!follow_up ||
                   builds_on(cell, path_[path_.size() - 2].cell, position.mover, Shape::three)))) {
        fours.set(cell);
      }
    }
    return allowed(*geometry_, position, fours);
  }

  const ShapeBoard<Words>& shapes() {
    while (shapes_.stones_placed() < path_.size()) {
      const Stone stone = path_[shapes_.stones_placed()];
      shapes_.place(stone.cell, stone.player);
    }
    return shapes_;
  }

 private:
  struct Stone {
    int cell;
    Player player;
  };

  DAMIER_DETAIL_INLINE Cells candidates(const Position& position) {
    const Player waiter = opponent(position.mover);
    const auto& own = shapes().totals(position.mover);
    const auto& other = shapes_.totals(waiter);
    if (!position.own_wins.empty()) return position.own_wins;
    if (!position.other_wins.empty()) return Cells::of(position.other_wins.front());
    if (own.has(Threat::open_four)) return cells_with(position.mover, Threat::open_four);
    if (other.has(Threat::open_four)) return own.fours | defences(waiter);
    const Cells stones = position.own | position.other;
    if (stones.empty())
      return Cells::of(geometry_->number_of({geometry_->rows / 2, geometry_->columns / 2}));
    return (geometry_->widen(geometry_->widen(stones)) - stones) | own.fours | other.fours;
  }

  // Whether `cell` has at least the given shape along a line that it shares with `stone`.
  bool builds_on(int cell, int stone, Player player, Shape least) const {
    const int apart = std::abs(cell - stone);
    for (std::size_t direction = 0; direction < 4; ++direction) {
      const int step = geometry_->steps[direction];
      if (shape_in(shapes_.crossing(cell, player), direction) >= least &&
          apart < step * geometry_->align && apart % step == 0)
        return true;
    }
    return false;
  }

  Cells cells_with(Player player, Threat threat) const {
    Cells cells;
    for (const int cell : shapes_.totals(player).fours) {
      if (shapes_.facts(cell, player).threat == threat) cells.set(cell);
    }
    return cells;
  }

  // The cells that might spoil every open four that the attacker could make.
  Cells defences(Player attacker) const {
    const Cells threats = cells_with(attacker, Threat::open_four);
    Cells cells;
    for (const int cell : shapes_.totals(attacker).fours) {
      const auto spoils = [&](int threat) {
        return builds_on(cell, threat, attacker, Shape::four);
      };
      if (std::all_of(threats.begin(), threats.end(), spoils)) cells.set(cell);
    }
    return cells.empty() ? Cells::of(threats.front()) : cells;
  }

  const Geometry<Words>* geometry_;
  const ShapeTables* tables_;
  ShapeBoard<Words> shapes_;
  std::optional<Position> root_;
  std::vector<Stone> path_;
  std::optional<GridEvaluation<Words>> grid_;
};

template <std::size_t Words>
class ShapeEvaluator {
 public:
  ShapeEvaluator(const Geometry<Words>& geometry, const ShapeTables& tables,
                 const GridWeights* grid)
      : geometry_(&geometry), tables_(&tables), grid_(grid) {}

  Score operator()(const Board<Words>& board) const {
    if (grid_ != nullptr) return GridEvaluation(*geometry_, *grid_)(board);
    return evaluate_from_scratch(*geometry_, board);
  }
  ShapeTracker<Words> tracker() const { return {*geometry_, *tables_, grid_}; }

  std::optional<Margins> margins() const
    requires(Words > 1)
  {
    if (!has_tactics(*geometry_)) return std::nullopt;
    return Margins{
        .futility = 32, .razoring = 40, .moves = 3, .moves_per_depth = 2, .reduction = 0.9F};
  }

 private:
  const Geometry<Words>* geometry_;
  const ShapeTables* tables_;
  const GridWeights* grid_;
};

}  // namespace damier::detail::in_a_row
