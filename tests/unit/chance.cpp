// The searches of games with dice or seats, against their references.
#include <doctest/doctest.h>

#include <damier/search/expectiminimax.hpp>
#include <damier/search/minimax.hpp>
#include <damier/search/with_searches.hpp>

#include "library/pig.hpp"
#include "quick_payoffs.hpp"
#include "reference/graph_game.hpp"

namespace {

using namespace damier;
using reference::Duel;
using reference::Graph;
using reference::Party;
using reference::Strategy;

bool near(double one, double other, double within = 1e-8) {
  return std::abs(one - other) <= within;
}

AnyPosition node(std::size_t number) { return {std::in_place, number}; }

// Only the sign of its outcome counts, and its evaluation has a unit of its own.
struct Race : Graph {
  Player to_move(Position p) const { return static_cast<Player>(nodes[p].seat); }
  std::optional<Score> outcome(Position p) const {
    return nodes[p].children.empty() ? std::optional(evaluate(p)) : std::nullopt;
  }
  Score evaluate(Position p) const { return 10 * static_cast<Score>(nodes[p].payoffs[0]); }
};

struct BoundedParty : Party {
  static PayoffBounds payoff_bounds(Position /*p*/) { return {-1, 1}; }
};

void compare_with_reference(const AnyGame& game, int threads) {
  const auto engine =
      make_engine(game, {.threads = threads, .table_megabytes = 1, .pruning = Pruning::minimax});
  for (std::size_t start = 0; start < 3; ++start) {
    const auto seat = static_cast<std::size_t>(game.seat_to_move(node(start)));
    for (int depth = 1; depth <= 6; ++depth) {
      const double value = expectiminimax(game, node(start), depth)[seat];
      const AnyResult found = engine->search(node(start), {.depth = depth});
      REQUIRE(near(found.value, value));
      for (const auto kind : {detail::Textbook::minimax, detail::Textbook::alpha_beta})
        REQUIRE(near(
            game.searches()->textbook(game, node(start), kind, depth, {.depth = depth}, {}).value,
            value));
      REQUIRE(found.move.has_value() != game.is_chance(node(start)));
      for (const AnyResult& line : engine->best_lines(node(start), 2, {.depth = depth})) {
        if (!line.move) continue;
        REQUIRE(near(line.value,
                     expectiminimax(game, game.apply(node(start), *line.move), depth - 1)[seat]));
      }
      if (found.move)
        REQUIRE(near(expectiminimax(game, game.apply(node(start), *found.move), depth - 1)[seat],
                     value));
    }
  }
}

TEST_CASE("chance: the reference takes the mean of the rolls and the best of the moves") {
  // Half the rolls win at once; after the others, seat 1 chooses, and of two equals the first.
  const Party game{{{{.rolls = true, .children = {1, 2}, .shares = {0.5, 0.5}},
                     {.payoffs = {1, 0, 0}},
                     {.seat = 1, .children = {1, 3, 4}, .payoffs = {0, 8, 0}},
                     {.payoffs = {0, 2, 4}},
                     {.payoffs = {6, 2, 0}}}}};
  CHECK(expectiminimax(game, 0, 1) == Payoffs{0.5, 4, 0});
  CHECK(expectiminimax(game, 0, 2) == Payoffs{0.5, 1, 2});
  CHECK(ValueTable(game).solve(0).front().payoffs == Payoffs{0.5, 1, 2});
}

TEST_CASE("chance: Star1, Star2 and max-n give the reference's values") {
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    CAPTURE(seed);
    const bool cycles = seed % 2 == 0;
    const int seats = 1 + static_cast<int>(seed % 3);
    compare_with_reference(quickly(Duel{Graph::random(seed, 40, 2, cycles, 19)}), 1);
    compare_with_reference(quickly(Race{Graph::random(seed, 20, 2, cycles, 7)}), 1);
    compare_with_reference(quickly(Party{{Graph::random(seed, 30, seats, cycles, 5)}, seats}), 1);
    compare_with_reference(
        quickly(BoundedParty{{{Graph::random(seed, 20, seats, cycles, 3)}, seats}}), 1);
  }
}

TEST_CASE("chance: what a search calls exact is the game's value") {
  int proofs = 0;
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    CAPTURE(seed);
    const bool cycles = seed % 2 == 0;
    const int seats = 1 + static_cast<int>(seed % 3);
    for (const AnyGame& game :
         {quickly(Race{Graph::random(seed, 16, 2, cycles, 3)}),
          quickly(Duel{Graph::random(seed, 16, 2, cycles, 19)}),
          quickly(BoundedParty{{{Graph::random(seed, 16, seats, cycles, 3)}, seats}})}) {
      const auto engine = make_engine(game, {.table_megabytes = 0});
      const AnyResult found = engine->search(node(0), {.depth = 14});
      REQUIRE((found.exact || cycles));
      if (!found.exact) continue;
      ++proofs;
      REQUIRE(near(found.value, engine->solve(node(0)).value));
    }
  }
  CHECK(proofs > 300);  // Those without cycles, and some with.
}

TEST_CASE("chance: threads change no value, and Star pruning saves nodes") {
  const AnyGame game = quickly(Duel{Graph::random(5, 400, 2, false, 19)});
  const AnyResult plain =
      game.searches()->textbook(game, node(0), detail::Textbook::minimax, 12, {.depth = 12}, {});
  const AnyResult star1 =
      game.searches()->textbook(game, node(0), detail::Textbook::alpha_beta, 12, {.depth = 12}, {});
  CHECK(star1.nodes < plain.nodes * 3 / 4);
  const AnyResult shared =
      make_engine(game, {.threads = 3, .table_megabytes = 0, .pruning = Pruning::minimax})
          ->search(node(0), {.depth = 12});
  CHECK(shared.nodes > 5000);  // Or else no thread was started.
  CHECK(near(shared.value, plain.value));
}

Strategy strategy_of(const AnyGame& game, const Graph& graph, ValueTable<AnyGame>& table) {
  Strategy strategy(graph.nodes.size());
  for (std::size_t index = 0; index < strategy.size(); ++index) {
    if (!game.outcome(node(index)) && !game.is_chance(node(index)))
      strategy[index] = table.solve(node(index)).front().line.front().as<std::size_t>();
  }
  return strategy;
}

TEST_CASE("chance: with cycles, a solve gives the best that any strategy can be sure of") {
  for (std::uint64_t seed = 0; seed < 300; ++seed) {
    CAPTURE(seed);
    const Graph graph = Graph::random(seed, 10, 2, true, seed % 2 == 0 ? 3 : 19);
    const AnyGame game = Duel{graph};
    ValueTable<AnyGame> table(game);
    const AnyResult solved = table.solve(node(0)).front();
    REQUIRE(solved.exact);
    // If neither side can do better against the other's moves, that is the value.
    const Strategy strategy = strategy_of(game, graph, table);
    for (const int seat : {0, 1}) {
      const auto payoff = [&](std::size_t end) {
        return game.payoffs(node(end)).value_or(Payoffs(2))[static_cast<std::size_t>(seat)];
      };
      const double best = best_over(graph, seat, strategy, [&](const Strategy& other) {
        return value_of(graph, other, payoff);
      });
      REQUIRE(near(best, solved.payoffs[static_cast<std::size_t>(seat)]));
    }
  }
}

void require_equilibrium(const AnyGame& game, const Graph& graph, ValueTable<AnyGame>& table,
                         const Payoffs& values) {
  const Strategy strategy = strategy_of(game, graph, table);
  for (std::size_t seat = 0; seat < values.size(); ++seat) {
    const auto worth = [&](const Strategy& any) {
      return value_of(graph, any, [&](std::size_t end) { return graph.nodes[end].payoffs[seat]; });
    };
    REQUIRE(near(worth(strategy), values[seat]));
    REQUIRE(near(best_over(graph, static_cast<int>(seat), strategy, worth), values[seat]));
  }
}

TEST_CASE("chance: no seat gains by leaving the moves of a solve") {
  int settled = 0;
  for (std::uint64_t seed = 0; seed < 400; ++seed) {
    CAPTURE(seed);
    const int seats = 1 + static_cast<int>(seed % 3);
    const Graph graph = Graph::random(seed, 10, seats, true, seed % 2 == 0 ? 3 : 19);
    const AnyGame game =
        seed % 4 == 0 ? AnyGame(BoundedParty{{{graph}, seats}}) : Party{{graph}, seats};
    ValueTable<AnyGame> table(game);
    const AnyResult solved = table.solve(node(0)).front();
    REQUIRE((solved.exact || seats > 1));
    if (!solved.exact) continue;
    ++settled;
    require_equilibrium(game, graph, table, solved.payoffs);
  }
  CHECK(settled > 380);
}

TEST_CASE("chance: values that chase each other are not called exact") {
  // Each seat would rather that the next one stopped, but not that the one after did.
  Graph graph;
  for (std::size_t seat = 0; seat < 3; ++seat) {
    std::array<double, 3> payoffs{};
    payoffs[seat] = 1;
    payoffs[(seat + 2) % 3] = 3;
    graph.nodes.push_back(
        {.seat = static_cast<int>(seat), .children = {2 * seat + 1, (2 * seat + 2) % 6}});
    graph.nodes.push_back({.payoffs = payoffs});
  }
  CHECK(!ValueTable(Party{{graph}}).solve(0).front().exact);
}

TEST_CASE("chance: a cycle that is seldom left still gets its six decimals") {
  const auto with_exit = [](double share) {
    return Party{
        {{{.rolls = true, .children = {1, 2, 3}, .shares = {1 - share, share / 4, 3 * share / 4}},
          {.children = {0}},
          {.payoffs = {1, 0, 0}},
          {.payoffs = {0, 0, 0}}}},
        1};
  };
  const Result<std::size_t> slow = ValueTable(with_exit(1e-4)).solve(0).front();
  CHECK((slow.exact && near(slow.value, 0.25)));
  CHECK(!ValueTable(with_exit(1e-15)).solve(0).front().exact);
}

// It counts up by one or two, and so has cycles only if it may also step back.
struct Ladder {
  using Position = int;
  using Move = int;

  int top = 12;
  bool steps_back = false;

  static Position start() { return 0; }
  static int to_move(Position /*p*/) { return 0; }
  std::vector<Move> legal_moves(Position p) const {
    return steps_back && p > 0 ? std::vector{-1, 1, 2} : std::vector{1, 2};
  }
  static Position apply(Position p, Move move) { return p + move; }
  std::optional<std::array<double, 1>> outcome(Position p) const {
    return p < top ? std::nullopt : std::optional(std::array{p == top ? 1.0 : 0.0});
  }
};

struct KeyedLadder : Ladder {
  static std::uint64_t key(Position p) { return static_cast<std::uint64_t>(p); }
};

TEST_CASE("chance: a solved puzzle is played to its end, and by the shortest way") {
  const AnyResult solved =
      ValueTable<AnyGame>(KeyedLadder{{12, true}}).solve({std::in_place, 0}).front();
  CHECK((solved.value == 1 && solved.line.size() == 6));
}

TEST_CASE("chance: without a key, a small tree is solved and a cycle is refused") {
  const AnyGame tree = Ladder{};
  CHECK(ValueTable<AnyGame>(tree).solve(tree.start(), 2).size() == 2);
  CHECK(ValueTable<AnyGame>(tree).solve(tree.start()).front().value == 1);
  CHECK_THROWS_WITH_AS(ValueTable<AnyGame>(Ladder{12, true}).solve(tree.start()),
                       doctest::Contains("`key`"), std::length_error);
}

TEST_CASE("chance: a solve keeps to its limits, goes on later, and refuses what is too large") {
  const Pig pig{25};
  const double value = solve(pig, Pig::start()).value;
  ValueTable table(pig);
  int tries = 1;
  while (table.solve(Pig::start(), 1, {.nodes = 20'000}).empty()) REQUIRE(++tries < 100);
  CHECK(tries > 3);
  CHECK(near(table.look_up(Pig::start()).front().value, value, 1e-12));
  CHECK(table.look_up({40, 40, 0, false, Player::first}).empty());
  CHECK(!solve(pig, Pig::start(), {.nodes = 10}).exact);
  CHECK_THROWS_WITH_AS(ValueTable(Pig{}, 1).solve(Pig::start()), doctest::Contains("too large"),
                       std::length_error);
}

TEST_CASE("chance: the estimate of a game's size never overstates it") {
  detail::Budget budget({});
  detail::NodeCounter counter(budget);
  const Pig pig{25};
  ValueTable table(pig);
  table.solve(Pig::start());
  CHECK(!detail::surely_has_more_than(pig, Pig::start(), table.size(), 64, counter));
  CHECK(detail::surely_has_more_than(Pig{5000}, Pig::start(), 2 * table.size(), 64, counter));
}

TEST_CASE("chance: MCTS comes near the exact values, for each seat") {
  double lost = 0;
  for (std::uint64_t seed = 0; seed < 30; ++seed) {
    const int seats = 1 + static_cast<int>(seed % 3);
    Graph graph = Graph::random(seed, 12, seats, false, 1001);
    const AnyGame game = quickly(Party{{graph}, seats});
    const AnyResult found =
        make_mcts(game, {.threads = 1 + static_cast<int>(seed % 2), .seed = seed})
            ->search(node(0), {.nodes = 6000});
    const auto exact = ValueTable<AnyGame>(game).solve(node(0), 3);
    CHECK(near(found.value, exact.front().value, 150));  // Exploring costs some of the 1000.
    lost += exact.front().value - std::ranges::find(exact, found.move, &AnyResult::move)->value;
  }
  CHECK(lost / 30 < 2);
}

TEST_CASE("chance: rollouts learn which moves pay, for each seat") {
  const Party game{
      {{{.seat = 1, .children = {1, 2}}, {.payoffs = {5, 0, 0}}, {.payoffs = {0, 1, 0}}}}};
  detail::MoveAverages<Party> averages;
  Random random;
  std::size_t good_moves = 0;
  for (int rollout = 0; rollout < 1000; ++rollout) {
    const std::size_t move = averages.choose(game, 0, random);
    averages.learn(game.nodes[game.apply(0, move)].payoffs);
    good_moves += move;
  }
  CHECK((good_moves > 800 && good_moves < 900));
}

TEST_CASE("chance: MCTS keeps the best game that it has seen of a puzzle") {
  const AnyGame game = quickly(KeyedLadder{{40, false}});
  const auto tree = make_mcts(game);
  AnyPosition position = game.start();
  for (std::uint64_t nodes = 50; !game.outcome(position); nodes = 0)
    position = game.apply(position, tree->search(position, {.nodes = nodes}).line.front());
  CHECK(game.payoffs(position) == Payoffs{1});
}

TEST_CASE("chance: any limit gives a legal move, and a seed repeats a search") {
  const Pig pig;
  const Pig::Position position = parse_position(pig, "roll 6");
  StopSource stop;
  stop.request_stop();
  for (const Limits& limits : {Limits{.depth = 0}, Limits{.nodes = 0}, Limits{.time = Seconds(0)},
                               Limits{.stop = stop.get_token()}}) {
    CHECK(search(pig, position, limits).move >= Pig::roll);
    CHECK(mcts(pig, position, limits).move >= Pig::roll);
  }
  CHECK(search(pig, position, {.nodes = 500}).nodes == 500);
  const auto run = [&](std::uint64_t seed) {
    return mcts(pig, position, {.nodes = 300}, {.seed = seed}).value;
  };
  CHECK((run(1) == run(1) && run(1) != run(2)));
  CHECK_THROWS_AS(minimax(AnyGame(pig), AnyGame(pig).start(), 1), std::invalid_argument);
}

TEST_CASE("chance: dice fall as their probabilities say, and never on a roll without any") {
  const Party game{{{{.rolls = true, .children = {1, 1, 1, 1}, .shares = {0.1, 0, 0.9, 0}}, {}}}};
  Random random(3);
  std::array<int, 4> counts{};
  for (int roll = 0; roll < 10'000; ++roll) ++counts[roll_dice(game, 0, random)];
  CHECK((std::abs(counts[0] - 1000) < 100 && counts[0] + counts[2] == 10'000));
  CHECK_THROWS_WITH(parse_move(game, 0, "1"), "'1' is not a possible roll");
  CHECK_THROWS_WITH(parse_move(game, 0, "9"), "'9' is not a possible roll: choose 0 or 2");
}

}  // namespace
