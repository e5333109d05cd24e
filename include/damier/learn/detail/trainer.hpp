// The loop of training. While one thread fits a generation, the others play the next, with the
// network before it. Every piece of work has its own seed, so threads and shards change nothing.
#pragma once

#include <atomic>
#include <damier/learn/detail/deadline.hpp>
#include <damier/learn/detail/folder.hpp>
#include <damier/learn/detail/replay_buffer.hpp>
#include <damier/learn/detail/sampler.hpp>
#include <damier/learn/detail/self_play.hpp>
#include <damier/play/entrant.hpp>

namespace damier::detail::learn {

template <HasWithWeights G>
class Trainer {
 public:
  using Rules = Untrained<G>;
  using Net = NetworkOf<Rules>;

  Trainer(const G& game, const TrainOptions& options)
      : game_(game),
        options_(options),
        deadline_(options.time, options.stop),
        features_(untrained(game)),
        mirrors_(features_),
        folder_(options.folder, identity(), options.seed),
        fitter_(features_.shape(), all_parts(), !HasMargin<G>, Random(folder_.seed())) {
    if (std::optional<State> saved = folder_.load()) {
      state_ = std::move(*saved);
      load_fitter();
    } else if (options.weights.empty()) {
      state_.player = state_.newest = write_weights(fitter_.network());
    } else {
      const Net start = read(options.weights);
      fitter_.start_from(start);
      state_.best = state_.player = state_.newest = write_weights(start);
    }
    earlier_time_ = state_.generations.empty() ? Seconds(0) : state_.generations.back().time;
  }

  Training run() {
    bool waits = false;
    while (!waits && !stopped() && next() <= options_.generations.value_or(INT32_MAX)) {
      play(next(), state_.player, {});
      waits = !stopped() && !is_complete(next());
      if (!waits && !stopped()) advance();
    }
    if (!state_.generations.empty()) return {state_.generations, state_.best, waits};
    if (!waits) folder_.offer_as_best(state_.player);
    return {{}, state_.player, waits};
  }

 private:
  static constexpr Learning learning = learning_of<Rules>;
  static constexpr std::size_t most_batches = 4000;
  static constexpr std::size_t fitting_task = most_batches;  // A batch's task is its index.
  static constexpr std::size_t judging_task = most_batches + 1;
  static constexpr std::size_t moves_in_batch = 500;
  static constexpr std::size_t samples_for_a_move =
      5;  // With more, the network learns its games by heart.

  int next() const { return static_cast<int>(state_.generations.size()) + 1; }
  bool stopped() const { return deadline_.token().stop_requested(); }
  std::uint64_t seed_for(int generation, std::size_t task) const {
    return hash_fields(folder_.seed(), generation, task)[0];
  }
  std::uint64_t nodes() const { return options_.nodes.value_or(learning.nodes); }

  // Stored moves count by their place, so here the order of the legal ones matters too.
  std::string identity() const {
    Random random;
    std::vector<std::uint32_t> seen;
    PositionOf<G> position = game_.start();
    for (int ply = 0; ply < 30 && !game_.outcome(position); ++ply) {
      features_.list(position, seen);
      position = game_.apply(position, random.pick(to_vector<G>(game_.legal_moves(position))));
    }
    const Shape& shape = features_.shape();
    return shape.game + ", " + shape.features + ", " + describe_layers<Net>(shape) + ", " +
           std::to_string(hash_fields(seen)[0]) + '\n';
  }

  std::vector<std::vector<std::uint32_t>> all_parts() const {
    std::vector<std::vector<std::uint32_t>> parts(features_.shape().inputs);
    for (std::uint32_t feature = 0; feature < parts.size(); ++feature)
      parts[feature] = features_.parts(feature);
    return parts;
  }

  // A game may know older formats.
  Net read(std::string_view file) const {
    if constexpr (requires { upgrade_weights(game_, file); }) {
      return WeightFile(upgrade_weights(game_, file)).read<Net>(features_.shape());
    }
    return WeightFile(file).read<Net>(features_.shape());
  }

  // Early networks are soon outgrown, so generations start short.
  std::size_t batches_in(int generation) const {
    const double batches = options_.scale * std::min(learning.scale * (4 + generation / 2.0),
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
    const G player = missing.empty() ? game_ : game_.with_weights(weights);
    std::atomic<std::size_t> taken = 0;
    const auto work = [&](int thread) {
      if (thread == 0 && first) first();
      for (std::size_t task = taken++; task < missing.size() && !stopped(); task = taken++) {
        const Batch batch = SelfPlay(player, features_, mirrors_, nodes(),
                                     seed_for(generation, missing[task]), deadline_.token())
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
    row.error = fitter_.error(sampler.draw(buffer_.games(row.number), 10'000)) *
                (HasMargin<G> ? unit_of(game_) : 1);
    const auto games = buffer_.games();
    const auto total =
        static_cast<float>(batches_in(row.number) * moves_in_batch * samples_for_a_move);
    const float rate = 0.02F / (1 + 0.03F * static_cast<float>(row.number));
    const auto rate_at = [&](float done) { return rate * std::max(1 - done / total, 0.05F); };
    for (float done = 0; done < total && !stopped();) {
      const Samples& samples =
          sampler.draw(games, static_cast<std::size_t>(std::min(total - done + 1, 16'000.0F)));
      const float before = std::exchange(done, done + static_cast<float>(samples.all.size() + 1));
      fitter_.fit(samples, rate_at(before), rate_at(done));
    }
    Net network = fitter_.averaged_network(std::min(6 / static_cast<float>(row.number), 1.0F));
    network.forecasts = read(state_.newest).forecasts;
    buffer_.measure(network.forecasts);
    return write_weights(network);
  }

  // A network takes the place of the best only by beating it.
  void judge(Generation& row, const std::string& weights) const {
    const G challenger = game_.with_weights(weights);
    const int games =
        2 * static_cast<int>(std::clamp<std::size_t>(batches_in(row.number) / 2, 10, 200));
    row.against_start = match(challenger, game_, games / 4 * 2, row.number);
    row.against_best = state_.best.empty()
                           ? row.against_start
                           : match(challenger, game_.with_weights(state_.best), games, row.number);
    row.kept = state_.best.empty() || row.against_best.wins > row.against_best.losses;
  }

  Tally match(const G& one, const G& other, int games, int generation) const {
    Random random(seed_for(generation, judging_task));
    std::vector<std::vector<MoveOf<G>>> openings(static_cast<std::size_t>(games / 2));
    for (auto& opening : openings) {
      for (PositionOf<G> position = game_.start();
           opening.size() < 4 && !game_.outcome(position);) {
        opening.push_back(plausible_move(features_.game(), position, random));
        position = game_.apply(position, opening.back());
      }
    }
    return play_match<G>(game_, player(one), player(other), openings,
                         {.games = games,
                          .parallel = options_.threads,
                          .seed = random.next(),
                          .most_plies = longest_game,
                          .stop = deadline_.token()});
  }

  // A game without an evaluation plays as its console would. Any other must not consult a table of
  // solved positions, or every network would look alike.
  Entrant<G> player(const G& game) const {
    const Limits limits{.nodes = nodes(), .stop = deadline_.token()};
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

  void save_fitter() {
    state_.fitter.clear();
    fitter_.visit_state([&](const auto& numbers) {
      state_.fitter.append(reinterpret_cast<const char*>(numbers.data()),
                           numbers.size() * sizeof(numbers[0]));
    });
  }

  void load_fitter() {
    std::string_view bytes = state_.fitter;
    fitter_.visit_state([&](auto& numbers) {
      const std::size_t size = numbers.size() * sizeof(numbers[0]);
      if (bytes.size() < size) throw InputError("the folder's state is for other features");
      bytes.copy(reinterpret_cast<char*>(numbers.data()), size);
      bytes.remove_prefix(size);
    });
  }

  const G& game_;
  const TrainOptions& options_;
  Deadline deadline_;
  Features<Rules> features_;
  Mirrors<Rules> mirrors_;
  Folder folder_;
  Fitter<Net> fitter_;
  State state_;
  ReplayBuffer buffer_;
  Seconds earlier_time_{};
};

}  // namespace damier::detail::learn
