// Self-play, fitting and the folder.
#include <bit>
#include <damier/learn/train.hpp>

#include "library/draughts.hpp"
#include "library/hex.hpp"
#include "library/party_pig.hpp"
#include "library/pig.hpp"
#include "reference/bare_four.hpp"
#include "scratch.hpp"
#include "support.hpp"

namespace {

using Four = BareFour<6, 7>;

TEST_CASE("learning: a game learns from its bare rules, and then beats the untrained player") {
  const Scratch scratch;
  TrainOptions options = scratch.brief("four", 30);
  options.scale = 1;
  options.nodes = 100;
  options.threads = 2;
  const Training training = train(Four(), options);
  CHECK((detail::read_file(options.folder / "best.weights", 64) == training.weights));
  CHECK(training.improved);
  const Trainable untrained(Four{});
  Random random(8);
  std::vector<std::vector<int>> openings(40);
  for (auto& opening : openings)
    opening = {static_cast<int>(random.below(7)), static_cast<int>(random.below(7))};
  const auto player = [](const auto& game) {
    return Computer(game, {.algorithm = Algorithm::alphabeta,
                           .limits = {.nodes = 500},
                           .options = {.table_megabytes = 1, .pruning = Pruning::selective}});
  };
  const Tally tally = play_match(untrained, player(untrained.with_weights(training.weights)),
                                 player(untrained), openings, {.games = 80});
  CHECK(tally.score() > 0.75);
}

// The last network that was made, whether it was kept or not.
template <class G = Four>
std::string last_weights(TrainOptions options, const G& game = {}) {
  std::string last;
  options.report = [&](const Generation&, std::string_view weights) { last = weights; };
  train(game, options);
  return last;
}

// One feature for each count, from the mover's on.
struct LearningPig : Pig {
  LearningPig() : Pig{20} {}

  static int feature_count() { return 60; }
  static std::array<int, 3> features(Position p) { return {p.own, 20 + p.other, 40 + p.turn}; }
};

// Its payoffs are far from 0 and 1.
struct LearningParty : PartyPig {
  LearningParty() : PartyPig{10} {}

  std::optional<std::array<double, 8>> outcome(const Position& p) const {
    auto payoffs = PartyPig::outcome(p);
    for (std::size_t seat = 0; payoffs && seat < seats; ++seat)
      (*payoffs)[seat] = 5000 + 200 * (*payoffs)[seat];
    return payoffs;
  }
  static int feature_count() { return 40; }
  static std::array<int, 4> features(const Position& p) {
    const auto kept = [&](std::size_t after) { return p.kept[(p.seat + after) % 3]; };
    return {kept(0), 10 + kept(1), 20 + kept(2), 30 + p.turn};
  }
};

// The root mean square of the misses along perfect play, as a share of the payoffs' range.
template <class G>
double miss_of(const G& game, const std::string& weights, double range) {
  const LearnedEvaluator evaluator(game, weights);
  ValueTable exact(game);
  Random dice(1);
  double squares = 0;
  auto position = game.start();
  for (int ply = 0; ply < 500; ++ply) {
    const auto best = exact.solve(position).front();
    squares += std::pow(evaluator.payoffs(position)[1] - best.payoffs[1], 2);
    position = game.apply(position, best.move ? *best.move : roll_dice(game, position, dice));
    if (game.outcome(position)) position = game.start();
  }
  return std::sqrt(squares / 500) / range;
}

TEST_CASE("learning: with dice or seats, a network comes near the exact payoffs") {
  const Scratch scratch;
  TrainOptions options = scratch.brief("pig", 8);
  options.nodes.reset();
  CHECK(miss_of(LearningPig(), last_weights(options, LearningPig()), 2) < 0.06);
  options.folder += "s";
  CHECK(miss_of(LearningParty(), last_weights(options, LearningParty()), 200) < 0.08);
}

TEST_CASE("training: with seats too, threads and stops change nothing") {
  const Scratch scratch;
  const auto tallies = [&](const char* name, int generations, int threads) {
    TrainOptions options = scratch.brief(name, generations);
    options.threads = threads;
    std::vector<std::pair<double, Tally>> rows;
    for (const Generation& row : train(LearningParty(), options).generations)
      rows.emplace_back(std::round(1e5 * row.error), row.against_best);
    return rows;
  };
  tallies("stopped", 1, 3);
  CHECK((tallies("stopped", 2, 2) == tallies("plain", 2, 1)));
}

TEST_CASE("training: threads, shards and stops change nothing, but a seed does") {
  const Scratch scratch;

  const std::string expected = last_weights(scratch.brief("plain", 3));
  REQUIRE(!expected.empty());

  TrainOptions threaded = scratch.brief("threaded", 3);
  threaded.threads = 3;
  CHECK((last_weights(threaded) == expected));

  TrainOptions sharded = scratch.brief("sharded", 3);
  sharded.shards = 2;
  CHECK(train(Four(), sharded).waits);
  std::string shared;
  for (int turn = 1; turn < 8; ++turn) {
    sharded.shard = 1 + turn % 2;
    if (const std::string last = last_weights(sharded); !last.empty()) shared = last;
  }
  CHECK((shared == expected));

  // Stopped by the clock, and then by an error just before a generation is saved.
  TrainOptions stopped = scratch.brief("stopped", 2);
  stopped.time = Seconds(0.02);
  train(Four(), stopped);
  stopped = scratch.brief("stopped", 3);
  stopped.report = [](const Generation& row, std::string_view) {
    if (row.number == 3) throw std::runtime_error("a full disk");
  };
  CHECK(error_of([&] { train(Four(), stopped); }) == "a full disk");
  CHECK((last_weights(stopped) == expected));

  TrainOptions seeded = scratch.brief("seeded", 3);
  seeded.seed = 2;
  CHECK((last_weights(seeded) != expected));
}

TEST_CASE("training: only a clear win makes a champion, and until then the game is as given") {
  const Scratch scratch;
  TrainOptions options = scratch.brief("gate", 7);
  std::string best = train(Four(), scratch.brief("none", 0)).weights;
  CHECK(!Trainable(Four()).with_weights(best).learned_evaluator());
  options.report = [&](const Generation& row, std::string_view weights) {
    const bool is_first = !detail::learn::has_network(best);
    if (row.kept && is_first) CHECK(elo(row.against_best).low > 0);
    if (row.kept && !is_first)
      CHECK(std::min(row.against_best.score(), row.against_start.score()) > 0.5);
    CHECK((detail::read_file(options.folder / "best.weights", 64) == best));
    if (row.kept) best = weights;
  };
  const Training training = train(Four(), options);
  CHECK((training.weights == best));
  CHECK(!std::ranges::all_of(training.generations, &Generation::kept));
  CHECK(training.improved == std::ranges::any_of(training.generations, &Generation::kept));
}

TEST_CASE("training: chance seldom gives an equal player a clear win") {
  Random random(3);
  int crowned = 0;
  for (int trial = 0; trial < 2000; ++trial) {
    Tally tally;
    while (tally.games() < 640 &&
           (tally.games() % 20 != 0 ||
            !std::has_single_bit(static_cast<unsigned>(tally.games() / 20)) ||
            !detail::learn::is_clear_win(tally)))
      tally.add(random.chance(0.5) ? 1 : -1);
    crowned += detail::learn::is_clear_win(tally) ? 1 : 0;
  }
  CHECK(crowned < 2000 * 0.04);
  CHECK(detail::learn::is_clear_win({18, 0, 2}));
}

// The first player wins every game, after 451 plies.
struct LongWalk {
  using Position = int;
  using Move = int;

  static constexpr Learning learning{.width = 16, .orders_moves = false};
  int length = 451;

  static Position start() { return 0; }
  static Player to_move(Position p) { return p % 2 == 0 ? Player::first : Player::second; }
  static MoveList<Move, 2> legal_moves(Position /*p*/) { return {0, 1}; }
  static Position apply(Position p, Move /*move*/) { return p + 1; }
  std::optional<Score> outcome(Position p) const {
    return p == length ? std::optional(loss) : std::nullopt;
  }
  static Score evaluate(Position p) { return p % 2 == 0 ? 200 : -200; }
  static int feature_count() { return 2; }
  static std::array<int, 1> features(Position p) { return {p % 2}; }
};

TEST_CASE("training: a long game is learnt from its end, and one that is cut off from the search") {
  namespace learn = detail::learn;
  const auto last_step = [](const LongWalk& walk) {
    const AnyGame game = with_searches(walk);
    const learn::Features features(game, {});
    const learn::Batch batch =
        learn::SelfPlay(game, features, {4}, 1000, learn::longest_game(game), 1, {}).play(1);
    return std::pair(batch.games.at(0).steps.size(),
                     1.0 * batch.games.at(0).labels.back() / learn::label_scale);
  };
  const auto [length, label] = last_step(LongWalk());
  CHECK((length == 451 && label > 0.95));
  const auto [cut_length, cut_label] = last_step(LongWalk{-1});
  CHECK(cut_length == 400);
  CHECK(cut_label == doctest::Approx(-std::tanh(200.0 / 250)).epsilon(0.02));
}

TEST_CASE("training: a folder refuses what is not its own, and keeps what it has") {
  const Scratch scratch;
  TrainOptions options = scratch.brief("own", 1);
  const std::string best = train(Four(), options).weights;
  CHECK(has(error_of([&] { train(BareFour<4, 4>(), options); }), "another game"));
  options.seed = 9;
  CHECK(has(error_of([&] { train(Four(), options); }), "--seed 1, not 9"));
  options.seed.reset();

  fs::remove(options.folder / "best.weights");
  train(Four(), options);
  CHECK((detail::read_file(options.folder / "best.weights", 64) == best));
  fs::resize_file(options.folder / "state", 1000);
  CHECK(has(error_of([&] { train(Four(), options); }), "state: the checksum is wrong"));
  fs::remove(options.folder / "about");
  CHECK(has(error_of([&] { train(Four(), options); }), "was not trained here"));
  CHECK((detail::read_file(options.folder / "best.weights", 64) == best));

  // Weights to start from are the best until they are beaten.
  const std::string network = last_weights(scratch.brief("network", 1));
  options = scratch.brief("warm", 0);
  options.weights = network;
  CHECK((train(Four(), options).weights == network));
  CHECK((detail::read_file(options.folder / "best.weights", 64) == network));
  options.generations.reset();
  CHECK(has(error_of([&] { train(Four(), options); }), "needs a time"));
}

// Its champion was crowned without a trial, and cannot win one.
TEST_CASE("training: a folder of version 1 goes on, and its champion is kept aside") {
  const Scratch scratch;
  const TrainOptions options = scratch.brief("old", 3);
  fs::create_directories(options.folder);
  fs::copy(DAMIER_SAMPLES "/training-1", options.folder, fs::copy_options::recursive);
  const Training training = train(LongWalk{9}, options);
  REQUIRE(training.generations.size() == 3);
  CHECK((training.generations[0].kept && !training.improved));
  CHECK(!detail::learn::has_network(training.weights));
  CHECK((detail::read_file(options.folder / "deposed.weights", 64) ==
         sample("training-1/best.weights")));
}

TEST_CASE("training: a new folder keeps the outlook of the weights that it starts from") {
  const Scratch scratch;
  TrainOptions options = scratch.brief("old", 1);
  options.weights = sample("four-2.weights");
  train(BareFour<4, 4>(), options);
  options = scratch.brief("old", 2);
  const std::string last = last_weights(options, BareFour<4, 4>());
  CHECK(detail::learn::WeightFile(last).features() == "a grid of 4x4 with .Xo");
}

template <class Set>
void check_floats() {
  using Held = detail::learn::Registers<Set, 32>;
  typename Held::Row one{};
  typename Held::Row other{};
  std::iota(one.of.begin(), one.of.end(), -7.0F);
  std::iota(other.of.rbegin(), other.of.rend(), 2.0F);
  Held held(one);
  CHECK(held.dot(other) ==
        std::inner_product(one.of.begin(), one.of.end(), other.of.begin(), 0.0F));
  held.add(other, 3);
  typename Held::Row sum = one;
  held.add_to(sum, 0.5F);
  for (std::size_t i = 0; i < 32; ++i) CHECK(sum.of[i] == 1.5F * (one.of[i] + other.of[i]));
}

TEST_CASE("training: the fitter's vectors agree with plain arithmetic, in each width") {
  check_floats<detail::Portable>();
  check_floats<detail::Avx2>();
  check_floats<detail::Avx512>();
}

TEST_CASE("training: a fitter gives back the network that it starts from") {
  const Scratch scratch;
  const detail::learn::Features features(AnyGame(Four{}), detail::learn::survey(Four{}));
  using Net = detail::learn::NetworkOf<Four>;
  const std::string file = last_weights(scratch.brief("start", 1));
  const auto network = detail::learn::WeightFile(file).read<Net>(features.shape());
  detail::learn::Fitter<Net> fitter(features.shape(), detail::learn::Sampler(features).parts(),
                                    detail::learn::Link::tanh, Random(1));
  fitter.start_from(network);
  Net copy = fitter.network();
  copy.forecasts = network.forecasts;
  CHECK((write_weights(copy) == file));
}

TEST_CASE("training: a saved fitter has no room for features that were never met") {
  namespace learn = detail::learn;
  const auto make = [](std::uint64_t seed) {
    learn::FeatureParts parts;
    for (std::uint32_t feature = 0; feature < 5000; ++feature) parts.push_back({feature});
    return learn::make_fitter<learn::UsualNetwork>({"", "", 5000, 1}, parts, learn::Link::tanh,
                                                   Random(seed));
  };
  const auto fitter = make(1);
  const auto other = make(2);
  fitter->fit({{100, {0, 0, 0, 1, 0}}, {{1, 0}}, {7}}, 0.1F, 0.1F);
  other->fit({{100, {0, 0, 0, 1, 0}}, {{1, 0}}, {900}}, 0.1F, 0.1F);
  learn::State state;
  state.keep(*fitter);
  CHECK(state.fitter.size() < 50'000);
  state.restore(*other);
  CHECK((other->weights() == fitter->weights()));
  state.fitter.pop_back();
  CHECK(has(error_of([&] { state.restore(*other); }), "for other features"));
}

TEST_CASE("training: a fitter gives no weight to a feature that every move has") {
  using Net = detail::learn::Network<16, false>;
  detail::learn::Fitter<Net> fitter({"", "", 1, 1, 3}, {{0}}, detail::learn::Link::tanh, Random(1));
  // Feature 0 of the position; a best move with features 0 and 1; a bad one with 0 and 2.
  const detail::learn::Samples samples{{20'000, {0, 0, 0, 1, 2}}, {{0, 0}}, {0, 2, 0, 1, 2, 0, 2}};
  fitter.fit(samples, 0.1F, 0.1F);
  const std::vector<int> weights = fitter.network().move_weights;
  CHECK((weights[0] == 0 && weights[1] > 200 && weights[2] == -weights[1]));

  // Half way from the zeros with which it began.
  CHECK(std::abs(2 * fitter.averaged_network(0.5F).move_weights[1] - weights[1]) <= 1);
  CHECK(fitter.network().move_weights == weights);
}

TEST_CASE("training: it finds the symmetries that the rules have, and no others") {
  const auto mirrors = [](const AnyGame& game) {
    const detail::learn::Features features(game, detail::learn::plain_outlook(game));
    return detail::learn::Sampler(features).mirrors();
  };
  CHECK(mirrors(Four()) == 1);  // Left to right.
  CHECK(mirrors(Hex()) == 1);   // Half a turn.
  CHECK(mirrors(Draughts()) == 0);
}

}  // namespace
