// A match that may go on, between a challenger and the champion. It counts nodes and not time, so
// that it repeats exactly.
#pragma once

#include <damier/learn/detail/schedule.hpp>
#include <damier/play/entrant.hpp>
#include <damier/play/mean.hpp>
#include <damier/play/played_game.hpp>
#include <memory>
#include <numeric>
#include <set>
#include <vector>

namespace damier::detail::learn {

// In standard deviations. Chance gives an equal player so much less than once in a hundred matches.
inline constexpr double clear_lead = 2.4;

inline bool is_clear_win(const Tally& tally) {
  return tally.score() > 0.5 && surprise(tally, 0.5) > clear_lead;
}

// Whether it would be, if the same rates held over so many games.
inline bool promises_clear_win(const Tally& tally, int games) {
  const int played = std::max(tally.games(), 1);
  return is_clear_win(
      {tally.wins * games / played, tally.draws * games / played, tally.losses * games / played});
}

struct Contender {
  const AnyGame& game;  // With its weights.
  Effort effort;
};

class Trial {
 public:
  // `options` gives the threads, the longest game, the seed and the stop.
  Trial(Contender challenger, Contender champion, MatchOptions options)
      : game_(champion.game),
        options_(std::move(options)),
        random_(options_.seed),
        challenger_(entrant_of(challenger)),
        champion_(entrant_of(champion)) {}

  // The challenger's, in the games that repeat no other. With seats it counts rounds, in which the
  // challenger has each seat once, and wins by getting more than the others' mean.
  const Tally& tally() const { return tally_; }
  int played() const { return played_; }

  bool is_ahead() const { return has_seats() ? lead_.value() > 0 : tally_.score() > 0.5; }
  bool is_won() const { return has_seats() ? promises(played_) : is_clear_win(tally_); }

  // Whether it would be won, if the same rates held over so many games.
  bool promises(int games) const {
    if (!has_seats()) return promises_clear_win(tally_, games);
    const double margin = lead_.margin().value_or(INFINITY) * clear_lead / 1.96;
    return lead_.value() > margin * std::sqrt(static_cast<double>(played_) / games);
  }

  // Plays so many further games, an even number. With seats, half as many rounds.
  void play(int games) {
    std::vector<std::vector<AnyMove>> openings;
    while (std::ssize(openings) < games / 2) openings.push_back(draw_opening());
    options_.games = games / 2 * games_a_round(game_.seats(), 2);
    options_.seed = random_.next();
    played_ += games;
    if (has_seats()) {
      play_seated(openings);
      return;
    }
    play_match<AnyGame>(game_, challenger_, champion_, openings, options_, [&](const auto& game) {
      if (game_.hooks().chance || seen_.insert(fingerprint_of(game_, game)).second)
        tally_.add(game.number % 2 == 1 ? game.result : -game.result);
    });
  }

 private:
  bool has_seats() const { return game_.hooks().seats; }

  void play_seated(const std::vector<std::vector<AnyMove>>& openings) {
    // Each game has its own place, so that the order in which threads end changes no sum.
    std::vector<double> leads(static_cast<std::size_t>(options_.games));
    std::vector<Key128> prints(leads.size());
    const double others = std::max(game_.seats() - 1, 1);
    play_rounds<AnyGame>(
        game_, {challenger_, champion_}, openings, options_, [&](const auto& game) {
          const auto index = static_cast<std::size_t>(game.number - 1);
          prints[index] = fingerprint_of(game_, game);
          for (std::size_t seat = 0; seat < game.payoffs.size(); ++seat)
            leads[index] += game.payoffs[seat] / (game.seating[seat] == 0 ? 1 : -others);
        });
    const std::size_t length = leads.size() / std::max<std::size_t>(openings.size(), 1);
    for (std::size_t first = 0; first < leads.size(); first += length) {
      const auto round = std::span(leads).subspan(first, length);
      double lead = std::accumulate(round.begin(), round.end(), 0.0);
      if (std::abs(lead) < rounding_of(round[0])) lead = 0;
      if (!seen_.insert(prints[first]).second && !game_.hooks().chance) continue;
      lead_.add(lead);
      tally_.add(static_cast<int>(lead > 0) - static_cast<int>(lead < 0));
    }
  }

  // Four to six random moves, short of the game's end. Dice need none.
  std::vector<AnyMove> draw_opening() {
    const std::size_t plies = game_.hooks().chance ? 0 : 4 + random_.below(3);
    std::vector<AnyMove> opening;
    AnyPosition position = game_.start();
    while (opening.size() < plies && !ends_the_game(game_, opening)) {
      opening.push_back(plausible_move(game_, position, random_));
      position = game_.apply(position, opening.back());
    }
    if (!opening.empty() && ends_the_game(game_, opening)) opening.pop_back();
    return opening;
  }

  // A game without an evaluation plays as its console would. Any other must not consult a table of
  // solved positions, or every network would look alike.
  Entrant<AnyGame> entrant_of(const Contender& contender) const {
    const AnyGame& game = contender.game;
    const Effort effort = contender.effort;
    const StopToken stop = options_.stop;
    const Options options = effort.options();
    if (prefers_mcts(game) && !effort.depth) {
      return entrant(
          AnyComputer(game, {.limits = {.nodes = effort.nodes, .stop = stop}, .options = options}));
    }
    return [&game, effort, stop, options](Player /*side*/, std::uint64_t seed) -> Mover<AnyGame> {
      const std::shared_ptr<AnyEngine> engine = make_engine(game, options);
      engine->reseed(seed);
      return [&game, engine, effort, stop](const AnyPosition& position, const auto& moves) {
        if (game.hooks().repetitions > 0) engine->set_earlier({game, game.start(), moves});
        const Limits limits = effort.limits(game.legal_moves(position).size(), stop);
        return engine->search(position, limits).line.front();
      };
    };
  }

  const AnyGame& game_;
  MatchOptions options_;
  Random random_;
  Entrant<AnyGame> challenger_;
  Entrant<AnyGame> champion_;
  std::set<Key128> seen_;
  Tally tally_;
  Mean lead_;
  int played_ = 0;
};

}  // namespace damier::detail::learn
