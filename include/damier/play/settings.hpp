// How a computer player is set up.
#pragma once

#include <cstdint>
#include <damier/search/limits.hpp>
#include <memory>
#include <optional>

namespace damier {

class Book;

/// How a computer chooses its moves.
enum class Algorithm : std::uint8_t {
  random,        ///< Any legal move.
  static_value,  ///< The move with the best evaluation.
  minimax,       ///< Plain minimax, as deep as the limits allow.
  alphabeta,     ///< The engine; or a `Retrograde` table, for a game that numbers its positions.
  mcts,          ///< Monte Carlo tree search.
  automatic,     ///< `alphabeta`; but without an evaluation `mcts`, after a try at a proof.
                 ///< With chance or seats, it first tries to solve the position.
};

/// Full strength. Level 1 is for a child.
inline constexpr int max_level = 10;

/// All that sets one computer player apart from another.
struct Settings {
  Algorithm algorithm = Algorithm::automatic;      ///< See `Algorithm`.
  int level = max_level;                           ///< Lower levels see less, and sometimes slip.
  Limits limits{.time = Seconds(0.5)};             ///< For each move.
  std::optional<Seconds> game_time{};              ///< For all its moves of one game.
  Options options{.pruning = Pruning::selective};  ///< Its `seed` fixes every random choice.
  std::shared_ptr<const Book> book{};  ///< Of the same game. It is played from before any search.
  /// Of the same game. It takes the place of `Options::tablebase`, and lives as long as the
  /// computer.
  std::shared_ptr<const Tablebase> tablebase{};
};

}  // namespace damier
