// Self-play, fitting and the folder.
#include <damier/learn/train.hpp>

#include "library/draughts.hpp"
#include "library/hex.hpp"
#include "reference/bare_four.hpp"
#include "scratch.hpp"
#include "support.hpp"

namespace {

using Four = BareFour<6, 7>;

TEST_CASE("learning: a game learns from its bare rules, and then beats the untrained player") {
  const Scratch scratch;
  TrainOptions options = scratch.brief("four", 16);
  options.scale = 1;
  options.nodes = 100;
  options.threads = 2;
  const Training training = train(Four(), options);
  CHECK((detail::read_file(options.folder / "best.weights", 64) == training.weights));
  const Trainable untrained(Four{});
  Random random(8);
  std::vector<std::vector<int>> openings(40);
  for (auto& opening : openings) opening = {int(random.below(7)), int(random.below(7))};
  const auto player = [](const auto& game) {
    return Computer(game, {.algorithm = Algorithm::alphabeta,
                           .limits = {.nodes = 500},
                           .options = {.table_megabytes = 1, .pruning = Pruning::selective}});
  };
  const Tally tally = play_match(untrained, player(untrained.with_weights(training.weights)),
                                 player(untrained), openings, {.games = 80});
  CHECK(tally.score() > 0.75);
}

TEST_CASE("training: threads, shards and stops change nothing, but a seed does") {
  const Scratch scratch;
  const auto last_weights = [](TrainOptions options) {
    std::string last;
    options.report = [&](const Generation&, std::string_view weights) { last = weights; };
    train(Four(), options);
    return last;
  };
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

TEST_CASE("training: only a network that beats the best takes its place") {
  const Scratch scratch;
  TrainOptions options = scratch.brief("gate", 7);
  std::string best;
  options.report = [&](const Generation& row, std::string_view weights) {
    CHECK(row.kept == (row.number == 1 || row.against_best.score() > 0.5));
    if (row.number > 1) CHECK((detail::read_file(options.folder / "best.weights", 64) == best));
    if (row.kept) best = weights;
  };
  const Training training = train(Four(), options);
  CHECK((training.weights == best));
  CHECK(!std::ranges::all_of(training.generations, &Generation::kept));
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
  options = scratch.brief("warm", 0);
  options.weights = best;
  CHECK((train(Four(), options).weights == best));
  options.generations.reset();
  CHECK(has(error_of([&] { train(Four(), options); }), "needs a time"));
}

TEST_CASE("training: a fitter gives back the network that it starts from") {
  const Scratch scratch;
  const detail::learn::Features features(Four{});
  using Net = detail::learn::NetworkOf<Four>;
  const std::string file = train(Four(), scratch.brief("start", 1)).weights;
  const auto network = detail::learn::WeightFile(file).read<Net>(features.shape());
  std::vector<std::vector<std::uint32_t>> parts;
  while (parts.size() < network.rows.size())
    parts.push_back(features.parts(static_cast<std::uint32_t>(parts.size())));
  detail::learn::Fitter<Net> fitter(features.shape(), parts, true, Random(1));
  fitter.start_from(network);
  Net copy = fitter.network();
  copy.forecasts = network.forecasts;
  CHECK((write_weights(copy) == file));
}

TEST_CASE("training: a fitter gives no weight to a feature that every move has") {
  using Net = detail::learn::Network<16, false>;
  detail::learn::Fitter<Net> fitter({"", "", 1, 1, 3}, {{0}}, true, Random(1));
  // Feature 0 of the position; a best move with features 0 and 1; a bad one with 0 and 2.
  const detail::learn::Samples samples{{20'000, {0, 0, 0, 1, 2}}, {0, 2, 0, 1, 2, 0, 2}};
  fitter.fit(samples, 0.1F, 0.1F);
  const std::vector<int> weights = fitter.network().move_weights;
  CHECK((weights[0] == 0 && weights[1] > 200 && weights[2] == -weights[1]));

  // Half way from the zeros with which it began.
  CHECK(std::abs(2 * fitter.averaged_network(0.5F).move_weights[1] - weights[1]) <= 1);
  CHECK(fitter.network().move_weights == weights);
}

TEST_CASE("training: it finds the symmetries that the rules have, and no others") {
  const auto mirrors = [](const auto& game) {
    const detail::learn::Features features(game);
    return detail::learn::Mirrors(features).size();
  };
  CHECK(mirrors(Four()) == 1);  // Left to right.
  CHECK(mirrors(Hex()) == 1);   // Half a turn.
  CHECK(mirrors(Draughts()) == 0);
}

}  // namespace
