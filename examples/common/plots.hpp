// The programs' two pictures, as SVG documents.
#pragma once

#include <damier/search/depth_table.hpp>
#include <string>
#include <vector>

namespace app {

// Nodes and time by depth, on log scales.
std::string plot_depths(const std::string& title, const std::vector<damier::DepthRow>& rows);

struct PlottedMove {
  damier::Score score = 0;  // After the move, for the first player.
  bool mistake = false;
};

// The score across a game, and the last board: rows of `X` (first player), `O`, `#` and `.`.
std::string plot_review(const std::string& title, const std::vector<PlottedMove>& moves,
                        const std::vector<std::string>& board);

}  // namespace app
