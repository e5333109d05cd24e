// The searches of an `AnyGame`. A call crosses the seam once, and then runs in loops that were
// compiled for the game itself.
#pragma once

#include <damier/core/detail/convert.hpp>
#include <damier/core/notation.hpp>
#include <damier/core/repetition.hpp>
#include <damier/search/detail/play_out.hpp>
#include <damier/search/limits.hpp>

namespace damier {

using AnyResult = Result<AnyMove>;

/// What `Engine` and `Mcts` have in common, for any game.
class AnySearch {
 public:
  using Report = std::function<void(const AnyResult&)>;

  virtual ~AnySearch() = default;

  virtual AnyResult search(const AnyPosition& position, const Limits& limits,
                           const Report& report = {}) = 0;
  virtual void clear() = 0;
  virtual void set_earlier(const EarlierPositions& earlier) = 0;
  virtual void reseed(std::uint64_t seed) = 0;
};

/// `Engine`, for any game. Its members are documented there. `make_engine` makes one.
class AnyEngine : public AnySearch {
 public:
  using LinesReport = std::function<void(const std::vector<AnyResult>&)>;

  virtual AnyResult search_among(const AnyPosition& position, const std::vector<AnyMove>& moves,
                                 const Limits& limits, const Report& report = {}) = 0;
  virtual std::vector<AnyResult> best_lines(const AnyPosition& position, int count,
                                            const Limits& limits,
                                            const LinesReport& report = {}) = 0;
  virtual std::vector<AnyResult> solve_moves(const AnyPosition& position, int count,
                                             const Limits& limits, Proof proof,
                                             const Report& report = {}) = 0;

  AnyResult solve(const AnyPosition& position, const Limits& limits = {}) {
    return solve_moves(position, 1, limits, Proof::value).front();
  }
  AnyResult solve_weak(const AnyPosition& position, const Limits& limits = {}) {
    return solve_moves(position, 1, limits, Proof::sign).front();
  }
};

namespace detail {

// Neither has a table, nor orders its moves.
enum class Textbook : std::uint8_t { minimax, alpha_beta };

// `Retrograde::best`, given a position and a seed.
using SolvedGame = std::function<AnyResult(const AnyPosition&, std::uint64_t)>;

// `ValueTable`, for any game.
class AnyValues {
 public:
  virtual ~AnyValues() = default;

  virtual std::vector<AnyResult> solve(const AnyPosition&, int count, const Limits&) = 0;
  virtual std::vector<AnyResult> look_up(const AnyPosition&, int count) const = 0;
  virtual void clear() = 0;
};

// The hot loops of one type of game. `SearchesOf` fills it in.
class Searches {
 public:
  virtual ~Searches() = default;

  virtual std::unique_ptr<AnyEngine> engine(const AnyGame&, const Options&) const = 0;
  virtual std::unique_ptr<AnySearch> mcts(const AnyGame&, const Options&) const = 0;
  virtual std::uint64_t perft(const AnyGame&, const AnyPosition&, int depth) const = 0;
  virtual GameBatch random_games(const AnyGame&, const Course&, std::uint64_t first_seed,
                                 std::size_t count) const = 0;
  virtual AnyResult textbook(const AnyGame&, const AnyPosition&, Textbook, int first_depth,
                             const Limits&, const AnySearch::Report&) const = 0;
  // Null unless the game has chance or seats.
  virtual std::unique_ptr<AnyValues> values(const AnyGame&, std::size_t megabytes,
                                            const Tablebase*) const = 0;

  // Null unless the game numbers its positions. Its result is empty if they are too many, or if the
  // numbering cannot tell the earlier ones apart.
  SolvedGame (*solve_whole)(const AnyGame&, const EarlierPositions&,
                            const std::function<void(double)>& progress) = nullptr;
  // The quick build's `with_weights`, for a game that has none of its own.
  AnyGame (*add_network)(const AnyGame&, std::string_view weights) = nullptr;
};

inline const Searches& searches_of(const AnyGame& game) {
  if (!game.searches()) throw std::logic_error("to search an AnyGame, make it by with_searches");
  return *game.searches();
}

// Among three or more, max-n makes too little of a network, so that only replaces the rollouts.
inline bool prefers_mcts(const AnyGame& game) {
  return !game.hooks().evaluate || (game.seats() > 2 && !game.rules()->has_own_evaluation);
}

inline bool takes_weights(const AnyGame& game) {
  return game.hooks().with_weights || (game.searches() && game.searches()->add_network != nullptr);
}

inline AnyGame with_weights(const AnyGame& game, std::string_view file) {
  if (game.hooks().with_weights) return {game.rules()->with_weights(file), game.searches()};
  return searches_of(game).add_network({game.rules(), game.searches()}, file);
}

template <class To, class From>
struct Convert<Result<To>, Result<From>> {
  static Result<To> from(const Result<From>& result) {
    return {convert<std::optional<To>>(result.move),
            result.score,
            convert<std::vector<To>>(result.line),
            result.depth,
            result.nodes,
            result.time,
            result.exact,
            result.payoffs,
            result.value};
  }
};

}  // namespace detail

/// A result's score as the commands print it. With chance or seats, that is its `value`.
template <CheckedGame G>
std::string format_score(const G& game, const Result<MoveOf<G>>& result) {
  if (hooks_of(game).payoffs()) return detail::format_value(result.value, result.exact ? 9 : 6);
  return format_score(game, result.score, result.exact);
}

/// An engine for a game that `with_searches` has made.
inline std::unique_ptr<AnyEngine> make_engine(const AnyGame& game, const Options& options = {}) {
  return detail::searches_of(game).engine(game, options);
}

/// The same for `Mcts`.
inline std::unique_ptr<AnySearch> make_mcts(const AnyGame& game, const Options& options = {}) {
  return detail::searches_of(game).mcts(game, options);
}

}  // namespace damier
