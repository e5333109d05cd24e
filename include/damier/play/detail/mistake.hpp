// How much a move must lose to count as a mistake.
#pragma once

#include <array>
#include <damier/core/any_game.hpp>
#include <damier/search/minimax.hpp>
#include <optional>

namespace damier::detail {

// The evaluation's unit is the game's own, so a mistake is measured in it: twice what two random
// moves change, or for a game with margins a twentieth of the whole range.
inline Score usual_mistake(const AnyGame& game) {
  if (has_margin(game)) return std::max(game.max_margin() / 10, 1);
  if (!game.hooks().evaluate) return 30;  // MCTS scores from -100 to 100.
  Random random;
  double change = 0;
  int count = 0;
  for (int round = 0; round < 20; ++round) {
    std::array<std::optional<Score>, 2> last{};
    AnyPosition position = game.start();
    for (int ply = 0; ply < 60 && !game.outcome(position); ++ply) {
      const Score score = minimax(game, position, 0);
      if (const auto before =
              std::exchange(last[static_cast<std::size_t>(game.to_move(position))], score)) {
        change += std::abs(score - *before);
        ++count;
      }
      position = game.apply(position, random_move(game, position, random));
    }
  }
  return std::max(static_cast<Score>(2 * change / std::max(count, 1)), 1);
}

}  // namespace damier::detail
