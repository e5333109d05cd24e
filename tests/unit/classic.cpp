#include <damier/classic/in_a_row.hpp>
#include <damier/classic/pursuit.hpp>

#include "support.hpp"

namespace {

using namespace damier::classic;
using Grid = std::vector<std::vector<int>>;

int textbook_min_max(int size, Grid& grid, int align, int player, int depth) {
  const int value = EvalPosition(size, grid, align);
  if (depth == 0 || std::abs(value) == 1000 || PlusDeCasesLibres(size, grid) == 1) return value;
  int best = player == 1 ? -1001 : 1001;
  for (std::vector<int>& row : grid) {
    for (int& cell : row) {
      if (cell != 0) continue;
      cell = player;
      const int found = textbook_min_max(size, grid, align, 3 - player, depth - 1);
      cell = 0;
      best = player == 1 ? std::max(best, found) : std::min(best, found);
    }
  }
  return best;
}

TEST_CASE("classic: MinMax is the textbook recursion, on any stones") {
  Random random(1);
  for (int round = 0; round < 60; ++round) {
    const int size = round == 0 ? 8 : 1 + round % 5;
    const int align = std::max(1, size - round % 3);
    Grid grid;
    InitPosition(size, grid);
    for (std::vector<int>& row : grid) {
      for (int& cell : row)
        cell = random.chance(size > 5 ? 0.8 : 0.5) ? 1 + static_cast<int>(random.below(2)) : 0;
    }
    const int depth = static_cast<int>(random.below(size > 3 ? 3 : 6));
    CHECK(MinMax(size, grid, align, 1 + round % 2, depth) ==
          textbook_min_max(size, grid, align, 1 + round % 2, depth));
  }
}

// Unlike ours, it does not give 0 for a draw, nor 1000 for a line.
int weigh_cells(int size, const Grid& grid, int /*align*/) {
  int value = 0;
  for (int place = 0; const std::vector<int>& row : grid) {
    for (const int cell : row) value += (cell == 2 ? -1 : cell) * (++place * 7 % (size + 2));
  }
  return value;
}

// As a student writes it. Without `cuts`, the window stays open.
int own_min_max(Grid& grid, int player, int depth, Bounds window, bool cuts, long long& nodes) {
  ++nodes;
  if (depth == 0 || std::abs(EvalPosition(3, grid, 3)) == 1000 || PlusDeCasesLibres(3, grid) == 1)
    return weigh_cells(3, grid, 3);
  int best = player == 1 ? -9999 : 9999;
  for (std::size_t place = 0; place < 9 && window.lower < window.upper; ++place) {
    int& cell = grid[place / 3][place % 3];
    if (cell != 0) continue;
    cell = player;
    const int found = own_min_max(grid, 3 - player, depth - 1, window, cuts, nodes);
    cell = 0;
    best = player == 1 ? std::max(best, found) : std::min(best, found);
    if (cuts && player == 1) window.lower = std::max(window.lower, best);
    if (cuts && player == 2) window.upper = std::min(window.upper, best);
  }
  return best;
}

TEST_CASE("classic: MinMax with a student's evaluation has the values and nodes of their own") {
  Random random(2);
  for (int round = 0; round < 120; ++round) {
    Grid grid(3, std::vector<int>(3));
    for (int stones = 0; stones < 2 + round % 7; ++stones)
      grid[random.below(3)][random.below(3)] = 1 + stones % 2;
    const int player = 1 + static_cast<int>(random.below(2));
    const int depth = static_cast<int>(random.below(8));
    const bool cuts = round % 2 == 0;
    long long nodes = 0;
    long long expected = 0;
    CHECK(MinMax(3, grid, 3, player, depth, weigh_cells, cuts, &nodes) ==
          own_min_max(grid, player, depth, {}, cuts, expected));
    CHECK(nodes == expected);
    CHECK(MinMax(3, grid, 3, player, 2, EvalPosition) == MinMax(3, grid, 3, player, 2));
  }
}

// NOLINTBEGIN(modernize-avoid-c-arrays)
int centre_of(int /*size*/, int board[5][5], int /*align*/) { return board[1][1] == 1 ? 7 : 0; }

TEST_CASE("classic: a board may be an array, or a corner of one") {
  int board[5][5]{{2}};
  InitPosition(3, board);
  std::istringstream input("1 2\n");
  std::ostringstream output;
  SaisirCoupJoueur(3, board, input, output);
  AffichePosition(3, board, output);
  CHECK(has(output.str(), " 1  .  X  .\n"));
  int(*const parameter)[5] = board;
  const Grid grid{{0, 1, 0}, {0, 0, 0}, {0, 0, 0}};
  CHECK(EvalPosition(3, parameter, 3) == EvalPosition(3, grid, 3));
  CHECK(MinMax(3, std::as_const(board), 3, 2, 3) == MinMax(3, grid, 3, 2, 3));
  CHECK(MinMax(3, board, 3, 1, 1, centre_of) == 7);
  CHECK(PlusDeCasesLibres(5, board) == 0);
  CHECK_THROWS_AS(InitPosition(6, board), std::invalid_argument);
}
// NOLINTEND(modernize-avoid-c-arrays)

TEST_CASE("classic: EvalPosition is for player 1, and 1000 only for a line") {
  CHECK(EvalPosition(3, {{1, 1, 1}, {2, 2, 0}, {0, 0, 0}}, 3) == 1000);
  CHECK(EvalPosition(3, {{2, 1, 1}, {2, 1, 0}, {2, 0, 0}}, 3) == -1000);
  const int value = EvalPosition(3, {{1, 1, 0}, {1, 2, 0}, {0, 0, 0}}, 3);
  CHECK((value > 0 && value < 1000));
  CHECK(EvalPosition(3, {{2, 2, 0}, {2, 1, 0}, {0, 0, 0}}, 3) == -value);
}

TEST_CASE("classic: a move is asked for until it is valid") {
  Grid grid{{1, 0}, {0, 0}};
  std::istringstream input("1 1\n3 1\nwhat\n\n2 1\r\n");
  std::ostringstream output;
  SaisirCoupJoueur(2, grid, input, output);
  CHECK(grid == Grid{{1, 0}, {2, 0}});
  CHECK((has(output.str(), "occupée") && has(output.str(), "hors du plateau")));
  CHECK_THROWS_AS(SaisirCoupJoueur(2, grid, 1, input, output), std::runtime_error);
  output.str("");
  AffichePosition(2, grid, output);
  CHECK(output.str() == "    1  2\n 1  X  .\n 2  O  .\n");
}

TEST_CASE("classic: bad arguments throw") {
  const Grid grid{{0, 0}, {0, 0}};
  CHECK_THROWS_AS(PlusDeCasesLibres(2, {{0, 0}, {0}}), std::invalid_argument);
  CHECK_THROWS_AS(EvalPosition(2, {{0, 3}, {0, 0}}, 2), std::invalid_argument);
  CHECK_THROWS_AS(EvalPosition(3, grid, 2), std::invalid_argument);
  CHECK_THROWS_AS(EvalPosition(2, grid, 3), std::invalid_argument);
  CHECK_THROWS_AS(MinMax(2, grid, 2, 0, 1), std::invalid_argument);
  CHECK_THROWS_AS(MinMax(2, grid, 2, 1, -1), std::invalid_argument);
}

TEST_CASE("classic: showMatrix clears the screen, resets the colour and paints the tokens") {
  const std::ostringstream captured;
  std::streambuf* const console = std::cout.rdbuf(captured.rdbuf());
  showMatrix({{kEmpty, kTokenPlayer1}, {kTokenPlayer2, kEmpty}});
  std::cout.rdbuf(console);
  CHECK(captured.str() == "\x1b[H\x1b[2J\x1b[0m| |\x1b[1;31mX\x1b[0m|\n|\x1b[1;34mO\x1b[0m| |\n");
}

}  // namespace
