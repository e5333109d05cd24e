// The network, its features and its file.
#include <damier/learn/detail/sampler.hpp>
#include <damier/learn/detail/survey.hpp>
#include <damier/learn/embed.hpp>
#include <damier/learn/evaluator.hpp>
#include <damier/play/computer.hpp>
#include <set>

#include "../../bench/ataxx.hpp"
#include "library/backgammon.hpp"
#include "library/breakthrough.hpp"
#include "library/draughts.hpp"
#include "library/four_colours.hpp"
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
learn::NetworkOf<G> random_network(const G& game, std::optional<learn::Outlook> outlook = {}) {
  Random random(4);
  const Filler fill{random};
  learn::NetworkOf<G> network(
      learn::Features<G>(game, outlook ? *outlook : learn::survey(game)).shape());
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

TEST_CASE("network: each kernel finds the patterns that differ") {
  Random random(3);
  for (int round = 0; round < 200; ++round) {
    const auto wanted = static_cast<std::uint32_t>(random.next());
    learn::Block one{};
    learn::Block other{};
    for (std::size_t lane = 0; lane < learn::block_size; ++lane) {
      one.of[lane] = static_cast<std::uint16_t>(random.next());
      other.of[lane] =
          static_cast<std::uint16_t>(one.of[lane] ^ (wanted >> lane & 1) << random.below(16));
    }
    for_each_set([&](auto set) { CHECK(learn::differences(set, one, other) == wanted); });
  }
}

// It walks up and down a tree, and is asked about only some of the positions.
template <class G>
void check_tracker(const G& game, const learn::Outlook& outlook) {
  const LearnedEvaluator evaluator(game, write_weights(random_network(game, outlook)));
  auto tracker = evaluator.tracker();
  Random random(5);
  std::set<Score> scores;
  std::vector<PositionOf<G>> path;
  for (int step = 0; step < 600; ++step) {
    if (step % 100 == 0) {
      path = {random_position(game, step / 25, random)};
      tracker.reset(path[0]);
    }
    const auto position = path.back();
    const auto move = random.pick(game.legal_moves(position));
    if (random.chance(0.3)) {
      auto fresh = evaluator.tracker();
      fresh.reset(position);
      const auto moves = game.legal_moves(position);
      detail::MoveOrder order(game);
      const auto all = order.list(moves, 0);
      tracker.rank_all(position, all);
      for (const auto& one : all) CHECK(one.priority == fresh.priority(position, one.move));
    }
    if (random.chance(0.5)) CHECK(tracker.evaluate(position) == evaluator(position));
    scores.insert(evaluator(position));
    if (const auto child = game.apply(position, move); !game.outcome(child) && random.chance(0.6)) {
      tracker.push(position, move, child);
      path.push_back(child);
    } else if (path.size() > 1) {
      tracker.pop();
      path.pop_back();
    }
  }
  CHECK(scores.size() > 3);
}

TEST_CASE_TEMPLATE("network: sums that follow a search equal those made afresh", G, Hex, Draughts,
                   Ataxx, BareFour<6, 7>, kalah::Kalah) {
  check_tracker(G(), learn::survey(G()));
  check_tracker(G(), learn::plain_outlook(G()));
}

// Over a game and its mirror image: the score of a position, and the priority of a move there.
template <class G>
void check_samples(const G& game, const std::function<MoveOf<G>(MoveOf<G>)>& mirrored) {
  const AnyGame any(game);
  const learn::Features features(any, learn::survey(any));
  const auto network = random_network(game);
  const LearnedEvaluator evaluator(game, write_weights(network));
  Random random(9);
  for (int plies = 1; plies < 12; plies += 3) {
    learn::Episode played;
    std::array positions{game.start(), game.start()};
    std::set<std::pair<Score, int>> expected;
    for (int ply = 0; ply <= plies && !game.outcome(positions[0]); ++ply) {
      const auto moves = game.legal_moves(positions[0]);
      const auto place = static_cast<std::int16_t>(random.below(moves.size()));
      played.steps.push_back({place, place, ply == plies && moves.size() > 1});
      played.labels.push_back(0);
      auto move = moves[static_cast<std::size_t>(place)];
      for (auto& position : positions) {
        auto tracker = evaluator.tracker();
        tracker.reset(position);
        if (played.steps.back().labelled)
          expected.insert({evaluator(position), tracker.priority(position, move)});
        position = game.apply(position, std::exchange(move, mirrored(move)));
      }
    }
    learn::Sampler sampler(features);
    const learn::Samples& samples = sampler.draw({&played}, 100);
    std::set<std::pair<Score, int>> found;
    for (const learn::Samples::Sample& sample : samples.all) {
      if (sample.moves == 0) continue;
      const auto numbers = std::span(samples.numbers).subspan(sample.first);
      const auto inputs = network.activate(network.sum_rows(numbers.first(sample.features)));
      int priority = 0;
      for (const std::size_t one : numbers.subspan(sample.features + 1, numbers[sample.features])) {
        priority += one < network.shape.moves ? network.priority(inputs, one)
                                              : network.move_patterns[one - network.shape.moves];
      }
      const auto own = std::lround(samples.targets[sample.target].base * learn::result_unit);
      found.emplace(
          network.score(detail::Portable{}, inputs, sample.phase, learn::result_unit) + own,
          priority);
    }
    CHECK(found == expected);
  }
}

TEST_CASE("network: what is fitted is what plays, in each mirror image that the rules have") {
  check_samples(Hex(), [](int cell) { return 54 - cell; });
  check_samples(BareFour<6, 7>(), [](int column) { return 6 - column; });
  check_samples(Draughts(), [](Draughts::Move move) { return move; });
}

TEST_CASE("network: each seat sees the grid as the first does, where the game allows") {
  CHECK(learn::survey(Draughts()).turn == 3);
  CHECK(learn::survey(Hex()).turn.value_or(0) % 3 == 1);  // By one diagonal, or the other.
  CHECK(learn::survey(FourColours()).turn.value_or(0) >= 5);
  CHECK(!learn::survey(FourColours{3}).turn);

  const learn::Features features(Breakthrough(), learn::survey(Breakthrough()));
  std::vector<std::uint32_t> white;
  std::vector<std::uint32_t> black;
  features.list({0x0107, 0x4000'0000'0000, Player::first}, white);
  features.list({0x40'0000, 0x0701'0000'0000'0000, Player::second}, black);
  CHECK(white == black);
}

TEST_CASE_TEMPLATE("network: the open cells are those that some move fills", G, BareFour<6, 7>,
                   FourColours) {
  const G game;
  const learn::Features features(game, learn::survey(game));
  Random random(10);
  for (int round = 0; round < 200; ++round) {
    const auto position = random_position(game, round % 40, random);
    if (game.outcome(position)) continue;
    const learn::Board plain(learn::cells_of(game, position));
    learn::Board shown = plain;
    learn::Board spare = plain;
    features.scan(position, shown, spare);
    learn::Board expected = plain;
    for (const auto move : game.legal_moves(position)) {
      const learn::Board child(learn::cells_of(game, game.apply(position, move)));
      plain.compare(child, [&](std::size_t cell) {
        if (plain[cell] == '.') expected.set(cell, learn::open_cell);
      });
      const std::size_t mover = detail::seat_to_move(game, position);
      CHECK(features.marks()->find(game, position, mover, move, shown, spare) ==
            learn::find_marks(plain, child, mover));
    }
    CHECK((shown == expected && shown != plain));
  }
}

TEST_CASE("network: open cells are not shown where pieces move, or where all are open") {
  CHECK(!learn::survey(Hex()).shows_open_cells);
  CHECK(!learn::survey(Draughts()).shows_open_cells);
}

TEST_CASE("network: among many seats, a feature shares a part with its mirror images alone") {
  const learn::Outlook outlook = learn::survey(FourColours());
  const learn::Windows windows(outlook, std::string(64, '.'));
  const learn::FeatureParts all = learn::WindowParts(windows, outlook, {0}).list();
  const auto shared_parts = [&](const std::string& cells, int way) {
    std::vector<std::uint32_t> features;
    windows.list(learn::Board(cells), learn::View(64, outlook.symbols()).of_image(way, 8, 8),
                 features);
    std::multiset<std::uint32_t> parts;
    for (const std::uint32_t feature : features) parts.insert(all[feature].at(2));
    return parts;
  };
  const std::string cells = std::string("12.4....3").append(55, '.');
  for (int way = 1; way < 8; ++way) CHECK(shared_parts(cells, way) == shared_parts(cells, 0));
  CHECK(shared_parts(std::string("21.4....3").append(55, '.'), 0) != shared_parts(cells, 0));
}

TEST_CASE("network: each kind of game gets the windows that suit it") {
  CHECK(learn::survey(Ataxx()).layout == learn::Layout::squares);
  CHECK(learn::survey(Breakthrough()).layout == learn::Layout::squares_and_threes);
  CHECK(learn::survey(Draughts()).layout == learn::Layout::squares_and_threes);
  CHECK(learn::survey(BareFour<6, 7>()).layout == learn::Layout::squares_and_fours);
  CHECK(learn::survey(Hex()).reads_neighbourhoods);
}

TEST_CASE("network: a neighbourhood is the same anywhere, and shares its parts with its like") {
  const learn::Outlook outlook{
      .rows = 5, .columns = 5, .pieces = ".KMkm", .reads_neighbourhoods = true};
  const learn::Windows windows(outlook, std::string(25, '.'));
  // The rules can be mirrored from left to right, and in no other way.
  const learn::FeatureParts parts = learn::WindowParts(windows, outlook, {0, 2}).list();
  const auto feature_of = [&](std::string_view nine, std::size_t centre) {
    std::string cells(25, '.');
    for (std::size_t k = 0; k < 9; ++k) cells[centre - 6 + k / 3 * 5 + k % 3] = nine[k];
    std::vector<std::uint32_t> features;
    windows.list(learn::Board(cells), learn::View(25, outlook.pieces), features);
    return features[features.size() - 25 + centre];
  };
  const std::uint32_t feature = feature_of("Mm.m.....", 12);
  CHECK(feature_of("Mm.m.....", 18) == feature);
  CHECK(feature_of("Kk.m.....", 12) == feature);
  CHECK(parts[feature_of(".mM..m...", 12)] == parts[feature]);
  const auto& upside_down = parts[feature_of("...m..Mm.", 12)];
  CHECK((upside_down[0] != parts[feature][0] && upside_down[1] == parts[feature][1]));
  for (const char* other : {"MM.m.....", "Mm..m....", "Mm.mm...."})
    CHECK(parts[feature_of(other, 12)][1] != parts[feature][1]);
}

TEST_CASE("network: a neighbourhood tells two kinds of piece apart, whatever their letters") {
  for (const char* pieces : {".OX", ".12", ".bw"}) {
    const learn::Windows windows(
        {.rows = 1, .columns = 1, .pieces = pieces, .reads_neighbourhoods = true}, ".");
    CHECK((windows.side_of(1) == 1 && windows.side_of(2) == 2));
  }
}

TEST_CASE("network: an outlook reads back as it was written, and no other line does") {
  const learn::Outlook full{.rows = 3,
                            .columns = 3,
                            .pieces = ". ,x with 4",
                            .layout = learn::Layout::threes,
                            .reads_neighbourhoods = true,
                            .turn = 5,
                            .marks_moves = true,
                            .shows_open_cells = true,
                            .own_unit = 7,
                            .unit_power = -3,
                            .centre = -2};
  for (const learn::Outlook& outlook : {full, learn::Outlook{}, learn::Outlook{.own_unit = 1}})
    CHECK(learn::Outlook::read(outlook.text()).text() == outlook.text());
  for (const char* line :
       {"", "a grid of 3x3 with ", "its evaluation over 0, features of its own",
        "each seat's view turned by 4, a grid of 2x3 with .Xo",
        "moves by their cells, a grid of 2x3 with .Xo", "neighbourhoods, features of its own",
        "moves by their cells, features of its own", "open cells shown, features of its own"})
    CHECK(has(error_of([&] { learn::Outlook::read(line); }), "unknown features"));
}

template <class G>
void check_payoffs(const G& game) {
  const std::string file = write_weights(random_network(game));
  const LearnedEvaluator evaluator(game, file);
  const learn::Model<AnyGame, learn::UsualNetwork> quick(game, learn::WeightFile(file));
  Random random(3);
  std::set<double> seen;
  for (int plies = 0; plies < 40; ++plies) {
    const auto position = random_position(game, plies, random);
    const auto payoffs = evaluator.payoffs(position);
    const auto same = quick.payoffs({std::in_place, position});
    CHECK(std::equal(payoffs.begin(), payoffs.end(), same.begin()));
    seen.insert(payoffs[0]);
    if (!detail::looks_ahead(game, position, game.legal_moves(position))) continue;
    const auto seat = static_cast<std::size_t>(game.to_move(position));
    double best = -1;
    for (const auto& move : game.legal_moves(position))
      best = std::max(best, evaluator.payoffs(game.apply(position, move))[seat]);
    CHECK(payoffs[seat] == doctest::Approx(best));
  }
  CHECK(seen.size() > 20);
}

TEST_CASE("network: after a roll it gives the best move's payoffs, and the same in both builds") {
  check_payoffs(Backgammon());
  check_payoffs(FourColours());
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
  learn::Outlook correcting = learn::survey(game);
  correcting.own_unit = 10;
  network.shape.features = correcting.text();
  CHECK(has(refusal(game, write_weights(network)), "correct the game's own evaluation"));
  network.shape.features = learn::survey(game).text();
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
  CHECK(has(error_of([] { learn::Features{StrayFeature(), learn::Outlook{}}; }), "-1"));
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
  int proved = 0;
  for (int round = 0; round < 60; ++round) {
    const auto position = random_position(game, 5 + round % 8, random);
    const auto searched = engine.search(position, {.nodes = 500});
    if (searched.exact) check_solved(game, oracle, position, searched);
    proved += searched.exact ? 1 : 0;
    check_solved(game, oracle, position, engine.solve(position));
  }
  CHECK(proved > 0);

  // In a large proof, they order the moves.
  const auto ordered = solve(game, game.start());
  const auto plain = solve(rules, rules.start());
  CHECK((ordered.score == plain.score && ordered.nodes != plain.nodes));
}

TEST_CASE("network: a search by odds takes no forecasts") {
  const BareFour<6, 7> rules;
  auto network = random_network(rules);
  const auto nodes_with = [&](int error) {
    std::ranges::fill(network.forecasts.errors, error);
    return search(Trainable(rules).with_weights(write_weights(network)), BareFour<6, 7>::start(),
                  {.depth = 7}, {.table_megabytes = 1, .pruning = Pruning::selective})
        .nodes;
  };
  CHECK(nodes_with(16) == nodes_with(0));
}

TEST_CASE("network: the first depth looks at a share of the moves, however unlikely they are") {
  const detail::Reductions reductions(1);
  const auto is_skipped = [&](int ply, std::size_t tried) {
    const detail::Turn turn{.depth = 1,
                            .ply = ply,
                            .principal = true,
                            .tried = tried,
                            .count = 1600,
                            .priority = 0,
                            .best = 0,
                            .wanted = 0};
    return detail::Surprise(turn, 740, 0, reductions).rules_out();  // All are equally likely.
  };
  CHECK((!is_skipped(0, 99) && is_skipped(0, 100) && is_skipped(1, 1)));
}

TEST_CASE("network: the sum of the odds is near that of plain arithmetic") {
  Random random(8);
  std::vector<detail::RankedMove<int>> moves;
  for (double sum = 0; moves.size() < 300;) {
    moves.push_back({0, 0, static_cast<int>(random.below(3000)) - 1500});
    sum += std::exp(moves.back().priority / 100.0);
    CHECK(std::abs(detail::priority_of_certainty<int>(moves) - 100 * std::log(sum)) < 8);
  }
}

}  // namespace
