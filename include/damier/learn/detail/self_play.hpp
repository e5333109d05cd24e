// One thread's self-play: short searches, a few random moves, and labels by TD(λ).
#pragma once

#include <cmath>
#include <damier/learn/detail/mirrors.hpp>
#include <damier/search/any_engine.hpp>

namespace damier::detail::learn {

// Where a game of self-play is cut off. Most games must reach their end, or nothing would tell the
// network who wins; but one that can wander for ever must not take all the time.
inline std::size_t longest_game(const AnyGame& game) {
  constexpr std::size_t least = 400;
  constexpr std::size_t most = 20'000;
  Random random;
  std::vector<std::size_t> lengths;
  for (int round = 0; round < 9; ++round) {
    AnyPosition position = game.start();
    EarlierPositions earlier;
    std::size_t plies = 0;
    for (; plies < most && !earlier.outcome(game, position); ++plies) {
      earlier.add(game, position);
      position = game.apply(position, random_move(game, position, random));
    }
    if (plies < most) lengths.push_back(plies);
  }
  std::ranges::sort(lengths);
  return lengths.empty() ? least : std::clamp(2 * lengths[lengths.size() / 2], least, most);
}

class SelfPlay {
 public:
  SelfPlay(const AnyGame& player, const Features<AnyGame>& features, const Mirrors& mirrors,
           std::uint64_t nodes, std::size_t most_plies, std::uint64_t seed, StopToken stop,
           const Tablebase* tablebase = nullptr)
      : game_(player),
        engine_(make_engine(
            player, {.table_megabytes = 1, .pruning = Pruning::selective, .tablebase = tablebase})),
        features_(features),
        mirrors_(mirrors),
        nodes_(nodes),
        most_plies_(most_plies),
        random_(seed),
        stop_(std::move(stop)) {}

  // Whole games, of at least so many moves in all. It is of no use once stopped.
  Batch play(std::size_t moves) {
    Batch batch;
    for (std::size_t made = 0; made < moves && !stop_.stop_requested(); ++batch.played) {
      const Episode played = play_game();
      made += std::max<std::size_t>(played.size(), 1);
      batch.games.push_back(played);
      // Seven images of one game teach little more than three.
      for (std::size_t mirror = 0; mirror < mirrors_.size(); ++mirror) {
        if (mirrors_.size() > 3 && !random_.chance(3.0 / 7)) continue;
        if (auto image = mirrors_.image(mirror, played)) batch.games.push_back(std::move(*image));
      }
    }
    measure_forecasts(batch, moves * nodes_ / 25);
    return batch;
  }

 private:
  const Learning& learning() const { return game_.hooks().learning; }

  // What a game's labels are made from.
  struct Guess {
    float value;
    Player mover;
    bool stands;  // It is exact, or the next move was random: what follows says nothing more of it.
  };

  float value_of(Score score) const {
    const float output = static_cast<float>(score) / static_cast<float>(unit_of(game_));
    return has_margin(game_) ? std::clamp(output, -7.0F, 7.0F) : std::tanh(output);
  }

  Episode play_game() {
    Episode played;
    std::vector<Guess> guesses;
    EarlierPositions earlier;
    AnyPosition position = game_.start();
    const std::size_t random_plies =
        random_.below(static_cast<std::size_t>(learning().random_plies) + 1);
    engine_->clear();
    engine_->reseed(random_.next());
    while (!earlier.outcome(game_, position) && played.size() < most_plies_ &&
           !stop_.stop_requested()) {
      const std::vector<AnyMove> moves = game_.legal_moves(position);
      require_range("the number of moves to learn from", std::ssize(moves), 1, INT16_MAX);
      const auto place_of = [&](const AnyMove& move) {
        return static_cast<std::int16_t>(std::ranges::find(moves, move) - moves.begin());
      };
      Step& step = played.emplace_back();
      Guess& guess = guesses.emplace_back(Guess{0, game_.to_move(position), true});
      const bool opening = played.size() + 1 <= random_plies;
      if (!opening) {
        const AnyResult result = search(position, earlier, moves.size());
        step = {place_of(result.line.front()), place_of(result.line.front()), 0, 1};
        guess = {value_of(result.score), guess.mover, result.exact};
        if (!has_margin(game_) && is_loss(result.score)) step.best = Step::none;
        if (random_.below(++searched_) == 0 || random_.chance(0.01)) sampled_.push_back(position);
      }
      if (opening || played.size() == random_plies || random_.chance(0.05)) {
        step.played = place_of(plausible_move(features_.game(), position, random_));
        guess.stands = guess.stands || step.played != step.best;
      }
      earlier.add(game_, position);
      position = game_.apply(position, moves[static_cast<std::size_t>(step.played)]);
    }
    // A game that was cut off is worth what the search makes of its last position.
    const std::optional<Score> outcome = earlier.outcome(game_, position);
    const Score last = outcome
                           ? final_score(game_, *outcome)
                           : search(position, earlier, game_.legal_moves(position).size()).score;
    label(played, guesses, {value_of(last), game_.to_move(position), true});
    return played;
  }

  AnyResult search(const AnyPosition& position, const EarlierPositions& earlier,
                   std::size_t moves) {
    engine_->set_earlier(earlier);
    if (moves_left(game_, position) <= learning().solved_moves)
      return engine_->solve(position, {.stop = stop_});
    // However wide the game, every move gets a look.
    return engine_->search(position,
                           {.nodes = std::max<std::uint64_t>(nodes_, 3 * moves), .stop = stop_});
  }

  void label(Episode& played, const std::vector<Guess>& guesses, Guess next) const {
    const auto lambda = static_cast<float>(learning().lambda);
    for (std::size_t ply = played.size(); ply-- > 0;) {
      Guess guess = guesses[ply];
      const float later = guess.mover == next.mover ? next.value : -next.value;
      if (!guess.stands) guess.value += lambda * (later - guess.value);
      played[ply].label = static_cast<std::int16_t>(std::lround(guess.value * label_scale));
      next = guess;
    }
  }

  // Searches a few of the positions deeply, and compares each depth with the one that forecasts it.
  void measure_forecasts(Batch& batch, std::uint64_t nodes) {
    random_.shuffle(sampled_);
    engine_->set_earlier({});
    for (const AnyPosition& position : sampled_) {
      std::vector<Score> scores{game_.evaluate(position)};
      const int left = moves_left(game_, position);
      const auto note = [&](const AnyResult& result) {
        const bool to_the_end = result.depth >= left;
        const auto shallow = static_cast<std::size_t>(forecast_depth(result.depth, to_the_end));
        if (result.depth > 2 && shallow < scores.size() && !is_distance(game_, result.score) &&
            !is_distance(game_, scores[shallow])) {
          batch.deviations.push_back({static_cast<int>(Forecasts::place(features_.phase(position),
                                                                        result.depth, to_the_end)),
                                      result.score - scores[shallow]});
        }
        scores.push_back(result.score);
      };
      engine_->clear();
      const int depth = left <= Forecasts::longest_ending ? max_depth : Forecasts::deepest_search;
      const std::uint64_t spent =
          engine_->search(position, {.depth = depth, .nodes = nodes, .stop = stop_}, note).nodes;
      if (spent >= nodes) break;
      nodes -= spent;
    }
  }

  const AnyGame& game_;
  std::unique_ptr<AnyEngine> engine_;
  const Features<AnyGame>& features_;
  const Mirrors& mirrors_;
  std::uint64_t nodes_;
  std::size_t most_plies_;
  Random random_;
  StopToken stop_;
  std::size_t searched_ = 0;
  std::vector<AnyPosition> sampled_;
};

}  // namespace damier::detail::learn
