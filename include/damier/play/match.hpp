// A match between the players of any game.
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
#include <span>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

namespace damier {

/// Chooses a move, given the position and the moves that led to it from the start.
template <class G>
using Mover = std::function<MoveOf<G>(const PositionOf<G>&, const std::vector<MoveOf<G>>&)>;

/// Makes a fresh player for one game, given its side and a seed. Several threads may call it at
/// once. In a game with seats, the side holds the seat's number.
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
  int result = 0;                ///< For `Player::first`: +1, 0 or -1. With seats, see `payoffs`.
  std::string reason = "rules";  ///< Or the reason of a `Forfeit`,
  std::string message{};         ///< and its message.
  std::vector<Move> moves{};     ///< The opening included.
  int repeats = 0;  ///< The number of an earlier game with the same sides and moves, or 0.
  std::vector<std::size_t> seating{};  ///< The entrant in each seat, by its place in their list.
  Payoffs payoffs{};                   ///< What each seat got. Empty after a `Forfeit`,
  std::size_t forfeiter = 0;           ///< which came from this seat.
  int round = 0;  ///< From 1. The games of a round have the same opening and the same dice.
};

/// How a match is run.
struct MatchOptions {
  int games = 100;           ///< The most to play.
  int parallel = 1;          ///< Games at a time.
  std::uint64_t seed = 0;    ///< With its number, gives each game its seeds and dice.
  int most_plies = 100'000;  ///< A longer game is drawn, so that cycles end.
  /// Ends the match once `sequential_test` has an answer. A game that repeats another is no new
  /// evidence, so it is then reported but not counted.
  std::optional<Hypotheses> hypotheses{};
  std::function<bool(int number)> plays{};  ///< Picks the games of a split match.
  StopToken stop{};                         ///< Ends the match. Games in hand are dropped.
};

namespace detail {

// In a round each entrant has each seat once, or plays a puzzle once.
inline int games_a_round(int seats, std::size_t entrants) {
  return seats == 1 ? static_cast<int>(entrants) : seats;
}

// The last entrant takes any seats that are left. Each game moves them all one seat on.
inline std::vector<std::size_t> seating_of(int index, int seats, std::size_t entrants) {
  const int turns = games_a_round(seats, entrants);
  std::vector<std::size_t> seating;
  for (int seat = 0; seat < seats; ++seat) {
    const int place = seats == 1 ? index % turns : (seat + turns - index % turns) % turns;
    seating.push_back(std::min(static_cast<std::size_t>(place), entrants - 1));
  }
  return seating;
}

template <class G>
void play_game(const G& game, std::span<const Entrant<G>> entrants, MatchGame<MoveOf<G>>& played,
               const MatchOptions& options) {
  PositionOf<G> position = game.start();
  for (MoveOf<G> move : played.moves) position = game.apply(position, move);
  EarlierPositions earlier(game, game.start(), played.moves);
  Random dice(hash_fields(options.seed, played.round)[0]);
  std::size_t seat = 0;
  try {
    std::vector<Mover<G>> movers;
    for (seat = 0; seat < played.seating.size(); ++seat) {
      movers.push_back(entrants[played.seating[seat]](
          static_cast<Player>(seat), hash_fields(options.seed, played.number, seat)[0]));
    }
    while (!earlier.outcome(game, position) && std::ssize(played.moves) < options.most_plies &&
           !options.stop.stop_requested()) {
      const bool rolls = detail::is_chance(game, position);
      if (!rolls) seat = seat_to_move(game, position);
      const MoveOf<G> move =
          rolls ? roll_dice(game, position, dice) : movers[seat](position, played.moves);
      if (!contains(game.legal_moves(position), move)) throw Forfeit("illegal", "an illegal move");
      played.moves.push_back(move);
      earlier.add(game, position);
      position = game.apply(position, move);
    }
    const auto payoffs =
        earlier.draws(game, position) ? std::nullopt : final_values(game, position);
    played.payoffs = as_payoffs(game, payoffs.value_or(SeatValues<G>{}));
    if (is_zero_sum(game)) played.result = sign(static_cast<int>(played.payoffs[0]));
  } catch (const Forfeit& forfeit) {
    played.result = seat == 0 ? -1 : 1;
    played.forfeiter = seat;
    played.reason = forfeit.reason();
    played.message = forfeit.what();
  }
}

// A `Move` need have no hash, so each counts by its place among the legal ones.
template <class G>
Key128 fingerprint_of(const G& game, const MatchGame<MoveOf<G>>& played) {
  Key128 print = hash_fields(played.seating, played.result);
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

// `goes_on` hears of each game, one call at a time, and says whether more are wanted.
template <class G>
void play_games(const G& game, std::span<const Entrant<G>> entrants,
                const std::vector<std::vector<MoveOf<G>>>& openings, const MatchOptions& options,
                const std::function<bool(const MatchGame<MoveOf<G>>&)>& goes_on) {
  const int seats = count_seats(game);
  require_range("the number of entrants", std::ssize(entrants), 1, seats == 1 ? max_seats : seats);
  require_range("the number of games", options.games, 0, 1'000'000'000);
  require_range("the number of parallel games", options.parallel, 1, max_threads);
  std::map<Key128, int> first_played;
  std::mutex mutex;
  std::atomic<int> next = 0;
  const auto call_off = [&] { next = options.games; };
  const auto work = [&](int) {
    for (int index = next++; index < options.games && !options.stop.stop_requested();
         index = next++) {
      MatchGame<MoveOf<G>> played{.number = index + 1,
                                  .seating = seating_of(index, seats, entrants.size()),
                                  .round = index / games_a_round(seats, entrants.size()) + 1};
      if (options.plays && !options.plays(played.number)) continue;
      if (!openings.empty())
        played.moves = openings[static_cast<std::size_t>(played.round - 1) % openings.size()];
      play_game<G>(game, entrants, played, options);
      if (options.stop.stop_requested()) return;
      const Key128 print = fingerprint_of(game, played);
      const std::scoped_lock lock(mutex);
      // Where dice repeat a game, that is as much evidence as any other.
      if (!hooks_of(game).chance) played.repeats = earlier_repeat(first_played, print, played);
      if (!goes_on(played)) call_off();
    }
  };
  run_in_parallel(options.parallel, work, call_off);
}

}  // namespace detail

/// Plays each opening twice, with the same dice and the sides swapped, and returns the results of
/// `one`. Without openings, games begin at the start. `report` hears of each game as it ends, one
/// call at a time, on the thread that played it.
template <CheckedGame G>
Tally play_match(const G& game, const Entrant<G>& one, const Entrant<G>& other,
                 const std::vector<std::vector<MoveOf<G>>>& openings,
                 const MatchOptions& options = {},
                 const std::function<void(const MatchGame<MoveOf<G>>&)>& report = {}) {
  static_assert(!HasSeats<G>, "damier: the match of a game with seats is `play_rounds`");
  if (hooks_of(game).seats) throw std::invalid_argument("a game with seats needs play_rounds");
  Tally tally;
  const std::array pair{one, other};
  detail::play_games<G>(game, pair, openings, options, [&](const MatchGame<MoveOf<G>>& played) {
    if (played.repeats == 0 || !options.hypotheses)
      tally.add(played.seating[0] == 0 ? played.result : -played.result);
    if (report) report(played);
    return !options.hypotheses || !sequential_test(tally, *options.hypotheses).has_value();
  });
  return tally;
}

/// A match for any number of seats. The last entrant takes the seats that are left, and they all
/// move one seat on with each game, until a round is complete. In a puzzle, each plays once in a
/// round. `report` is as for `play_match`, and `MatchOptions::hypotheses` plays no part.
template <CheckedGame G>
void play_rounds(
    const G& game, const std::vector<Entrant<G>>& entrants,
    const std::vector<std::vector<MoveOf<G>>>& openings, const MatchOptions& options,
    const std::type_identity_t<std::function<void(const MatchGame<MoveOf<G>>&)>>& report) {
  detail::play_games<G>(game, entrants, openings, options, [&](const MatchGame<MoveOf<G>>& played) {
    report(played);
    return true;
  });
}

}  // namespace damier
