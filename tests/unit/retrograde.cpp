#include <damier/games/in_a_row.hpp>
#include <damier/games/pursuit.hpp>
#include <damier/search/engine.hpp>
#include <damier/search/retrograde.hpp>

#include "support.hpp"

namespace {

TEST_CASE("retrograde: the known values of open grids") {
  const auto value = [](int rows, int columns) {
    const Pursuit game(Maze::open(rows, columns));
    return Retrograde(game).value(game.start());
  };
  int columns = 1;
  for (const Score score : {win_in(1), loss_in(2), win_in(3), loss_in(6), win_in(7), loss_in(10),
                            win_in(11), loss_in(14)})
    CHECK(value(1, ++columns) == score);
  CHECK(value(2, 2) == win_in(1));
  for (const Cell size : {Cell{2, 3}, Cell{3, 3}, Cell{7, 9}, Cell{10, 10}})
    CHECK(value(size.row, size.column) == draw);
}

TEST_CASE("retrograde: it agrees with solve and minimax on random mazes and limits") {
  Random random(1);
  for (int round = 0; round < 40; ++round) {
    const Pursuit game(Maze::random(1 + round % 4, 4 + round % 3, random.next()),
                       1 + static_cast<int>(random.below(16)));
    const Retrograde table(game);
    Oracle oracle(game);
    Engine engine(game, {.table_megabytes = 1});
    for (int plies = 0; plies < game.limit(); ++plies) {
      const auto position = random_position(game, plies, random);
      check_solved(game, oracle, position, table.best(position, random.next()));
      CHECK(engine.solve(position).score == table.value(position));
      if (position.clock < 6) CHECK(minimax(game, position, 6) == table.value(position));
    }
  }
}

TEST_CASE("retrograde: it walks a game that has only a key") {
  const InARow game({3, 3, 3});
  const Retrograde table(game);
  CHECK(table.size() == 5478);
  CHECK(table.value(game.start()) == draw);
  CHECK(table.value(parse_position(game, "b2 b1")) == win_in(5));
  CHECK(Retrograde(Carousel()).value(Carousel().start()) == draw);
  CHECK_THROWS_AS(Retrograde(InARow({4, 4, 4}), {}, 10'000), std::length_error);
  CHECK_THROWS_AS(Retrograde(Pursuit(Maze::open(200, 200))), std::length_error);
}

TEST_CASE("retrograde: a key need not tell two sides apart that play alike") {
  const KeyedNim game{{14}};
  const Retrograde table(game);
  Oracle oracle(game);
  for (int stones = 1; stones <= game.pile; ++stones) {
    for (const Player mover : {Player::first, Player::second})
      check_solved(game, oracle, {stones, mover}, table.best({stones, mover}));
  }
}

TEST_CASE("retrograde: its traps catch a random mover") {
  const Pursuit game(Maze::open(10, 10), 200);
  const Retrograde table(game);
  Random random(2);
  int captures = 0;
  for (int round = 0; round < 100; ++round) {
    const auto hunter = static_cast<Player>(round % 2);
    auto position = game.start();
    while (!game.outcome(position)) {
      position = Pursuit::apply(position, position.mover == hunter
                                              ? table.best(position, random.next()).line.front()
                                              : random.pick(game.legal_moves(position)));
    }
    CHECK((game.outcome(position) == draw || position.mover != hunter));
    captures += game.outcome(position) == loss ? 1 : 0;
  }
  CHECK(captures >= 95);
}

}  // namespace
