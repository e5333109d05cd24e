// The loop of training. While one thread fits a generation, the others play the next, with the
// network before it. Every piece of work has its own seed, so threads and shards change nothing.
#pragma once

#include <atomic>
#include <damier/learn/detail/deadline.hpp>
#include <damier/learn/detail/folder.hpp>
#include <damier/learn/detail/replay_buffer.hpp>
#include <damier/learn/detail/sampler.hpp>
#include <damier/learn/detail/self_play.hpp>
#include <damier/learn/detail/trial.hpp>

namespace damier::detail::learn {

class Trainer {
 public:
  Trainer(const AnyGame& game, const TrainOptions& options, FitterMaker make_fitter)
      : game_(game),
        options_(options),
        deadline_(options.time, options.stop),
        features_(game),
        mirrors_(features_),
        shape_(shape_with_options()),
        most_plies_(longest_game(game)),
        folder_(
            options.folder, identity(features_.fingerprint()),
            [this] { return identity(features_.name(2)); }, options.seed),
        fitter_(make_fitter(shape_, all_parts(), !has_margin(game_), Random(folder_.seed()))),
        given_(given_weights()) {
    if (std::optional<State> saved = folder_.load()) {
      state_ = std::move(*saved);
      load_fitter();
    } else {
      const bool warm = !options.weights.empty() && has_network(options.weights);
      state_.best = warm ? rewritten(options.weights) : given_;
      if (warm) fitter_->start_from(WeightFile(state_.best));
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
    const bool improved =
        state_.best != given_ && std::ranges::any_of(state_.generations, &Generation::kept);
    return {state_.generations, state_.best, waits, improved};
  }

 private:
  static constexpr std::size_t most_batches = 4000;
  static constexpr std::size_t fitting_task = most_batches;  // A batch's task is its index.
  static constexpr std::size_t judging_task = most_batches + 1;
  static constexpr std::size_t moves_in_batch = 500;
  static constexpr std::size_t samples_for_a_move =
      5;                                  // With more, the network learns its games by heart.
  static constexpr int first_round = 20;  // The games of a trial,
  static constexpr int longest_trial = 640;
  static constexpr std::uint64_t first_allowance = 400;  // and their cost, in games of self-play.
  static constexpr std::uint64_t trial_depth = 4;  // Against a game without a network: its nodes,
  static constexpr std::uint64_t own_evaluation_speed = 2;  // and that game's, as factors.

  const Learning& learning() const { return game_.hooks().learning; }
  int next() const { return static_cast<int>(state_.generations.size()) + 1; }
  bool stopped() const { return deadline_.token().stop_requested(); }
  std::uint64_t seed_for(int generation, std::size_t task) const {
    return hash_fields(folder_.seed(), generation, task)[0];
  }
  std::uint64_t nodes() const { return options_.nodes.value_or(learning().nodes); }

  // Stored moves count by their place, so here the order of the legal ones matters too.
  std::string identity(const std::string& rules) const {
    Random random;
    std::vector<std::uint32_t> seen;
    AnyPosition position = game_.start();
    for (int ply = 0; ply < 30 && !game_.outcome(position); ++ply) {
      features_.list(position, seen);
      position = game_.apply(position, random.pick(game_.legal_moves(position)));
    }
    const Shape& shape = features_.shape();
    return rules + ", " + shape.features + ", " +
           describe_layers(shape, static_cast<std::size_t>(learning().width),
                           learning().byte_rows) +
           ", " +
           std::to_string(hash_fields(std::vector<std::uint64_t>(seen.begin(), seen.end()))[0]) +
           '\n';
  }

  std::vector<std::vector<std::uint32_t>> all_parts() const {
    std::vector<std::vector<std::uint32_t>> parts(features_.shape().inputs);
    for (std::uint32_t feature = 0; feature < parts.size(); ++feature)
      parts[feature] = features_.parts(feature);
    return parts;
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
    return fitter_->rewritten(
        file, file.version() == weights_version ? shape_.game : features_.name(file.version()));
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
      stamp = hash_fields(stamp, minimax(game_, position, 0))[0];
      position = game_.apply(position, random_move(game_, position, random));
    }
    return stamp;
  }

  // Early networks are soon outgrown, so generations start short.
  std::size_t batches_in(int generation) const {
    const double batches = options_.scale * std::min(learning().scale * (4 + generation / 2.0),
                                                     std::pow(2.0, generation));
    return static_cast<std::size_t>(std::clamp<double>(batches, 1, most_batches));
  }

  bool is_complete(int generation) const {
    for (std::size_t index = 0; index < batches_in(generation); ++index) {
      if (!folder_.has(generation, index)) return false;
    }
    return true;
  }

  // Plays this shard's missing batches. This thread does `first` before it joins in.
  void play(int generation, const std::string& weights, const std::function<void()>& first) {
    std::vector<std::size_t> missing;
    for (auto index = static_cast<std::size_t>(options_.shard - 1);
         generation <= options_.generations.value_or(INT32_MAX) && index < batches_in(generation);
         index += static_cast<std::size_t>(options_.shards)) {
      if (!folder_.has(generation, index)) missing.push_back(index);
    }
    const AnyGame player = missing.empty() ? game_ : with_weights(game_, weights);
    std::atomic<std::size_t> taken = 0;
    const auto work = [&](int thread) {
      if (thread == 0 && first) first();
      for (std::size_t task = taken++; task < missing.size() && !stopped(); task = taken++) {
        const Batch batch =
            SelfPlay(player, features_, mirrors_, nodes(), most_plies_,
                     seed_for(generation, missing[task]), deadline_.token(), options_.tablebase)
                .play(moves_in_batch);
        if (!stopped()) folder_.save(generation, missing[task], batch);
      }
    };
    run_in_parallel(options_.threads, work, [&] { taken = missing.size(); });
  }

  // Fits the next generation, whose games are all there, and tries the result.
  void advance() {
    Generation row{.number = next()};
    std::string weights;
    play(row.number + 1, state_.newest, [&] { weights = fit(row); });
    if (!stopped()) judge(row, weights);
    if (stopped()) return;
    row.time = earlier_time_ + deadline_.elapsed();
    if (options_.report) options_.report(row, weights);
    state_.generations.push_back(row);
    if (row.kept) state_.best = weights;
    state_.player = std::exchange(state_.newest, weights);
    if (options_.shards > 1 && is_overtaken()) return;
    save_fitter();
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
    Sampler sampler(features_, Random(seed_for(row.number, fitting_task)));
    row.error = fitter_->error(sampler.draw(buffer_.games(row.number), 10'000)) *
                (has_margin(game_) ? unit_of(game_) : 1);
    const auto games = buffer_.games();
    const auto total =
        static_cast<float>(batches_in(row.number) * moves_in_batch * samples_for_a_move);
    const float rate = 0.02F / (1 + 0.03F * static_cast<float>(row.number));
    const auto rate_at = [&](float done) { return rate * std::max(1 - done / total, 0.05F); };
    for (float done = 0; done < total && !stopped();) {
      const Samples& samples =
          sampler.draw(games, static_cast<std::size_t>(std::min(total - done + 1, 16'000.0F)));
      const float before = std::exchange(done, done + static_cast<float>(samples.all.size() + 1));
      fitter_->fit(samples, rate_at(before), rate_at(done));
    }
    return fitter_->averaged_weights(std::min(6 / static_cast<float>(row.number), 1.0F),
                                     WeightFile(rewritten(state_.newest)),
                                     [&](Forecasts& forecasts) { buffer_.measure(forecasts); });
  }

  // A short match tells whether a trial is worth its cost. Only a clear win there makes a champion.
  void judge(Generation& row, const std::string& weights) {
    const AnyGame challenger = with_weights(game_, weights);
    const bool against_given = state_.best == given_;
    const AnyGame champion = against_given ? game_ : with_weights(game_, state_.best);
    const int games =
        2 * static_cast<int>(std::clamp<std::size_t>(batches_in(row.number) / 2, 10, 200));
    Trial heat({challenger, nodes()}, {champion, nodes()}, match_options(row.number, 0));
    heat.play(games);
    row.against_best = row.against_start = heat.tally();
    if (!against_given) {
      Trial start({challenger, nodes()}, {game_, nodes()}, match_options(row.number, 1));
      start.play(games / 4 * 2);
      row.against_start = start.tally();
    }

    // Trials may take about a fifth of the work, and what one generation leaves is saved up.
    const std::uint64_t allowed = first_allowance + row.games / 4;
    const auto affordable = [&](std::uint64_t cost) {
      const std::uint64_t left = allowed - std::min(allowed, state_.trial_cost);
      return static_cast<int>(std::min<std::uint64_t>(left / cost, longest_trial));
    };
    if (has_network(state_.best)) {
      row.kept = wins_on(heat, games + affordable(1));
      row.against_best = heat.tally();
      state_.trial_cost += static_cast<std::uint64_t>(heat.played() - games);
    } else if (affordable(trial_depth) >= first_round &&
               promises_clear_win(heat.tally(), 2 * games)) {
      Trial trial(in_earnest(challenger, weights), in_earnest(champion, state_.best),
                  match_options(row.number, 2));
      trial.play(first_round);
      row.kept = wins_on(trial, affordable(trial_depth));
      row.against_best = trial.tally();
      state_.trial_cost += trial_depth * static_cast<std::uint64_t>(trial.played());
    }
  }

  // Doubles the trial's length, up to `most` games, while a clear win is in sight.
  bool wins_on(Trial& trial, int most) const {
    while (!is_clear_win(trial.tally()) && !stopped()) {
      const int more = std::min(trial.played(), most - trial.played()) / 2 * 2;
      if (more < first_round ||
          !promises_clear_win(trial.tally(), std::min(most, 8 * trial.played())))
        return false;
      trial.play(more);
    }
    return !stopped();
  }

  // People play by the clock. A game's own evaluation is up to twice as fast as a network, and
  // what the network knows counts for less in a deeper search. So the two meet on those terms.
  Contender in_earnest(const AnyGame& player, const std::string& weights) const {
    const bool is_fast = !has_network(weights) && player.hooks().evaluate;
    return {player, trial_depth * nodes() * (is_fast ? own_evaluation_speed : 1)};
  }

  // The folder's champion has not met this game as given: the folder is older than that rule, or
  // the game now has other weights or another evaluation. Its title must be earned again.
  void let_given_challenge() {
    if (has_network(state_.best) && state_.best != given_) {
      const AnyGame holder = with_weights(game_, state_.best);
      Trial trial(in_earnest(holder, state_.best), in_earnest(game_, given_), match_options(0, 0));
      trial.play(first_round);
      if (wins_on(trial, 4 * first_round)) {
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

  MatchOptions match_options(int generation, std::size_t match) const {
    return {.parallel = options_.threads,
            .seed = seed_for(generation, judging_task + match),
            .most_plies = static_cast<int>(most_plies_),
            .stop = deadline_.token()};
  }

  void save_fitter() {
    state_.fitter.clear();
    fitter_->visit_state(
        [&](const char* bytes, std::size_t size) { state_.fitter.append(bytes, size); });
  }

  void load_fitter() {
    std::string_view bytes = state_.fitter;
    fitter_->visit_state([&](char* numbers, std::size_t size) {
      if (bytes.size() < size) throw InputError("the folder's state is for other features");
      bytes.copy(numbers, size);
      bytes.remove_prefix(size);
    });
  }

  const AnyGame& game_;
  const TrainOptions& options_;
  Deadline deadline_;
  Features<AnyGame> features_;
  Mirrors mirrors_;
  Shape shape_;
  std::size_t most_plies_;
  Folder folder_;
  std::unique_ptr<AnyFitter> fitter_;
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
