#include <damier/games/in_a_row.hpp>
#include <damier/games/pursuit.hpp>
#include <damier/games/reversi/trained.hpp>
#include <damier/search/engine.hpp>

#include "library/kalah.hpp"
#include "support.hpp"

namespace {

// Each engine is kept from position to position, and has been stopped in mid-search before.
template <class G>
void check_solver(const G& game, int plies, int positions) {
  Oracle oracle(game);
  for (const Options options :
       {Options{1, 1}, Options{1, 0, Pruning::selective}, Options{3, 1, Pruning::selective}}) {
    Engine<G> engine(game, options);
    Random random(1);
    for (int round = 0; round < positions; ++round) {
      const auto position = random_position(game, plies + round % 3, random);
      if (game.outcome(position)) continue;
      engine.search(position, {.nodes = random.below(300)});
      engine.solve(position, {.nodes = random.below(300)});
      const auto weak = engine.solve_weak(position);
      CHECK(weak.score == detail::sign(oracle.value(position)));
      CHECK(detail::sign(oracle.value_of(position, weak.line.front())) == weak.score);
      check_solved(game, oracle, position, engine.solve(position));
      if (round % 2 == 0) engine.clear();
      check_solved(game, oracle, position, engine.search(position, {.time = Seconds(1000)}));
    }
  }
}

TEST_CASE("solve: Reversi agrees with minimax") { check_solver(trained_reversi(), 51, 12); }
TEST_CASE("solve: Kalah, with its extra turns, agrees with minimax") {
  check_solver(kalah::Kalah{{{{{{1}}}}}}, 8, 10);
}

TEST_CASE("solve: N-in-a-row agrees with minimax, whatever the rules") {
  for (const bool exact : {false, true}) {
    check_solver(InARow({3, 3, 3, false, exact}), 0, 12);
    check_solver(InARow({3, 4, 3, false, exact}), 2, 12);
    check_solver(InARow({4, 4, 4, false, exact}), 8, 9);
    check_solver(InARow({1, 9, 2, false, exact}), 0, 6);
    check_solver(InARow({5, 5, 4, false, exact}), 17, 9);
    check_solver(InARow({7, 7, 5, false, exact}), 41, 6);
    check_solver(InARow({4, 5, 4, true, exact}), 9, 9);
    check_solver(InARow({5, 4, 3, true, exact}), 6, 12);
    check_solver(InARow({6, 7, 4, true, exact}), 30, 20);
    check_solver(InARow({9, 9, 6, true, exact}), 72, 4);
  }
}

TEST_CASE("solve: N-in-a-row agrees with minimax on random small rules") {
  Random random(8);
  for (int round = 0; round < 40; ++round) {
    const auto up_to = [&](int most) {
      return 1 + static_cast<int>(random.below(static_cast<std::size_t>(most)));
    };
    InARowRules rules{up_to(6), up_to(6), 1, round % 4 != 0, round % 5 == 0};
    rules.align = up_to(std::min(5, std::max(rules.rows, rules.columns)));
    const InARow game(rules);
    Oracle oracle(game);
    const auto position = random_position(game, rules.rows * rules.columns - 10, random);
    if (position.empties <= 12)
      check_solved(game, oracle, position, solve(game, position, {}, {.table_megabytes = 1}));
  }
}

TEST_CASE("solve: a quick win is found on a large board") {
  const InARow game;
  CHECK(solve(game, parse_position(game, "h8 a1 i8 a15 j8 o1"), {.nodes = 1'000'000}).score ==
        win_in(3));
}

TEST_CASE("solve: pursuit agrees with minimax, whatever the limit") {
  for (int seed = 0; seed < 12; ++seed)
    check_solver(Pursuit(Maze::random(2 + seed % 3, 5, static_cast<std::uint64_t>(seed)), 4 + seed),
                 0, 6);
}

TEST_CASE("solve: a search stopped at any node leaves the table true") {
  const PatternReversi game = trained_reversi();
  Oracle oracle(game);
  Random random(6);
  const auto position = random_position(game, 51, random);
  Engine engine(game, {.table_megabytes = 0});
  for (std::uint64_t nodes = 1; nodes < 400; ++nodes) {
    engine.clear();
    engine.search(position, {.nodes = nodes});
    engine.solve(position, {.nodes = nodes});
    REQUIRE(engine.solve(position).score == oracle.value(position));
  }
}

TEST_CASE("solve: the selective ladder leaves the proof exact") {
  const PatternReversi game = trained_reversi();
  Random random(7);
  const auto position = random_position(game, 41, random);
  REQUIRE(Reversi::moves_left(position) == 19);
  CHECK(solve(game, position).score == solve(Reversi(), position).score);
}

TEST_CASE("solve: known values") {
  const auto value = [](const InARowRules& rules) {
    return solve(InARow(rules), InARow(rules).start()).score;
  };
  CHECK(value({1, 1, 1}) == win_in(1));
  CHECK(value({3, 3, 3}) == draw);
  CHECK(value({4, 3, 3}) == win_in(7));
  CHECK(value({4, 4, 3}) == win_in(5));
  CHECK(value({5, 4, 4}) == draw);
  CHECK(value({4, 5, 4, true}) == draw);
  CHECK(value({4, 6, 4, true}) == loss_in(24));
  CHECK(solve(Nim{13}, Nim{13}.start()).score == win_in(7));
  CHECK_THROWS_AS(solve(Carousel(), Carousel().start()), std::length_error);
}

}  // namespace
