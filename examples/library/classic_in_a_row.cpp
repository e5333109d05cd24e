// A game against the computer, written with only the six classic functions.
#include <damier/classic/in_a_row.hpp>
#include <iostream>
#include <vector>

using namespace damier::classic;

namespace {

constexpr int size = 5;
constexpr int align = 4;
constexpr int depth = 3;

// The computer is player 2, so it wants the lowest value.
void play_computer(std::vector<std::vector<int>>& board) {
  int* best = nullptr;
  int lowest = 1001;
  for (std::vector<int>& row : board) {
    for (int& cell : row) {
      if (cell != 0) continue;
      cell = 2;
      const int value =
          EvalPosition(size, board, align) == -1000 ? -1001 : MinMax(size, board, align, 1, depth);
      cell = 0;
      best = value < lowest ? &cell : best;
      lowest = std::min(lowest, value);
    }
  }
  if (best != nullptr) *best = 2;
}

}  // namespace

int main() try {
  std::vector<std::vector<int>> board;
  InitPosition(size, board);
  int value = 0;
  for (int player = 1; std::abs(value) != 1000 && PlusDeCasesLibres(size, board) == 0;
       player = 3 - player) {
    if (player == 1) {
      AffichePosition(size, board);
      SaisirCoupJoueur(size, board);
    } else {
      play_computer(board);
    }
    value = EvalPosition(size, board, align);
  }
  AffichePosition(size, board);
  if (std::abs(value) != 1000) std::cout << "Match nul.\n";
  if (std::abs(value) == 1000) std::cout << "Le joueur " << (value > 0 ? 1 : 2) << " gagne.\n";
} catch (const std::exception& error) {
  std::cout << '\n' << error.what() << '\n';
}
