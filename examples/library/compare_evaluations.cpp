// Compares two evaluation functions depth by depth, as a teacher would with two students' work.
#include <bit>
#include <damier/games/reversi.hpp>
#include <damier/search/depth_table.hpp>
#include <iomanip>
#include <iostream>

using damier::Reversi;

int main() {
  const auto discs = [](const Reversi::Position& p) {
    return std::popcount(p.own()) - std::popcount(p.other());
  };
  const auto mobility = [](const Reversi::Position& p) {
    return static_cast<int>(Reversi::legal_moves(p).size()) -
           static_cast<int>(Reversi::legal_moves(Reversi::apply(p, Reversi::pass)).size());
  };
  const Reversi game;
  const auto position = damier::parse_position(game, "f5d6c3d3c4f4");
  const damier::DepthOptions options{.limits = {.depth = 6}};
  const auto by_discs = damier::depth_table(game, position, options, discs);
  const auto by_mobility = damier::depth_table(game, position, options, mobility);

  std::cout << "algorithm depth |   discs: score    nodes | mobility: score    nodes\n";
  for (std::size_t row = 0; row < by_discs.size(); ++row) {
    std::cout << std::setw(9) << by_discs[row].algorithm << std::setw(6) << by_discs[row].depth
              << " |" << std::setw(15) << by_discs[row].score << std::setw(9) << by_discs[row].nodes
              << " |" << std::setw(16) << by_mobility[row].score << std::setw(9)
              << by_mobility[row].nodes << '\n';
  }
}
