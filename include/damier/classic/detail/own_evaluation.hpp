// N-in-a-row under a student's own `EvalPosition`, as a game that the textbook searches can play.
#pragma once

#include <damier/core/errors.hpp>
#include <damier/games/in_a_row.hpp>
#include <functional>
#include <vector>

namespace damier::detail::in_a_row {

using Grid = std::vector<std::vector<int>>;

// Its margin is the student's value, at the end of the game too. Moves go row by row, so that the
// nodes are those of a student's own two loops.
class OwnEvaluation {
 public:
  using Position = InARow::Position;
  using Move = InARow::Move;

  OwnEvaluation(InARow game, std::function<int(Grid&)> for_first)
      : game_(std::move(game)), for_first_(std::move(for_first)) {}

  Position start() const { return game_.start(); }
  static Player to_move(const Position& position) { return position.mover; }
  Position apply(const Position& position, Move move) const { return game_.apply(position, move); }
  static constexpr Score max_margin() { return 30'001; }

  std::vector<Move> legal_moves(const Position& position) const {
    std::vector<Move> moves = to_vector<InARow>(game_.legal_moves(position));
    std::ranges::sort(moves, {},
                      [this](Move move) { return std::pair(game_.cell_of(move).row, move); });
    return moves;
  }

  std::optional<Score> outcome(const Position& position) const {
    return InARow::outcome(position) ? std::optional(evaluate(position)) : std::nullopt;
  }

  Score evaluate(const Position& position) const {
    Grid grid(static_cast<std::size_t>(game_.rows()));
    for (int row = 0; std::vector<int> & values : grid) {
      for (int column = 0; column < game_.columns(); ++column) {
        const std::optional<Player> stone = game_.stone_at(position, {row, column});
        values.push_back(stone ? static_cast<int>(*stone) + 1 : 0);
      }
      ++row;
    }
    const int value = for_first_(grid);
    require_range("the evaluation", value, 1 - max_margin(), max_margin() - 1);
    return position.mover == Player::first ? value : -value;
  }

 private:
  InARow game_;
  std::function<int(Grid&)> for_first_;
};

}  // namespace damier::detail::in_a_row
