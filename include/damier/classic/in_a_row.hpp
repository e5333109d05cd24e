// N-in-a-row through its six classic functions.
//
// `P` is N×N cells: 0 free, 1 or 2 a player's stone. It is a vector of vectors, or an array such as
// `int P[5][5]`, which may be larger than N. Each function throws `std::invalid_argument` for a
// ragged `P`, a cell outside 0..2, or a number out of range.
#pragma once

#include <algorithm>
#include <damier/classic/detail/arrays.hpp>
#include <damier/console/detail/messages.hpp>
#include <damier/core/lines.hpp>
#include <damier/games/in_a_row.hpp>
#include <damier/search/detail/textbook.hpp>
#include <damier/search/engine.hpp>
#include <iostream>
#include <stdexcept>
#include <vector>

namespace damier {
namespace detail::in_a_row {

// The cells that hold 0, 1 and 2.
inline std::array<std::vector<Cell>, 3> sort_cells(int size, const Grid& grid) {
  require_range("N", size, 1, InARowRules::max_side);
  require_range("the number of rows in P", std::ssize(grid), size, size);
  std::array<std::vector<Cell>, 3> cells;
  int row = 0;
  for (const std::vector<int>& values : grid) {
    require_range(("the length of row " + std::to_string(row + 1) + " of P").c_str(),
                  std::ssize(values), size, size);
    int column = 0;
    for (const int value : values) {
      if (value < 0 || value > 2)
        require_range(
            ("cell " + std::to_string(row + 1) + " " + std::to_string(column + 1)).c_str(), value,
            0, 2);
      cells[static_cast<std::size_t>(value)].push_back({row, column++});
    }
    ++row;
  }
  return cells;
}

inline int& cell_in(Grid& grid, Cell cell) {
  return grid[static_cast<std::size_t>(cell.row)][static_cast<std::size_t>(cell.column)];
}

// A full board without a line has no empty cell to score, so its draw is also its evaluation.
inline int static_value(int size, const Grid& grid, int align) {
  const auto cells = sort_cells(size, grid);
  const InARow game({.rows = size, .columns = size, .align = align});
  // Should both players have a line, it is the second's that counts, whoever is to move.
  const InARow::Position seen_by_first = game.set_up(cells[1], cells[2], Player::first);
  const std::optional<Score> outcome = InARow::outcome(seen_by_first);
  return outcome ? 1000 * sign(*outcome) : game.evaluate(seen_by_first);
}

// The two searches are templates, so that only a unit that calls one has to compile it.
template <std::same_as<InARow> G>
int searched_value(int size, const Grid& grid, int align, Player mover, int depth) {
  const auto cells = sort_cells(size, grid);
  const G game({.rows = size, .columns = size, .align = align});
  if (depth == 0 || game.outcome(game.set_up(cells[1], cells[2], Player::first)))
    return static_value(size, grid, align);
  const Limits limits{.depth = std::min({depth, static_cast<int>(cells[0].size()), max_depth})};
  const Options options{.table_megabytes = depth > 3 ? 8U : 0U, .pruning = Pruning::minimax};
  const Score score = search(game, game.set_up(cells[1], cells[2], mover), limits, options).score;
  return std::clamp(mover == Player::first ? score : -score, -1000, 1000);
}

int own_value(int size, const Grid& grid, int align, Player mover, int depth, auto evaluate,
              Textbook kind, long long* nodes) {
  const auto cells = sort_cells(size, grid);
  const InARow rules({.rows = size, .columns = size, .align = align});
  const OwnEvaluation game(rules, std::move(evaluate));
  depth = std::min({depth, static_cast<int>(cells[0].size()), max_depth});
  const auto result = textbook_search(game, rules.set_up(cells[1], cells[2], mover), kind,
                                      std::max(depth, 1), {.depth = depth});
  if (nodes != nullptr) *nodes += std::max(static_cast<long long>(result.nodes), 1LL);
  return mover == Player::first ? result.score : -result.score;
}

}  // namespace detail::in_a_row

// NOLINTBEGIN(readability-identifier-naming): the names are given.
namespace classic {

/// Makes `P` an N×N board of zeros.
inline void InitPosition(int N, std::vector<std::vector<int>>& P) {
  detail::require_range("N", N, 1, InARowRules::max_side);
  P.assign(static_cast<std::size_t>(N), std::vector<int>(static_cast<std::size_t>(N)));
}

/// Prints the position, with `X` for player 1 and `O` for player 2. Rows and columns have the
/// numbers that `SaisirCoupJoueur` asks for.
inline void AffichePosition(int N, const std::vector<std::vector<int>>& P,
                            std::ostream& output = std::cout) {
  detail::in_a_row::sort_cells(N, P);
  output << detail::draw_grid(N, N, detail::Labels::numbers, [&](Cell cell) {
    const int value = P[static_cast<std::size_t>(cell.row)][static_cast<std::size_t>(cell.column)];
    return std::string{' ', std::string_view(".XO")[static_cast<std::size_t>(value)], ' '};
  });
}

/// 1 when no cell is free, else 0.
inline int PlusDeCasesLibres(int N, const std::vector<std::vector<int>>& P) {
  return detail::in_a_row::sort_cells(N, P)[0].empty() ? 1 : 0;
}

/// Asks for `row column`, from 1, until the move is valid, and puts it in `P`. `J` is the player;
/// 0 means whoever has the turn by the count of stones. Throws `std::runtime_error` if the input
/// ends, and `std::invalid_argument` if the board is full.
inline void SaisirCoupJoueur(int N, std::vector<std::vector<int>>& P, int J = 0,
                             std::istream& input = std::cin, std::ostream& output = std::cout) {
  const auto cells = detail::in_a_row::sort_cells(N, P);
  detail::require_range("J", J, 0, 2);
  if (cells[0].empty()) throw std::invalid_argument("no cell is free");
  if (J == 0) J = cells[1].size() > cells[2].size() ? 2 : 1;
  detail::LineReader reader(input);
  for (;;) {
    output << "Joueur " << J << ", ligne et colonne: " << std::flush;
    std::optional<std::string> line = reader.next();
    while (line && detail::trim(*line).empty()) line = reader.next();
    if (!line) throw std::runtime_error("the input ended before a move was given");
    try {
      int& cell = detail::in_a_row::cell_in(P, detail::parse_cell(*line, N, N));
      if (cell != 0) throw IllegalMove(*line, Refusal::taken);
      cell = J;
      return;
    } catch (const IllegalMove& error) {
      output << detail::explain_refusal(Language::french, detail::trim(*line), error) << '\n';
    }
  }
}

/// The same, for the player whose turn it is.
inline void SaisirCoupJoueur(int N, std::vector<std::vector<int>>& P, std::istream& input,
                             std::ostream& output = std::cout) {
  SaisirCoupJoueur(N, P, 0, input, output);
}

/// The static value for player 1, in [-1000, 1000]. It is ±1000 just when a player has aligned `A`.
inline int EvalPosition(int N, const std::vector<std::vector<int>>& P, int A) {
  return detail::in_a_row::static_value(N, P, A);
}

/// The min-max value for player 1, to depth `D` with player `J` to move: just what the plain
/// recursion over `EvalPosition` gives, found by the engine.
template <std::same_as<InARow> G = InARow>
int MinMax(int N, const std::vector<std::vector<int>>& P, int A, int J, int D) {
  detail::require_range("J", J, 1, 2);
  detail::require_range("D", D, 0, INT32_MAX);
  return detail::in_a_row::searched_value<G>(N, P, A, J == 1 ? Player::first : Player::second, D);
}

/// The plain recursion over your own `eval(N, P, A)`, which may lie within ±30,000. It tries the
/// cells row by row, with or without `alpha_beta`, and adds the positions that it visits to
/// `*nodes`.
template <detail::in_a_row::AnyBoard Board,
          class Eval = int (*)(int, const std::vector<std::vector<int>>&, int)>
int MinMax(int N, Board&& P, int A, int J, int D, Eval eval, bool alpha_beta = false,
           long long* nodes = nullptr) {
  using namespace detail::in_a_row;
  detail::require_range("J", J, 1, 2);
  detail::require_range("D", D, 0, INT32_MAX);
  return own_value(
      N, grid_of(N, P), A, J == 1 ? Player::first : Player::second, D,
      [&](Grid& grid) { return evaluate_as<Board>(eval, grid, A); },
      alpha_beta ? detail::Textbook::alpha_beta : detail::Textbook::minimax, nodes);
}

/// `InitPosition` for an array.
void InitPosition(int N, detail::in_a_row::IntArray auto&& P) {
  std::vector<std::vector<int>> grid;
  InitPosition(N, grid);
  detail::in_a_row::copy_into(P, grid);
}

/// `AffichePosition` for an array.
void AffichePosition(int N, detail::in_a_row::IntArray auto&& P, std::ostream& output = std::cout) {
  AffichePosition(N, detail::in_a_row::grid_of(N, P), output);
}

/// `PlusDeCasesLibres` for an array.
int PlusDeCasesLibres(int N, detail::in_a_row::IntArray auto&& P) {
  return PlusDeCasesLibres(N, detail::in_a_row::grid_of(N, P));
}

/// `SaisirCoupJoueur` for an array, with the same further arguments.
void SaisirCoupJoueur(int N, detail::in_a_row::IntArray auto&& P, auto&&... rest) {
  std::vector<std::vector<int>> grid = detail::in_a_row::grid_of(N, P);
  SaisirCoupJoueur(N, grid, rest...);
  detail::in_a_row::copy_into(P, grid);
}

/// `EvalPosition` for an array.
int EvalPosition(int N, detail::in_a_row::IntArray auto&& P, int A) {
  return EvalPosition(N, detail::in_a_row::grid_of(N, P), A);
}

/// `MinMax` for an array.
int MinMax(int N, detail::in_a_row::IntArray auto&& P, int A, int J, int D) {
  return MinMax(N, detail::in_a_row::grid_of(N, P), A, J, D);
}

}  // namespace classic
// NOLINTEND(readability-identifier-naming)
}  // namespace damier
