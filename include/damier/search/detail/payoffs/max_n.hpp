// Max-n with a table: the search of a game with seats, where each plays for its own payoff.
#pragma once

#include <damier/search/detail/payoffs/searcher.hpp>

namespace damier::detail {

template <class G, class E>
class MaxN {
 public:
  using Position = PositionOf<G>;
  using Move = MoveOf<G>;
  using Values = SeatValues<G>;

  // Without `cuts`, it visits every position that `expectiminimax` does.
  MaxN(PayoffSearcher<G, E>& searcher, bool cuts)
      : own_(searcher), game_(searcher.game), cuts_(cuts && hooks_of(game_).payoff_bounds) {}

  // The values mean nothing if the counter has stopped.
  Values search(const Position& position, int depth) {
    if (!own_.counter.tick()) return {};
    if (const auto payoffs = own_.probe.exact_values(game_, position)) return *payoffs;
    if (depth == 0) {
      ++own_.guesses;
      return own_.guess(position);
    }
    const Key128 key = own_.key_of(position, depth);
    if (const auto* entry = own_.find(key, depth); entry && own_.cache->serves(*entry, depth)) {
      own_.guesses += entry->proved ? 0 : 1;
      return entry->values;
    }
    const std::uint64_t guesses = own_.guesses;
    std::size_t best = 0;
    const Values values = detail::is_chance(game_, position) ? average(position, depth)
                                                             : choose(position, depth, best);
    own_.store(key, depth, values, best, guesses);
    return values;
  }

 private:
  Values average(const Position& position, int depth) {
    const auto rolls = some_moves(game_, position);
    Values mean{};
    for (const Move& roll : rolls) {
      const double share = detail::probability(game_, position, roll, rolls.size());
      if (share <= 0) continue;
      const Values values = search(game_.apply(position, roll), depth - 1);
      for (std::size_t seat = 0; seat < mean.size(); ++seat) mean[seat] += share * values[seat];
    }
    return mean;
  }

  Values choose(const Position& position, int depth, std::size_t& best_place) {
    const std::size_t seat = seat_to_move(game_, position);
    const double most = cuts_ ? detail::payoff_bounds(game_, position).upper : PayoffBounds{}.upper;
    const std::uint64_t guesses_at_first = own_.guesses;
    Values best{};
    for (std::size_t place = 0; const Move& move : some_moves(game_, position)) {
      const std::uint64_t guesses = own_.guesses;
      const Values values = search(game_.apply(position, move), depth - 1);
      if (place == 0 || beats(values[seat], best[seat])) {
        best = values;
        best_place = place;
      }
      ++place;
      if (values[seat] < most) continue;
      // A perfect solution needs no other proof. With more seats an earlier move might tie with it.
      if (own_.guesses == guesses && count_seats(game_) == 1) own_.guesses = guesses_at_first;
      break;
    }
    return best;
  }

  PayoffSearcher<G, E>& own_;
  const G& game_;
  bool cuts_;
};

}  // namespace damier::detail
