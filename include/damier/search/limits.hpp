// What goes into a search, and what comes out.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <damier/core/score.hpp>
#include <damier/core/stop.hpp>
#include <optional>
#include <vector>

namespace damier {

/// The deepest depth-limited search, in plies.
inline constexpr int max_depth = 200;
/// The most threads that a search takes.
inline constexpr int max_threads = 256;
/// The largest table: 256 GiB, or where addresses have 32 bits, just under 2 GiB.
inline constexpr std::size_t max_table_megabytes = sizeof(std::size_t) > 4 ? 1 << 18 : 2047;

/// A span of time. Any `std::chrono` duration converts to it.
using Seconds = std::chrono::duration<double>;

/// When a search ends: at the first limit reached. Even a limit of zero gives a legal move.
struct Limits {
  std::optional<int> depth{};            ///< Plies, from 0 to `max_depth`. The solver ignores it.
  std::optional<std::uint64_t> nodes{};  ///< Positions visited; for `mcts`, simulations.
  std::optional<Seconds> time{};         ///< Time on the wall clock.
  std::optional<Seconds> soft_time{};    ///< After this much time, no new depth is begun.
  StopToken stop{};                      ///< Ends the search from another thread.
  /// Makes `soft_time` a mean: alpha-beta then stops sooner if its move is obvious, and goes on for
  /// up to three times as long if it is a close call. `time` still holds.
  bool flexible = false;

  /// Whether anything but `stop` would end the search.
  bool is_bounded() const { return depth || nodes || time || soft_time; }
};

/// How much of the tree a depth-limited search may leave out.
enum class Pruning : std::uint8_t {
  /// Only what cannot change the score that `minimax` gives at the same depth.
  minimax,
  /// Also uses deeper table entries, the solver, and the game's bounds, forced and noisy moves.
  safe,
  /// Also shortens or skips moves that are probably bad: see `Techniques`. The strongest.
  selective,
};

/// How much a solve finds out.
enum class Proof : std::uint8_t {
  sign,   ///< Only +1, 0 or -1, for a win, a draw or a loss.
  value,  ///< The exact value.
  line,   ///< That, and the whole line of best play.
};

class Tablebase;

/// How an engine is built.
struct Options {
  int threads = 1;                      ///< From 1 to `max_threads`. One thread repeats exactly.
  std::size_t table_megabytes = 16;     ///< The table, or the tree of `mcts`. 0 gives a tiny one.
  Pruning pruning = Pruning::safe;      ///< See `Pruning`.
  std::optional<std::uint64_t> seed{};  ///< Varies the choice among moves that look alike.
  /// Called once on the table's untouched memory: the place to ask the system for large pages.
  void (*prepare_memory)(void* memory, std::size_t bytes) = nullptr;
  /// Exact values of this game, which a search takes wherever it reaches them; but not under
  /// `Pruning::minimax`. It must outlive the engine.
  const Tablebase* tablebase = nullptr;
};

/// What a search found.
template <class Move>
struct Result {
  std::optional<Move> move{};  ///< The best move. Empty when the game is over, or dice are next.
  Score score = 0;             ///< For the side to move.
  std::vector<Move> line{};    ///< The expected play, from `move` on, as far as it is known.
  int depth = 0;               ///< The last depth that was completed.
  std::uint64_t nodes = 0;     ///< Positions visited, by all threads.
  Seconds time{};              ///< Time taken.
  bool exact = false;          ///< The score is proved: it is the value with best play.
  /// With chance or seats, what each seat can expect; else empty. The line then stops at the first
  /// roll, and `score` is `value` in hundredths, kept within `max_evaluation`.
  std::vector<double> payoffs{};
  double value = 0;  ///< Of those payoffs, the one of the side to move.
};

}  // namespace damier
