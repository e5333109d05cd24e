// How a table is made.
#pragma once

#include <damier/search/limits.hpp>
#include <functional>
#include <string>

namespace damier {

/// How far the making of a table has come.
struct TableProgress {
  int tier = 0;                 ///< The one in hand.
  std::uint64_t positions = 0;  ///< Those listed so far; and then all.
  /// Nothing while the positions are being listed, since their number is not known before.
  std::optional<double> fraction_solved{};
};

/// For `make_tablebase`.
struct TableOptions {
  std::optional<int> top_tier{};  ///< Keeps only the tiers up to this one: a table of endings.
  int threads = 1;                ///< Their number changes nothing in the file.
  std::size_t megabytes = 4096;   ///< The most memory that it may take.
  bool overwrite = false;         ///< Allows another file of that name to be replaced at the end.
  int shard = 1;                  ///< Which this is, from 1,
  int shards = 1;    ///< of the programs that share the work through the file's folder.
  StopToken stop{};  ///< Ends the work. The same call later goes on with it.
  std::function<void(const TableProgress&)> report{};  ///< Called often, on the calling thread.
  /// The options that made the game, which the table then names, for a program to check.
  std::optional<std::string> game_options{};
  void (*prepare_memory)(void* memory, std::size_t bytes) = nullptr;  ///< As in `Options`.
};

}  // namespace damier
