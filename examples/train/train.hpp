// The trainer's settings, and its entry point for each game.
#pragma once

#include <cstdint>
#include <damier/cli/detail/arguments.hpp>
#include <filesystem>
#include <optional>
#include <string>

namespace app {

using namespace damier::detail;
using namespace damier::detail::cli;

struct TrainOptions {
  std::string game;
  std::filesystem::path folder;  // Holds the games and weights of every generation.
  std::uint64_t seed = 1;
  int generations = 0;  // 0 for the whole schedule.
  double scale = 1;     // Multiplies the number of games.
  int threads = 1;
  Shard shard;
};

// The seed of the folder's games, which it keeps in a file. Throws if another is asked for.
std::uint64_t seed_of_folder(const std::filesystem::path& folder, const std::string& game,
                             std::optional<std::uint64_t> asked);

void train_reversi(const TrainOptions& options);
void train_in_a_row(const TrainOptions& options);

}  // namespace app
