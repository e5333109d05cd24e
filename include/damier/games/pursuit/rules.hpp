// The thief and the smuggler: each steps to a neighbouring cell, and wins by stepping onto the
// other.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <damier/core/hooks.hpp>
#include <damier/core/notation.hpp>
#include <damier/games/pursuit/maze.hpp>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace damier {

/// The pursuit game. It is drawn when the limit of moves is reached, or when the side to move is
/// walled in on every side.
class Pursuit {
 public:
  /// The highest limit.
  static constexpr int max_limit = 1'000'000'000;

  /// The target cell, by its number among the free ones: see `move_at` and `cell_of`.
  using Move = int;

  /// Where both sides stand, as cell numbers, and the moves left to both together.
  struct Position {
    int own = 0;                   ///< The side to move.
    int other = 0;                 ///< Its opponent; on the same cell after a capture.
    int clock = 0;                 ///< Counts down from `limit`.
    Player mover = Player::first;  ///< Which player is `own`.

    friend constexpr bool operator==(const Position&, const Position&) = default;
  };

  /// Throws `InputError` for a limit out of range. By default the limit is ten moves for each row
  /// and each column.
  explicit Pursuit(const Maze& maze = Maze::open(10, 10), std::optional<int> limit = {})
      : ground_(std::make_shared<const Ground>(maze)),
        limit_(limit.value_or(10 * (maze.rows() + maze.columns()))) {
    if (limit_ < 0 || limit_ > max_limit) {
      throw InputError("a limit of " + std::to_string(limit_) +
                       " moves is refused: it must be from 0 to " + std::to_string(max_limit));
    }
  }

  /// The grid.
  const Maze& maze() const { return ground_->maze; }
  /// The moves, of both sides together, after which the game is drawn.
  int limit() const { return limit_; }
  /// The move onto a free cell.
  Move move_at(Cell cell) const { return ground_->number_of(cell); }
  /// The cell onto which a move steps.
  Cell cell_of(Move move) const { return ground_->cells[static_cast<std::size_t>(move)]; }
  /// The cell on which a player stands.
  Cell cell_of(const Position& position, Player player) const {
    return cell_of(player == position.mover ? position.own : position.other);
  }

  // The rules: see `Game`.

  /// Each side on its starting cell, with a full clock.
  Position start() const {
    return {move_at(maze().start(Player::first)), move_at(maze().start(Player::second)), limit_};
  }
  /// The sides take turns.
  static Player to_move(const Position& position) { return position.mover; }
  /// The free cells around the side to move, its opponent's included.
  MoveList<Move, 8> legal_moves(const Position& position) const {
    return outcome(position) ? MoveList<Move, 8>{} : neighbours(position.own);
  }
  /// The position after a legal move. Any other move is not checked: see `parse_move`.
  static Position apply(const Position& position, Move move) {
    return {position.other, move, position.clock - 1, opponent(position.mover)};
  }
  /// `loss` for the side that was caught, or `draw`.
  std::optional<Score> outcome(const Position& position) const {
    if (position.own == position.other) return loss;
    if (position.clock == 0 || neighbours(position.own).empty()) return draw;
    return std::nullopt;
  }

  // The hooks: see core/hooks.hpp.

  /// The limit and the maze, with `/` between its rows.
  std::string describe_rules() const {
    std::string maze = format_position(start());
    maze.pop_back();
    std::ranges::replace(maze, '\n', '/');
    return "limit=" + std::to_string(limit()) + " maze=" + maze;
  }

  /// Room to move, and a place near the middle, are both safety and a way to press.
  Score evaluate(const Position& position) const {
    return freedom(position.own) - freedom(position.other);
  }

  /// The clock is part of the key: the same two cells can be a win with ten moves left, and a draw
  /// with two.
  static std::uint64_t key(const Position& position) {
    DAMIER_DETAIL_ASSERT(position.clock >= 0 && position.own < 1 << 16 && position.other < 1 << 16);
    return static_cast<std::uint64_t>(position.clock) << 32 |
           static_cast<std::uint64_t>(position.own) << 16 |
           static_cast<std::uint64_t>(position.other);
  }

  /// The clock.
  static int moves_left(const Position& position) { return position.clock; }

  /// Close in, but not to within reach.
  int priority(const Position& /*position*/, Move /*move*/, const Position& child) const {
    const int apart = distance(child);
    return apart == 1 ? -10'000 : freedom(child.other) - 32 * apart + (apart == 0 ? 10'000 : 0);
  }

  /// Each move closes the gap by one step at most.
  Bounds bounds(const Position& position, Score /*target*/) const {
    const int apart = distance(position);
    if (apart == 1) return {win_in(1), win_in(1)};
    const int soonest_win = apart | 1;
    const int soonest_loss = apart + apart % 2;
    return {soonest_loss <= position.clock ? loss_in(soonest_loss) : draw,
            soonest_win <= position.clock ? win_in(soonest_win) : draw};
  }

  /// The grid: as `letter_at`, but the second player is `o`.
  int rows() const { return maze().rows(); }
  int columns() const { return maze().columns(); }
  char piece_at(const Position& position, Cell cell) const {
    const char letter = letter_at(position, cell);
    return letter == 'O' ? 'o' : letter;
  }

  /// The clock, for the web page.
  static std::vector<PageCounter> page_counters(const Position& position) {
    return {{"moves left", position.clock}};
  }

  // The numbering for `Retrograde`, without the clock. Both sides play alike, so it needs no mover.

  /// One for each pair of free cells.
  std::size_t position_count() const { return ground_->cells.size() * ground_->cells.size(); }
  /// The number of a position's pair of cells.
  std::size_t index_of(const Position& position) const {
    return static_cast<std::size_t>(position.own) * ground_->cells.size() +
           static_cast<std::size_t>(position.other);
  }
  /// The position of that number, with the longest clock.
  Position position_at(std::size_t index) const {
    return {static_cast<int>(index / ground_->cells.size()),
            static_cast<int>(index % ground_->cells.size()), max_limit};
  }
  /// Where the side that has just moved may have come from.
  MoveList<Position, 8> predecessors(const Position& position) const {
    MoveList<Position, 8> before;
    for (const int from : neighbours(position.other)) {
      if (from != position.own)
        before.push_back({from, position.own, max_limit, opponent(position.mover)});
    }
    return before;
  }
  /// The moves left before a draw.
  static int clock(const Position& position) { return position.clock; }

  // The notation: see core/hooks/text.hpp.

  /// The target cell: `c2`.
  std::string format_move(Move move) const { return detail::format_cell(cell_of(move)); }

  /// The maze as its file would have it.
  std::string format_position(const Position& position) const {
    std::string text;
    for (int row = 0; row < maze().rows(); ++row) {
      for (int column = 0; column < maze().columns(); ++column)
        text += letter_at(position, {row, column});
      text += '\n';
    }
    return text;
  }

  /// `X`, `O`, `#` or `.`. After a capture only the captor is seen.
  char letter_at(const Position& position, Cell cell) const {
    for (const Player player : {opponent(position.mover), position.mover}) {
      if (cell == cell_of(position, player)) return player == Player::first ? 'X' : 'O';
    }
    return maze().is_free(cell) ? '.' : '#';
  }

  /// `c2`, or `2 3` (row, column).
  Move parse_move(const Position& position, std::string_view text) const {
    if (outcome(position)) throw IllegalMove(text, Refusal::game_over);
    const Cell cell = detail::parse_cell(text, maze().rows(), maze().columns());
    if (!maze().is_free(cell)) throw IllegalMove(text, Refusal::wall);
    if (distance({position.own, move_at(cell)}) != 1)
      throw IllegalMove(text, Refusal::not_adjacent);
    return move_at(cell);
  }

  /// `c2 a3` or `c2a3`.
  std::vector<Move> parse_moves(const Position& position, std::string_view text) const;

 private:
  struct Ground {
    explicit Ground(Maze grid) : maze(std::move(grid)) {
      for (int row = 0; row < maze.rows(); ++row) {
        for (int column = 0; column < maze.columns(); ++column) {
          numbers.push_back(static_cast<int>(cells.size()));
          if (maze.is_free({row, column})) cells.push_back({row, column});
        }
      }
      for (const Cell cell : cells) {
        MoveList<Move, 8>& steps = neighbours.emplace_back();
        for (int direction = 0; direction < 9; ++direction) {
          const Cell next{cell.row + direction / 3 - 1, cell.column + direction % 3 - 1};
          if (next != cell && maze.is_free(next)) steps.push_back(number_of(next));
        }
      }
    }

    int number_of(Cell cell) const {
      const int place = cell.row * maze.columns() + cell.column;
      return numbers[static_cast<std::size_t>(place)];
    }

    Maze maze;
    std::vector<int> numbers;
    std::vector<Cell> cells;
    std::vector<MoveList<Move, 8>> neighbours;
  };

  const MoveList<Move, 8>& neighbours(int cell) const {
    DAMIER_DETAIL_ASSERT(cell >= 0 && cell < std::ssize(ground_->neighbours));
    return ground_->neighbours[static_cast<std::size_t>(cell)];
  }

  // In steps, were there no walls.
  int distance(const Position& position) const {
    const Cell own = cell_of(position.own);
    const Cell other = cell_of(position.other);
    return std::max(std::abs(own.row - other.row), std::abs(own.column - other.column));
  }

  int freedom(int number) const {
    const Cell cell = cell_of(number);
    const int off_centre = std::abs(2 * cell.row + 1 - maze().rows()) +
                           std::abs(2 * cell.column + 1 - maze().columns());
    return 4 * static_cast<int>(neighbours(number).size()) - off_centre;
  }

  std::shared_ptr<const Ground> ground_;
  int limit_;
};

inline std::vector<Pursuit::Move> Pursuit::parse_moves(const Position& position,
                                                       std::string_view text) const {
  return detail::parse_each(*this, position, detail::split_cells(text));
}

}  // namespace damier
