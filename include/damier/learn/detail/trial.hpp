// A match that may go on, between a challenger and the champion. It counts nodes and not time, so
// that it repeats exactly.
#pragma once

#include <damier/play/entrant.hpp>
#include <damier/play/played_game.hpp>
#include <memory>
#include <set>
#include <vector>

namespace damier::detail::learn {

// Whether chance would give an equal player so good a score less than once in a hundred matches.
inline bool is_clear_win(const Tally& tally) {
  return tally.score() > 0.5 && surprise(tally, 0.5) > 2.4;
}

// Whether it would be, if the same rates held over so many games.
inline bool promises_clear_win(const Tally& tally, int games) {
  const int played = std::max(tally.games(), 1);
  return is_clear_win(
      {tally.wins * games / played, tally.draws * games / played, tally.losses * games / played});
}

struct Contender {
  const AnyGame& game;  // With its weights.
  std::uint64_t nodes;  // For each move.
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

  // The challenger's, in the games that repeat no other.
  const Tally& tally() const { return tally_; }
  int played() const { return played_; }

  // Plays an even number of further games.
  void play(int games) {
    std::vector<std::vector<AnyMove>> openings;
    while (std::ssize(openings) < games / 2) openings.push_back(draw_opening());
    options_.games = games;
    options_.seed = random_.next();
    play_match<AnyGame>(game_, challenger_, champion_, openings, options_, [&](const auto& game) {
      if (seen_.insert(fingerprint_of(game_, game)).second)
        tally_.add(game.number % 2 == 1 ? game.result : -game.result);
    });
    played_ += games;
  }

 private:
  // Four to six random moves, short of the game's end.
  std::vector<AnyMove> draw_opening() {
    const std::size_t plies = 4 + random_.below(3);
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
    const Limits limits{.nodes = contender.nodes, .stop = options_.stop};
    const Options options{.table_megabytes = 1, .pruning = Pruning::selective};
    if (!game.hooks().evaluate)
      return entrant(AnyComputer(game, {.limits = limits, .options = options}));
    return [&game, limits, options](Player /*side*/, std::uint64_t seed) -> Mover<AnyGame> {
      const std::shared_ptr<AnyEngine> engine = make_engine(game, options);
      engine->reseed(seed);
      return [&game, engine, limits](const AnyPosition& position, const auto& moves) {
        engine->set_earlier({game, game.start(), moves});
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
  int played_ = 0;
};

}  // namespace damier::detail::learn
