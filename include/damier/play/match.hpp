// A match between two players of any game.
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <damier/core/checked_game.hpp>
#include <damier/core/detail/defaults.hpp>
#include <damier/core/repetition.hpp>
#include <damier/play/elo.hpp>
#include <damier/search/detail/budget.hpp>
#include <damier/search/detail/threads.hpp>
#include <functional>
#include <map>
#include <mutex>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

namespace damier {

/// Chooses a move, given the position and the moves that led to it from the start.
template <class G>
using Mover = std::function<MoveOf<G>(const PositionOf<G>&, const std::vector<MoveOf<G>>&)>;

/// Makes a fresh player for one game, given its side and a seed. Several threads may call it at
/// once.
template <class G>
using Entrant = std::function<Mover<G>(Player side, std::uint64_t seed)>;

/// A player throws this to lose the game. The match goes on.
class Forfeit : public std::runtime_error {
 public:
  /// `message` says more than the `reason`.
  Forfeit(std::string reason, const std::string& message)
      : std::runtime_error(message), reason_(std::move(reason)) {}

  /// One word, such as `illegal`, `time` or `crash`.
  const std::string& reason() const { return reason_; }

 private:
  std::string reason_;
};

/// One game of a match.
template <class Move>
struct MatchGame {
  int number = 0;                ///< From 1. The first entrant moves first in the odd games.
  int result = 0;                ///< For `Player::first`: +1, 0 or -1.
  std::string reason = "rules";  ///< Or the reason of a `Forfeit`,
  std::string message{};         ///< and its message.
  std::vector<Move> moves{};     ///< The opening included.
  int repeats = 0;  ///< The number of an earlier game with the same sides and moves, or 0.
};

/// How a match is run.
struct MatchOptions {
  int games = 100;           ///< The most to play.
  int parallel = 1;          ///< Games at a time.
  std::uint64_t seed = 0;    ///< With its number, gives each game's players their seeds.
  int most_plies = 100'000;  ///< A longer game is drawn, so that cycles end.
  /// Ends the match once `sequential_test` has an answer. A game that repeats another is no new
  /// evidence, so it is then reported but not counted.
  std::optional<Hypotheses> hypotheses{};
  std::function<bool(int number)> plays{};  ///< Picks the games of a split match.
  StopToken stop{};                         ///< Ends the match. Games in hand are dropped.
};

namespace detail {

template <class G>
MatchGame<MoveOf<G>> play_game(const G& game, const std::array<const Entrant<G>*, 2>& entrants,
                               MatchGame<MoveOf<G>> played, const MatchOptions& options) {
  PositionOf<G> position = game.start();
  for (MoveOf<G> move : played.moves) position = game.apply(position, move);
  EarlierPositions earlier(game, game.start(), played.moves);
  std::size_t side = 0;
  try {
    std::array<Mover<G>, 2> movers;
    for (side = 0; side < 2; ++side) {
      movers[side] = (*entrants[side])(static_cast<Player>(side),
                                       hash_fields(options.seed, played.number, side)[0]);
    }
    while (!earlier.outcome(game, position) && std::ssize(played.moves) < options.most_plies &&
           !options.stop.stop_requested()) {
      side = static_cast<std::size_t>(game.to_move(position));
      const MoveOf<G> move = movers[side](position, played.moves);
      if (!contains(game.legal_moves(position), move)) throw Forfeit("illegal", "an illegal move");
      played.moves.push_back(move);
      earlier.add(game, position);
      position = game.apply(position, move);
    }
    played.result = sign(earlier.outcome(game, position).value_or(draw)) *
                    (game.to_move(position) == Player::first ? 1 : -1);
  } catch (const Forfeit& forfeit) {
    played.result = side == 0 ? -1 : 1;
    played.reason = forfeit.reason();
    played.message = forfeit.what();
  }
  return played;
}

// A `Move` need have no hash, so each counts by its place among the legal ones.
template <class G>
Key128 fingerprint_of(const G& game, const MatchGame<MoveOf<G>>& played) {
  Key128 print = hash_fields(played.number % 2, played.result);
  PositionOf<G> position = game.start();
  for (MoveOf<G> move : played.moves) {
    const std::vector<MoveOf<G>> legal = to_vector<G>(game.legal_moves(position));
    print = hash_fields(print, std::ranges::find(legal, move) - legal.begin());
    position = game.apply(position, move);
  }
  return print;
}

// The number of the first game with this fingerprint, or 0 if it is this one. A forfeit repeats
// nothing.
template <class Move>
int earlier_repeat(std::map<Key128, int>& first_played, const Key128& print,
                   const MatchGame<Move>& played) {
  if (played.reason != "rules") return 0;
  const auto [first, fresh] = first_played.try_emplace(print, played.number);
  return fresh ? 0 : first->second;
}

}  // namespace detail

/// Plays each opening twice, with the sides swapped, and returns the results of `one`. Without
/// openings, games begin at the start. `report` hears of each game as it ends, one call at a time,
/// on the thread that played it.
template <CheckedGame G>
Tally play_match(const G& game, const Entrant<G>& one, const Entrant<G>& other,
                 const std::vector<std::vector<MoveOf<G>>>& openings,
                 const MatchOptions& options = {},
                 const std::function<void(const MatchGame<MoveOf<G>>&)>& report = {}) {
  detail::require_range("the number of games", options.games, 0, 1'000'000'000);
  detail::require_range("the number of parallel games", options.parallel, 1, max_threads);
  Tally tally;
  std::map<Key128, int> first_played;
  std::mutex mutex;
  std::atomic<int> next = 0;
  const auto call_off = [&] { next = options.games; };
  const auto work = [&](int) {
    for (int index = next++; index < options.games && !options.stop.stop_requested();
         index = next++) {
      MatchGame<MoveOf<G>> played{.number = index + 1};
      if (options.plays && !options.plays(played.number)) continue;
      if (!openings.empty())
        played.moves = openings[static_cast<std::size_t>(index / 2) % openings.size()];
      const std::array pair{&one, &other};
      const auto first = static_cast<std::size_t>(index % 2);
      played =
          detail::play_game<G>(game, {pair[first], pair[1 - first]}, std::move(played), options);
      if (options.stop.stop_requested()) return;
      const Key128 print = detail::fingerprint_of(game, played);
      const std::scoped_lock lock(mutex);
      played.repeats = detail::earlier_repeat(first_played, print, played);
      if (played.repeats == 0 || !options.hypotheses)
        tally.add(played.result * (1 - 2 * (index % 2)));
      if (report) report(played);
      if (options.hypotheses && sequential_test(tally, *options.hypotheses).has_value()) call_off();
    }
  };
  detail::run_in_parallel(options.parallel, work, call_off);
  return tally;
}

}  // namespace damier
