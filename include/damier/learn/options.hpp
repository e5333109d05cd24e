// What goes into training, and what comes out.
#pragma once

#include <cstdint>
#include <damier/play/elo.hpp>
#include <damier/search/limits.hpp>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace damier {

/// One round of training: self-play, a fit, and two matches of the new network.
struct Generation {
  int number = 0;           ///< From 1.
  std::uint64_t games = 0;  ///< Of self-play, in all so far.
  double error =
      0;  ///< Of the last network on the new games: in margins, or in results from -1 to 1.
  Tally against_best{};   ///< Against the champion: in its trial, if it earned one.
  Tally against_start{};  ///< Against the game as it was given.
  bool kept = false;      ///< Whether it became `best.weights`.
  Seconds time{};         ///< Spent on the folder so far.
};

/// How to train. It ends at the first limit reached, and needs one.
struct TrainOptions {
  std::filesystem::path folder{};    ///< Holds `best.weights`, and all that it takes to go on.
  std::optional<Seconds> time{};     ///< For this call.
  std::optional<int> generations{};  ///< The last to make. A seed then repeats exactly.
  StopToken stop{};                  ///< Ends it from another thread.
  int threads = 1;                   ///< They change the speed, not the result.
  std::optional<std::uint64_t>
      seed{};        ///< A folder keeps its first, 1 by default, and refuses another.
  double scale = 1;  ///< Multiplies the length of each generation.
  std::optional<std::uint64_t>
      nodes{};            ///< For each move of self-play, in place of `Learning::nodes`.
  std::string weights{};  ///< The contents of a weight file, for a new folder to start from.
  /// With several shards, a call plays its part, from 1, of the next generation. Whichever finds
  /// every part there fits it; the others return.
  int shard = 1;
  int shards = 1;
  /// Hears of each generation and its weight file, on the calling thread.
  std::function<void(const Generation&, std::string_view weights)> report{};
  /// The options that made the game, which its weights then name, for a program to check.
  std::optional<std::string> game_options{};
  const Tablebase* tablebase = nullptr;  ///< For self-play, as in `Options`.
};

/// What a folder holds.
struct Training {
  std::vector<Generation> generations{};  ///< Those of earlier calls too.
  std::string weights{};                  ///< The contents of `best.weights`.
  bool waits = false;                     ///< It ended for want of other shards' games.
  /// Whether a network has beaten the game as it was given. If not, `weights` play as that does.
  bool improved = false;
};

}  // namespace damier
