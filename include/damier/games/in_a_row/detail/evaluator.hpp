// N-in-a-row's evaluator, and the tactics that it offers to a selective search.
#pragma once

#include <algorithm>
#include <damier/core/evaluator.hpp>
#include <damier/games/in_a_row/detail/grid.hpp>
#include <damier/games/in_a_row/detail/keys.hpp>
#include <damier/games/in_a_row/detail/renju.hpp>
#include <damier/games/in_a_row/detail/threat_lines.hpp>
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
      : geometry_(&geometry), tables_(&tables), shapes_(geometry, tables), lines_(geometry) {
    if (grid != nullptr) grid_.emplace(geometry, *grid);
  }

  // Each depth of a search starts from the same root.
  void reset(const Position& root) {
    if (root_ == root && path_.empty()) return;
    root_ = root;
    path_.clear();
    appraised_ = SIZE_MAX;
    shapes_.reset(root);
    around_.reset(*geometry_);
    stones_around_ = 0;
    for (const int cell : root.own) toggle_around({cell, root.mover});
    for (const int cell : root.other) toggle_around({cell, opponent(root.mover)});
  }

  // Many positions are settled without a look at their shapes, so a stone is only noted here.
  void push(const Position& parent, int move, const Position& /*child*/) {
    path_.push_back({move, parent.mover});
  }

  void pop() {
    DAMIER_DETAIL_ASSERT(!path_.empty() && shapes_.stones_placed() <= path_.size());
    if (shapes_.stones_placed() == path_.size()) shapes_.take_back();
    if (stones_around_ == path_.size()) toggle_around(path_[--stones_around_]);
    if (appraised_ == path_.size()) appraised_ = SIZE_MAX;
    path_.pop_back();
  }

  Score evaluate(const Position& position) {
    if (grid_) return (*grid_)(position);
    return score_of_points(shapes().lead_in_points(position.mover));
  }

  // The tactics: see core/evaluator.hpp. Boards of one word are left to the solver.

  Appraisal appraise(const Position& position)
    requires(Words > 1)
  {
    if (std::exchange(appraised_, path_.size()) != path_.size()) appraisal_ = judge(position);
    return appraisal_;
  }

  Score promised_win(const Position& position) {
    const Threat own = shapes().strongest(position.mover);
    const Threat danger = shapes_.strongest(opponent(position.mover));
    if (own == Threat::five) return win_in(1);
    if (danger != Threat::five && own == Threat::open_four) return win_in(3);
    // Only a four of its own could answer two threats at once.
    const bool doubles =
        own == Threat::four_three || shapes_.has(position.mover, Threat::double_three);
    return doubles && danger < Threat::four ? win_in(5) : draw;
  }

  int priority(const Position& position, int move)
    requires(Words > 1)
  {
    struct {
      int move;
      int priority;
    } one{move, 0};
    rank_all(position, std::span(&one, 1));
    return one.priority;
  }

  template <class Ranked>
  void rank_all(const Position& position, std::span<Ranked> moves) {
    const std::array players{position.mover, opponent(position.mover)};
    const std::array strongest{shapes().strongest(players[0]), shapes_.strongest(players[1])};
    while (stones_around_ < path_.size()) toggle_around(path_[stones_around_++]);
    const std::int16_t* const weights = tables_->move_weights();
    std::array<int, Cells::capacity> in_line{};
    for (std::size_t side = 0; side < 2; ++side) {
      const Player player = players[side];
      for (const int threat : shapes_.threats(player)) {
        const Grade grade = shapes_.rating(threat, player).grade();
        lines_.visit_cells(shapes_, player, threat, [&](int cell, std::size_t way, int distance) {
          in_line[static_cast<std::size_t>(cell)] += weights[move_feature::threat(
              side, shape_in(shapes_.crossing(cell, player), way), distance, grade)];
        });
      }
    }
    for (Ranked& ranked : moves) {
      const int move = ranked.move;
      int sum = in_line[static_cast<std::size_t>(move)] +
                tables_->priority(around_.at(shapes_.spot(move).place), position.mover);
      DAMIER_DETAIL_UNROLL
      for (std::size_t side = 0; side < 2; ++side) {
        sum += weights[move_feature::crossing(side, shapes_.rating(move, players[side]).number(),
                                              shapes_.rating(move, players[1 - side]).grade())] +
               weights[move_feature::setting(side, strongest[0], strongest[1],
                                             shapes_.rating(move, players[side]).grade())];
      }
      ranked.priority = sum;
    }
  }

  static bool gives_odds()
    requires(Words > 1)
  {
    return true;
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
    for (const int cell : shapes().fours(position.mover)) {
      const Threat threat = shapes_.threat(cell, position.mover);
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

  void toggle_around(Stone stone) { around_.toggle(shapes_.spot(stone.cell).place, stone.player); }

  Appraisal judge(const Position& position) {
    if (const Score score = promised_win(position); score != draw) return {score};
    const Player mover = position.mover;
    const std::array players{mover, opponent(mover)};
    const Threat own = shapes_.strongest(mover);
    const Threat danger = shapes_.strongest(players[1]);
    Network::Sums sums = shapes_.sums(mover);
    learn::add_row(sums, tables_->row(initiative_of(own, danger)));
    for (std::size_t side = 0; side < 2; ++side) {
      const Player player = players[side];
      lines_.visit_pairs(shapes_, player, [&](int one, int other, std::size_t way, int distance) {
        const Shape shape = std::min(shape_in(shapes_.crossing(one, player), way),
                                     shape_in(shapes_.crossing(other, player), way));
        learn::add_row(
            sums, tables_->row(pair_of(side, shapes_.rating(one, player).grade(),
                                       shapes_.rating(other, player).grade(), shape, distance)));
      });
    }
    return {score_of(tables_->head(), sums), danger >= Threat::open_four};
  }

  DAMIER_DETAIL_INLINE Cells candidates(const Position& position) {
    const Player waiter = opponent(position.mover);
    if (!position.own_wins.empty()) return position.own_wins;
    if (!position.other_wins.empty()) return Cells::of(position.other_wins.front());
    if (shapes().has(position.mover, Threat::open_four))
      return cells_with(position.mover, Threat::open_four);
    if (shapes_.has(waiter, Threat::open_four))
      return shapes_.fours(position.mover) | defences(waiter);
    const Cells stones = position.own | position.other;
    if (stones.empty())
      return Cells::of(geometry_->number_of({geometry_->rows / 2, geometry_->columns / 2}));
    return (geometry_->widen(geometry_->widen(stones)) - stones) | shapes_.threats(waiter) |
           shapes_.threats(position.mover);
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
    for (const int cell : shapes_.threats(player)) {
      if (shapes_.threat(cell, player) == threat) cells.set(cell);
    }
    return cells;
  }

  // The cells that might spoil every open four that the attacker could make.
  Cells defences(Player attacker) const {
    const Cells threats = cells_with(attacker, Threat::open_four);
    Cells cells;
    for (const int cell : shapes_.fours(attacker)) {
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
  ThreatLines<Words> lines_;
  Neighbourhoods around_;
  std::size_t stones_around_ = 0;     // Of the path, those that `around_` has.
  std::size_t appraised_ = SIZE_MAX;  // The length of the path that `appraisal_` is for.
  Appraisal appraisal_;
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
