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

template <class G>
struct Contender {
  const G& game;        // With its weights.
  std::uint64_t nodes;  // For each move.
};

template <class G>
class Trial {
 public:
  // `options` gives the threads, the longest game, the seed and the stop.
  Trial(Contender<G> challenger, Contender<G> champion, MatchOptions options)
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
    std::vector<std::vector<MoveOf<G>>> openings;
    while (std::ssize(openings) < games / 2) openings.push_back(draw_opening());
    options_.games = games;
    options_.seed = random_.next();
    play_match<G>(game_, challenger_, champion_, openings, options_, [&](const auto& game) {
      if (seen_.insert(fingerprint_of(game_, game)).second)
        tally_.add(game.number % 2 == 1 ? game.result : -game.result);
    });
    played_ += games;
  }

 private:
  // Four to six random moves, short of the game's end.
  std::vector<MoveOf<G>> draw_opening() {
    const std::size_t plies = 4 + random_.below(3);
    std::vector<MoveOf<G>> opening;
    PositionOf<G> position = game_.start();
    while (opening.size() < plies && !ends_the_game(game_, opening)) {
      opening.push_back(plausible_move(game_, position, random_));
      position = game_.apply(position, opening.back());
    }
    if (!opening.empty() && ends_the_game(game_, opening)) opening.pop_back();
    return opening;
  }

  // A game without an evaluation plays as its console would. Any other must not consult a table of
  // solved positions, or every network would look alike.
  Entrant<G> entrant_of(const Contender<G>& contender) const {
    const G& game = contender.game;
    const Limits limits{.nodes = contender.nodes, .stop = options_.stop};
    const Options options{.table_megabytes = 1, .pruning = Pruning::selective};
    if (!has_evaluation<DefaultEvaluator>(game))
      return entrant(Computer<G>(game, {.limits = limits, .options = options}));
    return [&game, limits, options](Player /*side*/, std::uint64_t seed) -> Mover<G> {
      const auto engine = std::make_shared<Engine<G>>(game, options);
      engine->reseed(seed);
      return [&game, engine, limits](const PositionOf<G>& position, const auto& moves) {
        engine->set_earlier({game, game.start(), moves});
        return engine->search(position, limits).line.front();
      };
    };
  }

  const G& game_;
  MatchOptions options_;
  Random random_;
  Entrant<G> challenger_;
  Entrant<G> champion_;
  std::set<Key128> seen_;
  Tally tally_;
  int played_ = 0;
};

}  // namespace damier::detail::learn
