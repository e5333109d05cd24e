// Each search at the edges of what it may be asked: finished games, soft times, seeds, long lines.
#include <damier/games/in_a_row.hpp>
#include <damier/games/pursuit.hpp>
#include <damier/games/reversi/trained.hpp>
#include <damier/play/computer.hpp>
#include <damier/search/depth_table.hpp>
#include <set>

#include "support.hpp"

namespace {

using detail::Textbook;

TEST_CASE("limits: a finished game has its value and no move, in every search") {
  const Nim game{0};
  for (const auto& result : {solve(game, game.start()),
                             detail::textbook_search(game, game.start(), Textbook::minimax, 1, {})})
    CHECK((!result.move && result.exact && result.score == loss));
  CHECK(solve_weak(game, game.start()).score == -1);
  const Pursuit chase(Maze::open(2, 2), 0);
  CHECK(!Retrograde(chase).best(chase.start()).move);
}

TEST_CASE("limits: a stopped weak solve claims nothing") {
  const auto result = solve_weak(Nim{13}, Nim{13}.start(), {.nodes = 1});
  CHECK((!result.exact && result.score == 0 && is_legal_line(Nim(), Nim().start(), result)));
  const InARow game({4, 5, 4, true});
  CHECK(!solve_weak(game, game.start(), {.nodes = 1000}).exact);
}

TEST_CASE("limits: after the soft time no new depth begins") {
  const Limits limits{.soft_time = Seconds(0)};
  CHECK(search(Nim{40}, Nim{40}.start(), limits).depth == 1);
  CHECK(detail::textbook_search(Nim{40}, Nim{40}.start(), Textbook::minimax, 1, limits).depth == 1);
  CHECK(mcts(Nim{400}, Nim{400}.start(), limits).nodes == 64);
}

TEST_CASE("limits: an obvious move gets less of a flexible time, and a close call more") {
  const auto after = [](std::uint64_t on_first, std::uint64_t on_others) {
    detail::Patience patience;
    patience.after({on_first, on_others});
    return patience.after({on_first, on_others});
  };
  CHECK(after(990, 10) < 0.3);
  CHECK(after(600, 400) == doctest::Approx(1).epsilon(0.01));
  CHECK(after(10, 990) == 3);
  for (const bool flexible : {false, true}) {
    detail::Budget budget({.soft_time = Seconds(1000), .flexible = flexible});
    budget.set_patience(0);
    CHECK(budget.soft_time_passed() == flexible);
  }
}

TEST_CASE("limits: a solve with a ladder can be stopped on any rung") {
  const PatternReversi game = trained_reversi();
  Random random(7);
  const auto position = random_position(game, 41, random);
  Engine engine(game, {.table_megabytes = 1, .pruning = Pruning::selective});
  const auto whole = engine.search(position, {.time = Seconds(1000)});
  REQUIRE(whole.exact);
  engine.clear();
  CHECK(!engine.solve(position, {.soft_time = Seconds(0)}).exact);
  for (std::uint64_t nodes = 100; nodes < whole.nodes / 2; nodes *= 2) {
    engine.clear();
    const auto stopped = engine.search(position, {.nodes = nodes, .time = Seconds(1000)});
    CHECK((!stopped.exact && is_legal_line(game, position, stopped)));
  }
  CHECK(engine.solve(position).score == whole.score);
}

TEST_CASE("limits: a seed varies the move among equals, and never the score") {
  const Reversi game;
  std::set<int> moves;
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    const auto result =
        search(game, Reversi::start(), {.depth = 3}, {.table_megabytes = 0, .seed = seed});
    CHECK(result.score == minimax(game, Reversi::start(), 3));
    moves.insert(result.line.front());
  }
  CHECK(moves.size() > 1);
}

TEST_CASE("limits: a table's memory is offered to the application once") {
  static std::size_t offered = 0;
  const Engine engine(
      Carousel(),
      {.table_megabytes = 1, .prepare_memory = [](void*, std::size_t bytes) { offered += bytes; }});
  CHECK(offered == 1 << 20);
}

TEST_CASE("limits: a game without a move or an outcome is reported") {
  struct Stuck : Nim {
    static std::optional<Score> outcome(Position /*position*/) { return std::nullopt; }
  };
  CHECK(has(error_of([] { search(Stuck{{0}}, Stuck{{0}}.start(), {}); }), "no legal move"));
}

TEST_CASE("limits: the depth table reports each row, and ends at a proof") {
  int reported = 0;
  const auto rows = depth_table(Nim{5}, Nim{5}.start(),
                                {.limits = {}, .report = [&](const DepthRow&) { ++reported; }});
  CHECK(reported == std::ssize(rows));
  CHECK(std::ranges::count(rows, true, &DepthRow::exact) == 3);
  for (const DepthRow& row : rows) CHECK(row.exact == (row.score == win_in(3)));
}

TEST_CASE("limits: a selective search stops deepening once its win has stood") {
  const InARow game;
  const auto position = parse_position(game, "h8 a1 i8 a15 j9 o1 j10 o15 g10 a8");
  const auto result = search(game, position, {.nodes = 3'000'000}, {.pruning = Pruning::selective});
  CHECK((is_win(result.score) && result.nodes < 3'000'000));
}

TEST_CASE("limits: MCTS stops at a depth, reports on the way, and keeps its tree for two plies") {
  Mcts tree(Reversi{});
  int reported = 0;
  const auto first = tree.search(Reversi::start(), {.depth = 6}, [&](const Result<int>& result) {
    CHECK(std::exchange(reported, result.depth) < result.depth);
  });
  REQUIRE((first.depth >= 6 && reported == first.depth));
  CHECK(tree.search(Reversi::start(), {.nodes = 0}).line == first.line);
  const auto later = Reversi::apply(Reversi::apply(Reversi::start(), first.line[0]), first.line[1]);
  CHECK(tree.search(later, {.nodes = 0}).line ==
        std::vector(first.line.begin() + 2, first.line.end()));
}

TEST_CASE("limits: MCTS on several threads agrees on a proof") {
  const auto result = mcts(Nim{10}, Nim{10}.start(), {.nodes = 100'000}, {.threads = 3});
  CHECK((result.move == 2 && is_win(result.score)));
}

TEST_CASE("limits: a retrograde table reports progress, and names what it cannot hold") {
  std::vector<double> fractions;
  const Retrograde table(Pursuit(Maze::open(17, 17)),
                         [&](double done) { fractions.push_back(done); });
  CHECK((fractions.size() > 1 && std::ranges::is_sorted(fractions) && fractions.back() == 1));
  CHECK_THROWS(Retrograde(KeyedNim{{9}}).value({10, Player::first}));
  CHECK(has(error_of([] { Retrograde(KeyedNim{{40'000}}); }), "too many plies"));
}

}  // namespace
