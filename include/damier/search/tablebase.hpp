// A game that has been solved, whole or in its endings. `tables/tables.hpp` makes and opens one.
#pragma once

#include <damier/search/any_engine.hpp>
#include <damier/search/detail/whole/probe.hpp>

namespace damier {

/// A table that turns out to be damaged, or not to fit the rules, when a part of it is first used.
class BadTablebase : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The exact values of a game's positions. Put it in `Options::tablebase` of that game, and every
/// search uses it. Several threads may use it at once. Any use may throw `BadTablebase`.
class Tablebase {
 public:
  virtual ~Tablebase() = default;

  /// The positions that it holds.
  virtual std::uint64_t size() const = 0;

  /// The best `count` moves, best first; before a roll, one result without a move. It gives none if
  /// the game is over, if it lacks the position, or if the `earlier` ones may change the answer.
  /// Throws `BadTablebase` for a game that starts elsewhere than its own.
  template <class G>
  std::vector<Result<MoveOf<G>>> best_lines(const G& game, const PositionOf<G>& position,
                                            int count = 1, const EarlierPositions& earlier = {},
                                            Proof proof = Proof::value,
                                            std::uint64_t seed = 0) const {
    if constexpr (HasKey<G>) require_start(Key128{game.key(game.start())});
    return detail::convert<std::vector<Result<MoveOf<G>>>>(
        lines_of(detail::convert<AnyPosition>(position), count, earlier, proof, seed));
  }

  /// For the library's own use: the way in for a search from `root`.
  virtual detail::Probe probe(const AnyPosition& root, const EarlierPositions& earlier) const = 0;

 private:
  virtual void require_start(const Key128& key) const = 0;
  virtual std::vector<AnyResult> lines_of(const AnyPosition&, int count, const EarlierPositions&,
                                          Proof, std::uint64_t seed) const = 0;
};

namespace detail {

// What is to give the scores of minimax must do without.
inline const Tablebase* tablebase_in(const Options& options) {
  return options.pruning == Pruning::minimax ? nullptr : options.tablebase;
}

// `Rules` is the game as it is searched. Other storage has other keys.
template <class G, class Rules = Untrained<G>>
Probe probe_for(const Options& options, const PositionOf<G>& root,
                const EarlierPositions& earlier = {}) {
  if (!std::same_as<Untrained<Rules>, Untrained<G>> || tablebase_in(options) == nullptr) return {};
  return options.tablebase->probe(convert<AnyPosition>(root), earlier);
}

// The answer to a search, if the options have a table that knows it. `moves` are those to choose
// among, or none for all.
template <class G>
std::vector<Result<MoveOf<G>>> known_lines(const G& game, const Options& options,
                                           const PositionOf<G>& position, int count,
                                           const std::vector<MoveOf<G>>& moves = {},
                                           const EarlierPositions& earlier = {},
                                           Proof proof = Proof::value) {
  if (tablebase_in(options) == nullptr) return {};
  auto lines = options.tablebase->best_lines(game, position, moves.empty() ? count : INT32_MAX,
                                             earlier, proof, options.seed.value_or(0));
  if (moves.empty()) return lines;
  for (const Result<MoveOf<G>>& line : lines) {
    if (!line.move || contains(moves, *line.move)) return {line};
  }
  return {};
}

}  // namespace detail
}  // namespace damier
