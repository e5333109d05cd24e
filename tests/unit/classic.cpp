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
  CHECK(output.str() == "    a  b\n 1  X  .\n 2  O  .\n");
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
