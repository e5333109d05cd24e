// Alpha-beta for two players with dice, by Ballard's Star1 and Star2. No roll is worth more than a
// win or less than a loss, so some of the rolls can already show that the mean of all lies outside
// the window.
#pragma once

#include <damier/search/detail/context.hpp>
#include <damier/search/detail/payoffs/searcher.hpp>

namespace damier::detail {

// A value that comes back at or beyond an edge of its window is only a bound.
template <class G, class E>
class Star {
 public:
  using Position = PositionOf<G>;
  using Move = MoveOf<G>;
  using Window = PayoffBounds;

  // A `plain` search has Star1 alone, and takes the moves as they come.
  Star(PayoffSearcher<G, E>& searcher, bool plain)
      : own_(searcher),
        game_(searcher.game),
        plain_(plain),
        most_(has_margin(game_) ? max_margin(game_) : 1) {}

  // The value of a win, or of the widest margin.
  double most() const { return most_; }

  // For `seat`, whoever is to move. It means nothing if the counter has stopped.
  double search(const Position& position, std::size_t seat, int depth, Window window) {
    if (seat_to_move(game_, position) == seat) return for_mover(position, depth, window);
    return -for_mover(position, depth, {-window.upper, -window.lower});
  }

 private:
  struct Choice {
    Position child;
    std::size_t place;
    int priority;
  };

  struct Roll {
    Position child;
    double share;
    PayoffBounds known;  // Of its value.
  };

  // Nearer the horizon, to order the moves or to probe the rolls costs more than it saves.
  static constexpr int ordering_from_depth = 2;
  static constexpr int probing_from_depth = 2;

  double for_mover(const Position& position, int depth, Window window) {
    if (!own_.counter.tick()) return 0;
    if (const auto payoffs = own_.probe.exact_values(game_, position))
      return (*payoffs)[seat_to_move(game_, position)];
    if (depth == 0) {
      ++own_.guesses;
      return own_.guess.for_mover(position);
    }

    // An entry's two values are a lower and an upper bound.
    const Key128 key = own_.key_of(position, depth);
    const auto* const entry = own_.find(key, depth);
    if (entry && own_.cache->serves(*entry, depth)) {
      const double lower = entry->values[0];
      const double upper = entry->values[1];
      if (lower >= window.upper || upper <= window.lower || lower == upper) {
        own_.guesses += entry->proved ? 0 : 1;
        return lower >= window.upper ? lower : upper;
      }
    }

    const std::uint64_t guesses = own_.guesses;
    std::size_t best = entry ? entry->best : SIZE_MAX;
    const double value = detail::is_chance(game_, position)
                             ? average(position, depth, window)
                             : choose(position, depth, window, best, SIZE_MAX);
    own_.store(key, depth,
               {value > window.lower ? value : -most_, value < window.upper ? value : most_}, best,
               guesses);
    return value;
  }

  // The best of the `tries` most promising moves. `best_place` says which to try first, and then
  // which was best.
  double choose(const Position& position, int depth, Window window, std::size_t& best_place,
                std::size_t tries) {
    const std::size_t seat = seat_to_move(game_, position);
    const auto moves = some_moves(game_, position);
    Choice* const first = choices_.at(depth, moves.size());
    Choice* last = first;
    for (std::size_t place = 0; const Move& move : moves) {
      *last = {game_.apply(position, move), place, 0};
      last->priority =
          place == best_place ? INT32_MAX : promise(position, move, last->child, depth);
      ++place;
      ++last;
    }

    const std::uint64_t guesses_at_first = own_.guesses;
    double best = -most_;
    for (Choice* next = first; next != last && tries > 0; ++next, --tries) {
      if (!plain_ && (next == first || depth >= ordering_from_depth))
        bring_best_forward(next, last);
      const std::uint64_t guesses = own_.guesses;
      const double value =
          search(next->child, seat, depth - 1, {std::max(window.lower, best), window.upper});
      if (value > best || next == first) {
        best = value;
        best_place = next->place;
      }
      if (best < window.upper) continue;
      if (own_.guesses == guesses) own_.guesses = guesses_at_first;  // This move alone proves it.
      break;
    }
    return best;
  }

  int promise([[maybe_unused]] const Position& position, [[maybe_unused]] const Move& move,
              const Position& child, int depth) const {
    if (plain_) return 0;
    if constexpr (HasPriority<G>) {
      if (hooks_of(game_).priority) return game_.priority(position, move, child);
    }
    if (depth < ordering_from_depth) return 0;
    const auto payoffs = final_values(game_, child);
    const double value = (payoffs ? *payoffs : own_.guess(child))[seat_to_move(game_, position)];
    return static_cast<int>(1e6 * value / most_);
  }

  double average(const Position& position, int depth, Window window) {
    const std::size_t seat = seat_to_move(game_, position);
    const auto moves = some_moves(game_, position);
    Roll* const first = rolls_.at(depth, moves.size());
    Roll* last = first;
    for (const Move& move : moves) {
      const double share = detail::probability(game_, position, move, moves.size());
      if (share > 0) *last++ = {game_.apply(position, move), share, {-most_, most_}};
    }

    // Star2 first probes each roll, cheaply. Then Star1 searches each.
    PayoffBounds mean{-most_, most_};
    for (int pass = plain_ || depth < probing_from_depth ? 1 : 0; pass < 2; ++pass) {
      for (Roll& roll : std::span(first, last)) {
        // The values of this roll that would settle the mean.
        const Window settling{roll.known.upper - (mean.upper - window.lower) / roll.share,
                              roll.known.lower + (window.upper - mean.lower) / roll.share};
        const PayoffBounds found = pass == 0 ? probe(roll, seat, depth - 1, window, settling)
                                             : narrow(roll, seat, depth - 1, settling);
        mean.lower += roll.share * (found.lower - roll.known.lower);
        mean.upper += roll.share * (found.upper - roll.known.upper);
        roll.known = found;
        if (found.lower == found.upper && pass == 1 && &roll == last - 1) break;
        if (found.lower >= settling.upper) return std::max(mean.lower, window.upper);
        if (found.upper <= settling.lower) return std::min(mean.upper, window.lower);
      }
    }
    double sum = 0;
    for (const Roll& roll : std::span(first, last)) sum += roll.share * roll.known.lower;
    return sum;
  }

  // The roll's value, or else a bound that settles the mean.
  PayoffBounds narrow(const Roll& roll, std::size_t seat, int depth, Window settling) {
    const Window window{std::max(settling.lower, roll.known.lower),
                        std::min(settling.upper, roll.known.upper)};
    if (window.lower >= window.upper) return roll.known;
    const double value =
        std::clamp(search(roll.child, seat, depth, window), roll.known.lower, roll.known.upper);
    return {value > window.lower ? value : roll.known.lower,
            value < window.upper ? value : roll.known.upper};
  }

  // Whoever moves after the roll gets at least the value of one move. That is only of use if the
  // window has an edge on that side.
  PayoffBounds probe(const Roll& roll, std::size_t seat, int depth, Window whole, Window settling) {
    const bool own_move = seat_to_move(game_, roll.child) == seat;
    if ((own_move ? whole.upper : -whole.lower) >= most_ || game_.outcome(roll.child) ||
        detail::is_chance(game_, roll.child))
      return roll.known;
    const auto* const entry = own_.find(own_.key_of(roll.child, depth), depth);
    std::size_t best = entry ? entry->best : SIZE_MAX;
    const double enough = std::min(own_move ? settling.upper : -settling.lower, most_);
    if (enough <= -most_) return roll.known;
    const double least = choose(roll.child, depth, {-most_, enough}, best, 1);
    return own_move ? PayoffBounds{least, most_} : PayoffBounds{-most_, -least};
  }

  PayoffSearcher<G, E>& own_;
  const G& game_;
  bool plain_;
  double most_;
  PlyArrays<Choice> choices_;
  PlyArrays<Roll> rolls_;
};

}  // namespace damier::detail
