#include <damier/search/engine.hpp>
#include <iostream>

#include "native_unit.hpp"

int main() {
  using damier::Reversi;
  const int move = damier::search(Reversi(), Reversi::start(), {.depth = 4}).line.front();
  std::cout << "plays " << Reversi::format_move(move) << '\n';
  return apply_natively(Reversi::start(), move) == Reversi::apply(Reversi::start(), move) ? 0 : 1;
}
