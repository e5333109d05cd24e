// How `balance` is run.
#pragma once

#include <cstdint>
#include <damier/play/settings.hpp>
#include <functional>
#include <optional>
#include <string>

namespace damier {

/// The most games that `balance` plays for its main measures.
inline constexpr int max_balance_games = 1'000'000'000;
/// The latest cut-off, in plies.
inline constexpr int max_cut_off = 1'000'000;

/// With `games`, and a computer that is limited only by nodes or depth, or plays at random, the
/// same options always give the same results, on any number of threads.
struct BalanceOptions {
  /// The computer of the main measures. Without a limit, it gets as many nodes as leave time for
  /// some hundreds of games. Each game has one thread, and a seed of its own.
  Settings settings{.limits = {}, .options = {.table_megabytes = 4, .pruning = Pruning::selective}};
  /// For the main measures. The others together take no longer than those.
  std::optional<int> games{};
  Seconds time{30};  ///< About how long it all takes, unless `games` and a limit say otherwise.
  int threads = 1;   ///< Games at a time.
  std::uint64_t seed = 0;  ///< Fixes the dice and the players' random choices.
  /// The plies after which a game is given up. By default 50 times a random game's, from 1,000 to
  /// 100,000.
  std::optional<int> cut_off{};
  std::string start{};  ///< For `parse_position`. Empty for the usual start.
  StopToken stop{};     ///< Ends it, with the results of the games that are over.
  /// Hears the fraction done, one call at a time, on any of the threads.
  std::function<void(double)> progress{};
};

}  // namespace damier
