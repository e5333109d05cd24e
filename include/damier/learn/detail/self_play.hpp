// One thread's self-play: short searches, a few random moves, and labels by TD(λ).
#pragma once

#include <cmath>
#include <damier/learn/detail/games.hpp>
#include <damier/learn/detail/schedule.hpp>
#include <damier/nnue/model.hpp>
#include <damier/search/any_engine.hpp>

namespace damier::detail::learn {

class SelfPlay {
 public:
  SelfPlay(const AnyGame& player, const Features<AnyGame>& features, Effort effort, int generation,
           std::size_t most_plies, std::uint64_t seed, StopToken stop,
           const Tablebase* tablebase = nullptr)
      : game_(player),
        engine_(make_engine(player, effort.options(tablebase))),
        features_(features),
        effort_(effort),
        generation_(generation),
        most_plies_(most_plies),
        random_(seed),
        stop_(std::move(stop)) {}

  // Whole games, of at least so many moves in all. It is of no use once stopped.
  Batch play(std::size_t moves) {
    Batch batch;
    for (std::size_t made = 0; made < moves && !stop_.stop_requested();) {
      batch.games.push_back(play_game());
      made += std::max<std::size_t>(batch.games.back().steps.size(), 1);
    }
    if (!game_.hooks().payoffs()) measure_forecasts(batch, moves * effort_.nodes / 40);
    return batch;
  }

 private:
  // For each seat. Between two players: a margin in units, or a result from -1 to 1.
  using Values = SeatValues<AnyGame>;

  // What a game's labels are made from.
  struct Guess {
    Values values{};
    Values base{};  // With seats, what the network adds to.
    std::size_t seat = 0;
    bool rolls = false;
    // It is exact, or the next move was random: what follows says no more of it.
    bool stands = true;
  };

  const Learning& learning() const { return game_.hooks().learning; }

  Values values_of(const AnyPosition& position, Score score) const {
    const double output = static_cast<double>(score) / unit_of(game_);
    return for_both_sides(game_, position, has_margin(game_) ? output : std::tanh(output));
  }

  Values values_of(const Payoffs& payoffs) const {
    Values values{};
    for (std::size_t seat = 0; seat < payoffs.size(); ++seat)
      values[seat] = payoffs[seat] / (has_margin(game_) ? unit_of(game_) : 1);
    return values;
  }

  Values values_of(const AnyPosition& position, const AnyResult& result) const {
    return game_.hooks().payoffs() ? values_of(result.payoffs) : values_of(position, result.score);
  }

  Episode play_game() {
    Episode played;
    std::vector<Guess> guesses;
    EarlierPositions earlier;
    AnyPosition position = game_.start();
    // Long openings bring variety, and short ones the positions that real games have.
    random_plies_ = static_cast<std::size_t>(random_.fraction() * (learning().random_plies + 1));
    // Most games are given up once they are decided. The others show whether they were.
    const bool plays_out = random_.chance(0.3) || link_of(game_) != Link::tanh;
    int decided = 0;
    engine_->clear();
    engine_->reseed(random_.next());
    while (!earlier.outcome(game_, position) && played.steps.size() < most_plies_ &&
           !stop_.stop_requested()) {
      const std::vector<AnyMove> moves = game_.legal_moves(position);
      require_range("the number of moves to learn from", std::ssize(moves), 1, INT16_MAX);
      Guess& guess = guesses.emplace_back(Guess{.seat = seat_to_move(game_, position)});
      if (game_.hooks().seats) guess.base = base_payoffs(game_, features_.outlook(), position);
      const Step step = game_.is_chance(position) ? roll(position, moves, guess)
                                                  : choose(position, earlier, moves, guess);
      played.steps.push_back(step);
      earlier.add(game_, position);
      position = game_.apply(position, moves[static_cast<std::size_t>(step.played)]);
      const bool is_clear = std::abs(guess.values[0]) > 0.95 && step.played == step.best;
      if (step.best != Step::none) decided = is_clear ? decided + 1 : 0;
      if (!plays_out && decided >= 2) break;
    }
    label(played, guesses, last_values(position, earlier));
    return played;
  }

  // Dice bring variety of their own, and in a puzzle with dice one slip may end a long game.
  double slip_chance() const {
    if (!game_.hooks().chance) return game_.hooks().seats ? 0.06 : 0.04;
    return game_.seats() > 1 ? 0.01 : 0;
  }

  static std::int16_t place_of(const std::vector<AnyMove>& moves, const AnyMove& move) {
    return static_cast<std::int16_t>(std::ranges::find(moves, move) - moves.begin());
  }

  // Before a roll, a position is worth whatever follows.
  Step roll(const AnyPosition& position, const std::vector<AnyMove>& rolls, Guess& guess) {
    guess.rolls = true;
    return {.played = place_of(rolls, roll_dice(game_, position, random_)),
            .labelled = random_plies_ <= 1};
  }

  Step choose(const AnyPosition& position, const EarlierPositions& earlier,
              const std::vector<AnyMove>& moves, Guess& guess) {
    Step step;
    if (random_plies_ <= 1) {
      const AnyResult result = search(position, earlier, moves.size());
      step.played = step.best = place_of(moves, result.line.front());
      step.labelled = !looks_ahead(game_, position, moves);
      guess.values = values_of(position, result);
      guess.stands = result.exact;
      if (random_.below(++searched_) == 0 || random_.chance(0.01)) sampled_.push_back(position);
    }
    if (random_plies_ > 0 || random_.chance(slip_chance())) {
      step.played = place_of(moves, plausible_move(features_.game(), position, random_));
      guess.stands = guess.stands || step.played != step.best;
    }
    random_plies_ -= random_plies_ > 0 ? 1 : 0;
    // Where every move loses, none is better.
    if (link_of(game_) == Link::tanh && guess.values[guess.seat] < -0.9999) step.best = Step::none;
    return step;
  }

  // A game that was cut off is worth what the search makes of its last position.
  Values last_values(const AnyPosition& position, const EarlierPositions& earlier) {
    const std::optional<Score> outcome = earlier.outcome(game_, position);
    if (!outcome)
      return values_of(position, search(position, earlier, game_.legal_moves(position).size()));
    if (game_.hooks().payoffs()) return values_of(game_.payoffs(position).value_or(Payoffs{}));
    return values_of(position, final_score(game_, *outcome));
  }

  AnyResult search(const AnyPosition& position, const EarlierPositions& earlier,
                   std::size_t moves) {
    engine_->set_earlier(earlier);
    if (moves_left(game_, position) <= learning().solved_moves)
      return engine_->solve(position, {.stop = stop_});
    return engine_->search(position, effort_.limits(moves, stop_));
  }

  void label(Episode& played, const std::vector<Guess>& guesses, Values later) const {
    const std::size_t outputs = features_.outputs();
    const double lambda = lambda_for(std::ranges::count(guesses, false, &Guess::rolls));
    played.labels.resize(guesses.size() * outputs);
    for (std::size_t ply = guesses.size(); ply-- > 0;) {
      const Guess& guess = guesses[ply];
      const double kept = guess.stands ? 0 : lambda;
      for (std::size_t seat = 0; seat < later.size() && !guess.rolls; ++seat)
        later[seat] = guess.values[seat] + kept * (later[seat] - guess.values[seat]);
      for (std::size_t output = 0; output < outputs; ++output) {
        const std::size_t seat = output == 0 ? guess.seat : (guess.seat + output) % outputs;
        played.labels[ply * outputs + output] = label_of(later[seat] - guess.base[seat]);
      }
    }
  }

  // A generation carries news of the end back by about 1 / (1 - λ) moves. So where nothing else
  // tells who leads, λ starts near 1, and stays there for longer in a long game.
  double lambda_for(std::ptrdiff_t moves) const {
    const double least = learning().lambda.value_or(game_.hooks().payoffs() ? 0.7 : 0.8);
    if (features_.outlook().own_unit || game_.rules()->runs_network) return least;
    const double reach = 1 / std::max(1 - least, 1e-6) + static_cast<double>(moves) / generation_;
    return 1 - 1 / reach;
  }

  std::int16_t label_of(double value) const {
    if (const std::optional<int> power = features_.outlook().unit_power)
      value = std::asinh(std::ldexp(value, -*power));
    return static_cast<std::int16_t>(std::lround(std::clamp(value, -7.0, 7.0) * label_scale));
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
        if (result.depth > 0 && shallow < scores.size() && !is_distance(game_, result.score) &&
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
  Effort effort_;
  int generation_;
  std::size_t most_plies_;
  Random random_;
  StopToken stop_;
  std::size_t random_plies_ = 0;  // Those that are still to come in this game's opening.
  std::size_t searched_ = 0;
  std::vector<AnyPosition> sampled_;
};

}  // namespace damier::detail::learn
