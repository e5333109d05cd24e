// The loop of training. While one thread fits a generation, the others play the next, with the
// network before it. Every piece of work has its own seed, so threads and shards change nothing.
#pragma once

#include <atomic>
#include <damier/learn/detail/claim.hpp>
#include <damier/learn/detail/deadline.hpp>
#include <damier/learn/detail/judge.hpp>
#include <damier/learn/detail/replay_buffer.hpp>
#include <damier/learn/detail/sampler.hpp>
#include <damier/learn/detail/self_play.hpp>
#include <deque>

namespace damier::detail::learn {

class Trainer {
 public:
  Trainer(const AnyGame& game, const TrainOptions& options, FitterMaker make_fitter)
      : game_(game),
        options_(options),
        deadline_(options.time, options.stop),
        folder_(options.folder),
        claim_(game, folder_, options),
        features_(claim_.features()),
        shape_(shape_with_options()),
        schedule_(game.hooks(), options),
        most_plies_(longest_game(game)),
        most_features_(most_features_met(features_)),
        sampler_(features_),
        fitter_(make_fitter(shape_, sampler_.parts(), link_of(game), Random(claim_.seed()))),
        forecasts_(shape_.phases),
        given_(given_weights()) {
    if (std::optional<State> saved = folder_.load()) {
      state_ = std::move(*saved);
      const std::string newest = rewritten(state_.newest);
      forecasts_ = fitter_->start_from(WeightFile(newest));
      // If the game has more features now, the weights are all that there is to go on from.
      if (WeightFile(newest).layers() == WeightFile(state_.newest).layers())
        state_.restore(*fitter_);
      state_.keep(*fitter_);  // In the current format.
    } else {
      const bool warm = !options.weights.empty() && has_network(options.weights);
      state_.best = warm ? rewritten(options.weights) : given_;
      if (warm) forecasts_ = fitter_->start_from(WeightFile(state_.best));
      state_.player = state_.newest = warm ? state_.best : fitter_->weights();
      state_.given = stamp_of_given();
    }
    earlier_time_ = state_.generations.empty() ? Seconds(0) : state_.generations.back().time;
  }

  Training run() {
    if (state_.given != stamp_of_given()) let_given_challenge();
    folder_.show_best(state_.best);
    bool waits = false;
    while (!waits && !stopped() && next() <= options_.generations.value_or(INT32_MAX)) {
      play(next(), state_.player, {});
      waits = !stopped() && !is_complete(next());
      if (!waits && !stopped()) advance();
    }
    return {state_.generations, state_.best, waits, has_improved()};
  }

 private:
  static constexpr std::size_t fitting_task = Schedule::most_batches;  // A batch's is its index.
  static constexpr std::size_t judging_task = Schedule::most_batches + 1;

  int next() const { return static_cast<int>(state_.generations.size()) + 1; }
  bool stopped() const { return deadline_.token().stop_requested(); }
  std::uint64_t seed_for(int generation, std::size_t task) const {
    return hash_fields(claim_.seed(), generation, task)[0];
  }

  bool has_improved() const {
    return state_.best != given_ && std::ranges::any_of(state_.generations, &Generation::kept);
  }

  Shape shape_with_options() const {
    Shape shape = features_.shape();
    if (!features_.is_named()) shape.options = options_.game_options;
    return shape;
  }

  // In the current format.
  std::string rewritten(std::string_view contents) const {
    const std::string upgraded = game_.rules()->in_current_format(contents);
    const WeightFile file(upgraded);
    return file.resealed(shape_.game, shape_.options);
  }

  // The weights with which the game plays as it was given.
  std::string given_weights() const {
    const std::string own = game_.weights();
    return own.empty() ? write_no_network(shape_) : rewritten(own);
  }

  // It changes with the given weights, and with the game's own evaluation.
  std::uint64_t stamp_of_given() const {
    std::uint64_t stamp = checksum(given_);
    Random random;
    AnyPosition position = game_.start();
    for (int ply = 0; ply < 100 && !game_.outcome(position); ++ply) {
      if (!game_.hooks().payoffs()) {
        stamp = hash_fields(stamp, minimax(game_, position, 0))[0];
      } else {
        stamp = hash_fields(stamp, game_.evaluate(position))[0];
        for (const double guess : game_.rules()->guess_payoffs(position))
          stamp = hash_fields(stamp, std::bit_cast<std::uint64_t>(guess))[0];
      }
      position = game_.apply(position, random_move(game_, position, random));
    }
    return stamp;
  }

  // Each is made from the last, which has found the features already.
  AnyGame player_of(const std::string& weights) {
    for (const auto& [known, player] : players_) {
      if (known == weights) return player;
    }
    const bool follows = !players_.empty() && !game_.rules()->runs_network;
    AnyGame player = with_weights(follows ? players_.back().second : game_, weights);
    if (players_.size() == 3) players_.pop_front();
    players_.emplace_back(weights, player);
    return player;
  }

  bool is_complete(int generation) const {
    for (std::size_t index = 0; index < schedule_.batches(generation); ++index) {
      if (!folder_.has(generation, index)) return false;
    }
    return true;
  }

  // Plays this shard's missing batches. This thread does `first` before it joins in.
  void play(int generation, const std::string& weights, const std::function<void()>& first) {
    std::vector<std::size_t> missing;
    for (auto index = static_cast<std::size_t>(options_.shard - 1);
         generation <= options_.generations.value_or(INT32_MAX) &&
         index < schedule_.batches(generation);
         index += static_cast<std::size_t>(options_.shards)) {
      if (!folder_.has(generation, index)) missing.push_back(index);
    }
    const AnyGame player = missing.empty() ? game_ : player_of(weights);
    std::atomic<std::size_t> taken = 0;
    const auto work = [&](int thread) {
      if (thread == 0 && first) first();
      for (std::size_t task = taken++; task < missing.size() && !stopped(); task = taken++) {
        const Batch batch =
            SelfPlay(player, features_, schedule_.effort(generation), generation, most_plies_,
                     seed_for(generation, missing[task]), deadline_.token(), options_.tablebase)
                .play(schedule_.moves_in_batch(generation));
        if (!stopped()) folder_.save(generation, missing[task], batch);
      }
    };
    run_in_parallel(options_.threads, work, [&] { taken = missing.size(); });
  }

  // Fits the next generation, whose games are all there, and tries the result.
  void advance() {
    play(next() + 1, state_.newest, [&] { finish_generation(); });
  }

  void finish_generation() {
    Generation row{.number = next()};
    const std::string weights = fit(row);
    if (!stopped()) judge(row, weights);
    if (stopped()) return;
    row.time = earlier_time_ + deadline_.elapsed();
    if (options_.report) options_.report(row, weights);
    state_.generations.push_back(row);
    if (row.kept) state_.best = weights;
    state_.player = std::exchange(state_.newest, weights);
    if (options_.shards > 1 && is_overtaken()) return;
    state_.keep(*fitter_);
    folder_.save(state_);
    folder_.tidy(buffer_.oldest());
  }

  // Shards that end together all fit, to the same result. A slow one must not undo later work.
  bool is_overtaken() const {
    const std::optional<State> saved = folder_.load();
    return saved && saved->generations.size() >= state_.generations.size();
  }

  std::string fit(Generation& row) {
    for (int number = std::max(buffer_.newest() + 1, ReplayBuffer::oldest_for(row.number));
         number <= row.number; ++number)
      buffer_.add(number, folder_.load(number));
    row.games =
        buffer_.newly_played() + (state_.generations.empty() ? 0 : state_.generations.back().games);
    sampler_.reseed(seed_for(row.number, fitting_task));
    row.error = fitter_->error(sampler_.draw(buffer_.games(row.number), 4000)) *
                (has_margin(game_) ? unit_of(game_) : 1);
    const auto games = buffer_.games();
    const float total = schedule_.samples(row.number);
    const float rate = Schedule::rate(row.number);
    const auto rate_at = [&](float done) { return rate * std::max(1 - done / total, 0.05F); };
    for (float done = 0; done < total && !stopped();) {
      const Samples& samples =
          sampler_.draw(games, static_cast<std::size_t>(std::min(total - done + 1, 250'000.0F)));
      const float before = std::exchange(done, done + static_cast<float>(samples.all.size() + 1));
      fitter_->fit(samples, rate_at(before), rate_at(done));
    }
    buffer_.measure(forecasts_);
    return fitter_->averaged_weights(Schedule::share(row.number), forecasts_);
  }

  void judge(Generation& row, const std::string& weights) {
    const Candidate champion = candidate(state_.best);
    const Candidate challenger = candidate(weights);
    const Candidate given = candidate(given_);
    if (has_improved()) {
      judge_of(row.number).try_later(row, challenger, champion, given);
    } else {
      judge_of(row.number)
          .try_first(row, challenger, champion, state_.best == given_ ? nullptr : &given,
                     state_.trial_cost);
    }
  }

  Candidate candidate(const std::string& weights) {
    return {weights == given_ ? game_ : player_of(weights), has_network(weights)};
  }

  Judge judge_of(int generation) const {
    return {schedule_,
            generation,
            most_features_,
            {.parallel = options_.threads,
             .seed = seed_for(generation, judging_task),
             .most_plies = static_cast<int>(most_plies_),
             .stop = deadline_.token()}};
  }

  // The folder's champion has not met this game as given: the folder is older than that rule, or
  // the game now has other weights or another evaluation. Its title must be earned again.
  void let_given_challenge() {
    if (has_network(state_.best) && state_.best != given_) {
      if (judge_of(next()).keeps_title(candidate(state_.best), candidate(given_))) {
        state_.given = stamp_of_given();
        folder_.save(state_);
        return;
      }
      folder_.keep_deposed(state_.best);
      // If time ran out, the next run tries again, and until then the safe choice stands.
      if (stopped()) {
        state_.best = given_;
        return;
      }
    }
    state_.best = given_;
    state_.given = stamp_of_given();
    folder_.save(state_);
  }

  const AnyGame& game_;
  const TrainOptions& options_;
  Deadline deadline_;
  Folder folder_;
  Claim claim_;
  const Features<AnyGame>& features_;
  Shape shape_;
  Schedule schedule_;
  std::size_t most_plies_;
  std::size_t most_features_;
  Sampler sampler_;
  std::unique_ptr<AnyFitter> fitter_;
  Forecasts forecasts_;
  std::deque<std::pair<std::string, AnyGame>> players_;  // The last few, by their weights.
  std::string given_;
  State state_;
  ReplayBuffer buffer_;
  Seconds earlier_time_{};
};

inline Training train_any(const AnyGame& game, const TrainOptions& options,
                          FitterMaker make_fitter) {
  if (!options.time && !options.generations && !options.stop.stop_possible())
    throw std::invalid_argument("training needs a time, a number of generations or a stop token");
  require_range("the number of threads", options.threads, 1, max_threads);
  require_range("the shard", options.shard, 1, options.shards);
  return Trainer(game, options, make_fitter).run();
}

}  // namespace damier::detail::learn
