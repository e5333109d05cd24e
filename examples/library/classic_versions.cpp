// The three versions of the opponent against each other, under an evaluation of your own.
#include <damier/classic/in_a_row.hpp>
#include <iostream>
#include <vector>

namespace versions {

using damier::classic::EvalPosition;
using damier::classic::InitPosition;
using damier::classic::MinMax;
using damier::classic::PlusDeCasesLibres;
using Board = std::vector<std::vector<int>>;

constexpr int size = 5;
constexpr int align = 4;

// A first try: a stone is worth more near the middle.
int near_the_middle(int n, const Board& board, int a) {
  if (const int value = EvalPosition(n, board, a); std::abs(value) == 1000) return value;
  int value = 0;
  for (int cell = 0; const std::vector<int>& row : board) {
    for (const int stone : row) {
      const int worth = n - std::abs(cell / n - n / 2) - std::abs(cell % n - n / 2);
      if (stone != 0) value += stone == 1 ? worth : -worth;
      ++cell;
    }
  }
  return value;
}

struct Version {
  const char* name;
  int (*evaluate)(int, const Board&, int);
  int depth;  // After its own move.
  bool alpha_beta;
  long long nodes = 0;
  double points = 0;
};

void play(Version& version, Board& board, int player) {
  int* best = nullptr;
  int highest = -1002;
  for (std::vector<int>& row : board) {
    for (int& cell : row) {
      if (cell != 0) continue;
      cell = player;
      const int sign = player == 1 ? 1 : -1;
      int value = sign * MinMax(size, board, align, 3 - player, version.depth, version.evaluate,
                                version.alpha_beta, &version.nodes);
      if (sign * EvalPosition(size, board, align) == 1000) ++value;  // A win now, not later.
      cell = 0;
      best = value > highest ? &cell : best;
      highest = std::max(highest, value);
    }
  }
  if (best != nullptr) *best = player;
}

// The first stone is put on the diagonal for `first`, so that the games differ.
void play_game(Version& first, Version& second, std::size_t opening) {
  Board board;
  InitPosition(size, board);
  board[opening][opening] = 1;
  int value = 0;
  for (int player = 2; std::abs(value) != 1000 && PlusDeCasesLibres(size, board) == 0;
       player = 3 - player) {
    play(player == 1 ? first : second, board, player);
    value = EvalPosition(size, board, align);
  }
  const int result = value / 1000;
  first.points += (1 + result) / 2.0;
  second.points += (1 - result) / 2.0;
}

void compare() {
  std::vector<Version> all{{"1, the best static value", near_the_middle, 0, false},
                           {"2, min-max", near_the_middle, 2, false},
                           {"3, alpha-beta with a better evaluation", EvalPosition, 2, true}};
  for (Version& first : all) {
    for (Version& second : all) {
      for (std::size_t opening = 0; opening < 3 && &first != &second; ++opening)
        play_game(first, second, opening);
    }
  }
  for (const Version& version : all) {
    std::cout << "Version " << version.name << ": " << version.points << " points of 12, "
              << version.nodes << " nodes\n";
  }
}

}  // namespace versions

int main() try { versions::compare(); } catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
