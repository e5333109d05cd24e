// Any game as seats and payoffs, whether it speaks of those or of two players and a `Score`.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <damier/core/detail/scoring.hpp>
#include <optional>

namespace damier::detail {

template <class G>
inline constexpr std::size_t room_for_seats = std::same_as<G, AnyGame> ? max_seats : 2;
template <HasSeats G>
inline constexpr std::size_t room_for_seats<G> = seats_in<OutcomeOf<G>>;

// `Payoffs` without the heap. A seat that is not in use has 0.
template <class G>
using SeatValues = std::array<double, room_for_seats<G>>;

template <class G>
int count_seats([[maybe_unused]] const G& game) {
  if constexpr (std::same_as<G, AnyGame>) {
    return game.seats();
  } else if constexpr (HasPlayers<G>) {
    const auto players = static_cast<long long>(game.players());
    require_range("the number of players", players, 1, room_for_seats<G>);
    return static_cast<int>(players);
  } else {
    return static_cast<int>(room_for_seats<G>);
  }
}

// What one of two `Player`s gains, the other loses.
template <class G>
constexpr bool is_zero_sum(const G& game) {
  return !hooks_of(game).seats;
}

// It is used as an index, so it is checked.
template <class G>
DAMIER_DETAIL_INLINE std::size_t seat_to_move(const G& game, const PositionOf<G>& position) {
  int seat = 0;
  if constexpr (std::same_as<G, AnyGame>) {
    seat = game.seat_to_move(position);
  } else {
    seat = static_cast<int>(game.to_move(position));
  }
  require_range("the seat to move", seat, 0, count_seats(game) - 1);
  return static_cast<std::size_t>(seat);
}

template <class G>
SeatValues<G> without_unused_seats([[maybe_unused]] const G& game, SeatValues<G> values) {
  if constexpr (HasPlayers<G>) std::fill(values.begin() + count_seats(game), values.end(), 0);
  return values;
}

// Both players' values, from that of the side to move.
template <class G>
SeatValues<G> for_both_sides(const G& game, const PositionOf<G>& position, double value) {
  if (seat_to_move(game, position) == 0) return {value, 0 - value};
  return {0 - value, value};
}

// Nothing, until the game is over.
template <class G>
DAMIER_DETAIL_INLINE std::optional<SeatValues<G>> final_values(const G& game,
                                                               const PositionOf<G>& position) {
  if constexpr (std::same_as<G, AnyGame>) {
    return game.rules()->payoffs(position);
  } else if (const auto outcome = game.outcome(position); !outcome) {
    return std::nullopt;
  } else if constexpr (HasSeats<G>) {
    return without_unused_seats(game, *outcome);
  } else {
    return for_both_sides(game, position, has_margin(game) ? *outcome : sign(*outcome));
  }
}

template <class G>
Payoffs as_payoffs(const G& game, const SeatValues<G>& values) {
  return {values.begin(), values.begin() + count_seats(game)};
}

// The outcome as a `Score`. With seats, it only tells that the game is over.
template <class G>
std::optional<Score> outcome_as_score(const G& game, const PositionOf<G>& position) {
  if constexpr (HasSeats<G>) {
    return game.outcome(position) ? std::optional(draw) : std::nullopt;
  } else {
    return game.outcome(position);
  }
}

template <class G>
PayoffBounds payoff_bounds([[maybe_unused]] const G& game,
                           [[maybe_unused]] const PositionOf<G>& position) {
  if constexpr (HasPayoffBounds<G> || std::same_as<G, AnyGame>) return game.payoff_bounds(position);
  return {};
}

// Values this close are equal, since rounding alone can part them.
inline double rounding_of(double value) { return 1e-11 * std::max(std::abs(value), 1.0); }

// The rule for ties: a later move must be clearly better, so among equals the first is played.
inline bool beats(double value, double best) { return value > best + rounding_of(best); }

// `==` would call `memcmp`.
constexpr bool same_key(const Key128& one, const Key128& other) {
  return one[0] == other[0] && one[1] == other[1];
}

// Differs between positions that play differently, even where the key leaves out the mover.
template <class G>
Key128 seated_key([[maybe_unused]] const G& game, [[maybe_unused]] const PositionOf<G>& position,
                  [[maybe_unused]] bool joins_images = false) {
  Key128 key{};
  if constexpr (HasKey<G>) {
    if constexpr (HasCanonicalKey<G>) {
      key = Key128{joins_images ? game.canonical_key(position) : game.key(position)};
    } else {
      key = Key128{game.key(position)};
    }
    const auto turn = 2 * static_cast<std::uint64_t>(game.to_move(position));
    key[1] ^= 0x9e3779b97f4a7c15 * (turn + (detail::is_chance(game, position) ? 2 : 1));
  }
  return key;
}

}  // namespace damier::detail
