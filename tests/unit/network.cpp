// The network, its features and its file.
#include <damier/learn/embed.hpp>
#include <damier/learn/evaluator.hpp>
#include <damier/play/computer.hpp>
#include <set>

#include "library/draughts.hpp"
#include "library/hex.hpp"
#include "library/kalah.hpp"
#include "reference/bare_four.hpp"
#include "support.hpp"

namespace {

namespace learn = detail::learn;

// Random numbers up to a limit; or with `extreme`, the limit itself.
struct Filler {
  Random& random;
  bool extreme = false;

  void operator()(auto& number, int most) const {
    const auto drawn = static_cast<int>(random.below(2 * static_cast<std::size_t>(most) + 1));
    number = static_cast<std::decay_t<decltype(number)>>(extreme ? most : drawn - most);
  }
};

template <class G>
learn::NetworkOf<G> random_network(const G& game) {
  Random random(4);
  const Filler fill{random};
  learn::NetworkOf<G> network(learn::Features<G>(game).shape());
  for (auto* rows : {&network.rows, &network.move_rows}) {
    for (auto& row : *rows) {
      for (auto& number : row.of) fill(number, 40);
    }
  }
  learn::visit_all_but_rows(network, [&](auto& number, int /*most*/) { fill(number, 200); });
  return network;
}

template <std::size_t Width>
long long run_head_slowly(const learn::Head<Width>& head, const learn::Row<Width>& inputs) {
  long long output = head.bias;
  for (std::size_t i = 0; i < Width; ++i) output += 1LL * inputs.of[i] * head.from_sums[i];
  for (std::size_t unit = 0; unit < learn::hidden_width; ++unit) {
    long long hidden = head.hidden_bias[unit];
    for (std::size_t i = 0; i < Width; ++i)
      hidden += 1LL * inputs.of[i] * head.to_hidden[head.place(i, unit)];
    output += std::min(std::max(hidden, 0LL) / 512, 32767LL) * head.from_hidden[unit];
  }
  return output;
}

template <class Net>
void check_kernels() {
  Random random(2);
  for (int round = 0; round < 200; ++round) {
    const Filler fill{random, round == 0};
    learn::Head<Net::width> head{};
    learn::visit_head(head, [&](auto& number, int most) { fill(number, most >> (round % 5)); });
    typename Net::Sums sums{};
    for (std::int16_t& sum : sums.of) fill(sum, INT16_MAX >> (round % 7));
    sums = Net::activate(sums);
    for_each_set(
        [&](auto set) { CHECK(learn::run_head(set, head, sums) == run_head_slowly(head, sums)); });
  }
}

TEST_CASE("network: each kernel agrees with wide arithmetic, up to the largest weights") {
  check_kernels<learn::Network<16, true>>();
  check_kernels<learn::Network<32, false>>();
  check_kernels<learn::Network<64, false>>();
}

template <class G>
void check_tracker(const G& game) {
  const LearnedEvaluator evaluator(game, write_weights(random_network(game)));
  auto tracker = evaluator.tracker();
  Random random(5);
  std::set<Score> scores;
  for (int round = 0; round < 150; ++round) {
    const auto position = random_position(game, round % 40, random);
    const auto move = random.pick(game.legal_moves(position));
    const auto child = game.apply(position, move);
    auto fresh = evaluator.tracker();
    fresh.reset(position);
    tracker.reset(position);
    tracker.push(position, move, child);
    CHECK(tracker.evaluate(child) == evaluator(child));
    tracker.pop();
    CHECK(tracker.priority(position, move) == fresh.priority(position, move));
    CHECK(tracker.evaluate(position) == evaluator(position));
    scores.insert(evaluator(position));
  }
  CHECK(scores.size() > 3);
}

TEST_CASE("network: sums that follow a search equal those made afresh") {
  check_tracker(Hex());
  check_tracker(Draughts());
  check_tracker(BareFour<6, 7>());
  check_tracker(kalah::Kalah());
}

// The same board and pieces, but whoever makes a line loses.
struct LosingFour : BareFour<6, 7> {
  static std::optional<Score> outcome(const Position& p) {
    const auto usual = BareFour::outcome(p);
    return usual ? std::optional(-*usual) : usual;
  }
};

TEST_CASE("network: a file for something else, or a damaged one, is refused with the cause") {
  const BareFour<6, 7> game;
  auto network = random_network(game);
  const std::string file = write_weights(network);
  const auto refusal = [](const auto& rules, const std::string& bytes) {
    return error_of([&] { LearnedEvaluator(rules, bytes); });
  };
  CHECK(refusal(game, file).empty());
  CHECK((write_weights(learn::WeightFile(file).read<decltype(network)>(network.shape)) == file));
  CHECK(
      has(refusal(Hex(), file), "are for a grid of 6x7 with .Xo, but this game has a grid of 7x7"));
  CHECK(has(refusal(kalah::Kalah(), file), "this game has features of its own"));
  CHECK(has(refusal(LosingFour(), file), "another game, or other rules"));
  CHECK(has(refusal(game, file.substr(0, file.size() / 2)), "cut short"));
  CHECK(has(refusal(game, ""), "not a damier-weights file"));
  CHECK(has(refusal(game, sample("reversi-1.weights")), "a damier-reversi-weights file"));
  CHECK(has(refusal(game, std::string(file).replace(file.find(" 3 "), 3, " 4 ")), "version '4'"));
  network.heads[1].from_sums[0] = 3000;
  CHECK(has(refusal(game, write_weights(network)), "3000 is out of range"));
}

struct StrayFeature : kalah::Kalah {
  static std::array<int, 1> features(const Position& /*p*/) { return {-1}; }
};

TEST_CASE("network: a feature outside the game's own count is named") {
  CHECK(has(error_of([] { learn::Features{StrayFeature()}; }), "-1"));
}

// What a user has stored must go on meaning the same: the windows, their order and the fingerprint.
TEST_CASE("network: weights of version 2 open, and evaluate as when they were made") {
  const BareFour<4, 4> game;
  const LearnedEvaluator evaluator(game, sample("four-2.weights"));
  CHECK(evaluator(parse_position(game, "2 3 2")) == 26);
  CHECK(evaluator(parse_position(game, "1 1 4 2 3 3")) == -9);
}

TEST_CASE("network: embedded weights are the file's bytes") {
  Random random(6);
  for (const std::size_t size : {1U, 2U, 3U, 30'000U}) {
    std::string file;
    while (file.size() < size) file += static_cast<char>(random.below(256));
    const std::string header = embedding_header("my::game::weights", file);
    CHECK(has(header, "namespace my::game {"));
    std::vector<std::string> literals;
    std::istringstream lines(header);
    for (std::string line; std::getline(lines, line);) {
      if (line.starts_with('"')) literals.push_back(line.substr(1, line.size() - 3));
    }
    std::vector<const char*> constant(literals.size());
    std::ranges::transform(literals, constant.begin(), [](auto& text) { return text.c_str(); });
    CHECK((embedded_weights(constant) == file));
  }
  for (const char* name : {"", "1st", "a b", "a:b", "x;int y", "::"})
    CHECK(has(error_of([&] { embedding_header(name, "x"); }), "is not a C++ name"));
}

TEST_CASE("network: without weights, a trainable game plays as the game itself") {
  const Settings settings{.limits = {.nodes = 3000}, .options = {.table_megabytes = 1, .seed = 3}};
  const auto same = [&]<class G>(const G& game) {
    const auto plain = Computer(game, settings).think(game.start());
    const auto wrapped = Computer(Trainable<G>(game), settings).think(game.start());
    return plain.line == wrapped.line && plain.score == wrapped.score;
  };
  CHECK(same(Hex()));
  CHECK(same(kalah::Kalah()));
}

TEST_CASE("network: no weights change what the solver proves") {
  const BareFour<4, 4> rules;
  const auto game = Trainable(rules).with_weights(write_weights(random_network(rules)));
  Oracle oracle(game);
  Engine engine(game, {.table_megabytes = 1, .pruning = Pruning::selective});
  Random random(7);
  for (int round = 0; round < 20; ++round) {
    const auto position = random_position(game, 5 + round % 4, random);
    engine.search(position, {.nodes = 500});
    check_solved(game, oracle, position, engine.solve(position));
  }
}

}  // namespace
