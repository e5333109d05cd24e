// N-in-a-row solved by brute force, on a plain string. It shares nothing with the game under test.
#pragma once

#include <damier/games/in_a_row.hpp>
#include <damier/search/engine.hpp>
#include <stdexcept>
#include <string>
#include <unordered_map>
#include <vector>

namespace reference {

using damier::Cell;
using damier::InARowRules;
using damier::Score;

class InARowBoard {
 public:
  explicit InARowBoard(const InARowRules& rules)
      : rules_(rules), cells_(index({rules.rows, 0}), '.') {}

  std::vector<Cell> moves() const {
    std::vector<Cell> moves;
    for (int row = 0; row < rules_.rows; ++row) {
      for (int column = 0; column < rules_.columns; ++column) {
        if (at({row, column}) == '.' && (!rules_.gravity || at({row + 1, column}) != '.'))
          moves.push_back({row, column});
      }
    }
    return moves;
  }

  bool wins(Cell cell) const {
    for (const Cell step : {Cell{0, 1}, Cell{1, 0}, Cell{1, 1}, Cell{1, -1}}) {
      int run = 1;
      for (const int way : {-1, 1}) {
        for (int away = way;
             at({cell.row + away * step.row, cell.column + away * step.column}) == mover_;
             away += way)
          ++run;
      }
      if (run == rules_.align || (run > rules_.align && !rules_.exact)) return true;
    }
    return false;
  }

  void toggle(Cell cell) {
    cells_[index(cell)] = at(cell) == '.' ? mover_ : '.';
    mover_ = mover_ == 'X' ? 'O' : 'X';
  }

  Score value_of(Cell move) {
    if (wins(move)) return damier::win_in(1);
    toggle(move);
    const Score reply = value();
    toggle(move);
    if (reply == damier::draw) return reply;
    return reply > 0 ? 1 - reply : -1 - reply;
  }

  Score value() {
    if (const auto known = values_.find(cells_); known != values_.end()) return known->second;
    const std::vector<Cell> open = moves();
    Score best = open.empty() ? damier::draw : damier::loss;
    for (const Cell move : open) best = std::max(best, value_of(move));
    return values_[cells_] = best;
  }

 private:
  std::size_t index(Cell cell) const {
    const int place = cell.row * rules_.columns + cell.column;
    return static_cast<std::size_t>(place);
  }
  char at(Cell cell) const {
    const bool inside =
        cell.row >= 0 && cell.row < rules_.rows && cell.column >= 0 && cell.column < rules_.columns;
    return inside ? cells_[index(cell)] : '#';
  }

  InARowRules rules_;
  std::string cells_;
  char mover_ = 'X';
  std::unordered_map<std::string, Score> values_;
};

// Every board up to `side` by `side`, with every length of line and every mix of rules.
inline std::vector<InARowRules> small_rules(int side) {
  std::vector<InARowRules> all;
  for (int rows = 1; rows <= side; ++rows) {
    for (int columns = 1; columns <= side; ++columns) {
      for (int align = 1; align <= std::max(rows, columns); ++align) {
        for (int mix = 0; mix < 4; ++mix)
          all.push_back({rows, columns, align, mix > 1, mix % 2 == 1});
      }
    }
  }
  return all;
}

// Plays random moves that do not win, and compares the engine with brute force in each position of
// at most `empties` free cells. Returns how many there were; throws at a difference.
inline int compare_a_game(damier::Engine<damier::InARow>& engine, int empties,
                          damier::Random& random) {
  const damier::InARow& game = engine.game();
  const InARowRules& rules = game.rules();
  InARowBoard board(rules);
  auto position = game.start();
  std::string played;
  int compared = 0;
  for (int left = rules.rows * rules.columns; left > 0; --left) {
    if (left <= empties) {
      if (random.chance(0.5)) engine.clear();
      const auto weak = engine.solve_weak(position);
      const auto found = random.chance(0.75) ? engine.solve(position) : engine.search(position, {});
      const Score value = board.value();
      if (weak.score != std::clamp(value, -1, 1) || (found.exact && found.score != value) ||
          (found.exact && board.value_of(game.cell_of(found.line.front())) != value)) {
        throw std::logic_error("a wrong answer on " + std::to_string(rules.rows) + "x" +
                               std::to_string(rules.columns) + ", align " +
                               std::to_string(rules.align) + (rules.gravity ? ", gravity" : "") +
                               (rules.exact ? ", exact" : "") + ", after" + played);
      }
      compared += found.exact ? 1 : 0;
    }
    std::vector<Cell> moves = board.moves();
    std::erase_if(moves, [&](Cell move) { return board.wins(move); });
    if (moves.empty()) break;
    const Cell move = random.pick(moves);
    board.toggle(move);
    position = game.apply(position, game.move_at(move));
    played.append(" ").append(game.format_move(game.move_at(move)));
  }
  return compared;
}

}  // namespace reference
