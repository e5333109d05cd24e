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

TEST_CASE("solve: Reversi agrees with minimax") { check_solver(trained_reversi(), 50, 15); }
TEST_CASE("solve: Kalah, with its extra turns, agrees with minimax") {
  check_solver(kalah::Kalah{{{{{{1}}}}}}, 4, 10);
}

TEST_CASE("solve: N-in-a-row agrees with minimax, whatever the rules") {
  for (const bool exact : {false, true}) {
    check_solver(InARow({3, 3, 3, false, exact}), 0, 12);
    check_solver(InARow({3, 4, 3, false, exact}), 2, 12);
    check_solver(InARow({4, 4, 4, false, exact}), 6, 12);
    check_solver(InARow({1, 9, 2, false, exact}), 0, 6);
    check_solver(InARow({5, 5, 4, false, exact}), 15, 12);
    check_solver(InARow({7, 7, 5, false, exact}), 41, 6);
    check_solver(InARow({4, 5, 4, true, exact}), 7, 12);
    check_solver(InARow({5, 4, 3, true, exact}), 6, 12);
    check_solver(InARow({6, 7, 4, true, exact}), 28, 20);
    check_solver(InARow({9, 9, 6, true, exact}), 70, 6);
  }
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
  const auto position = random_position(game, 40, random);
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
