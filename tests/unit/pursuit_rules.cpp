#include <damier/games/pursuit.hpp>

#include "support.hpp"

namespace {

TEST_CASE("pursuit: steps stay on the grid and off the walls") {
  const Pursuit game(read_text("O.#\n.#X\n...\n", Maze::read));
  CHECK(format_moves(game, detail::to_vector<Pursuit>(game.legal_moves(game.start()))) ==
        "b1 b3 c3");
  CHECK(has(error_of([&] { parse_position(game, "b2"); }), "a wall"));
  CHECK(has(error_of([&] { parse_position(game, "d2"); }), "off the board"));
  CHECK(has(error_of([&] { parse_position(game, "c2"); }), "one step"));
  CHECK(has(error_of([&] { parse_position(game, "b1 b1 a1"); }), "after the end"));
  CHECK(Pursuit(Maze::open(1, 30)).format_move(26) == "aa1");
}

TEST_CASE("pursuit: a capture on the last move counts, and otherwise the limit draws") {
  const Pursuit game(Maze::open(1, 3), 2);
  CHECK(game.outcome(parse_position(game, "b1 b1")) == loss);
  const Pursuit short_game(Maze::open(1, 3), 1);
  CHECK(short_game.outcome(parse_position(short_game, "b1")) == draw);
  const Pursuit walled_in(read_text("O.#X", Maze::read));
  CHECK(walled_in.outcome(walled_in.start()) == draw);
  CHECK(short_game.legal_moves(parse_position(short_game, "b1")).empty());
  CHECK(has(error_of([&] { walled_in.parse_move(walled_in.start(), "c1"); }), "after the end"));
  for (const int limit : {-1, Pursuit::max_limit + 1})
    CHECK(has(error_of([&] { Pursuit(Maze::open(2, 2), limit); }), "a limit of"));
}

TEST_CASE("pursuit: a maze reads alike however it was saved") {
  const auto drawing = [](const std::string& text) {
    const Pursuit game(read_text(text, Maze::read));
    return game.format_position(game.start());
  };
  CHECK(drawing("#..X\n....\nO.#.\n") == "#..X\n....\nO.#.\n");
  CHECK(drawing("\xef\xbb\xbf\r\n#  x  \r\n\r\no #\r\n\r\n") == "#..X\n....\nO.#.\n");
  CHECK(drawing("#...\n....\n..#") == "#..X\n....\nO.#.\n");
}

TEST_CASE("pursuit: a bad maze is refused with the line and column") {
  const auto fault = [](const std::string& text) {
    return error_of([&] { read_text(text, Maze::read); });
  };
  CHECK(has(fault("\n...\n.?.\n"), "line 3, column 2: '?'"));
  CHECK(has(fault("X..\n..X\n"), "line 2, column 3: a second X"));
  CHECK(has(fault("..#\n...\n"), "line 1, column 3: X would start on a wall"));
  CHECK(has(fault(".\t.\n...\n"), "a tab"));
  CHECK(has(fault("..O\n"), "one cell"));
  CHECK(has(fault(std::string(201, '.')), "line 1, column 201"));
  CHECK(has(fault("\n\n"), "empty"));
  CHECK(has(fault("X" + std::string(200, '\n') + "O"), "line 201, column 1"));
  CHECK(has(fault(std::string(20'000, '\n')), "too long"));
  for (const Cell size : {Cell{1, 1}, Cell{0, 5}, Cell{201, 5}})
    CHECK(has(error_of([&] { Maze::open(size.row, size.column); }), "the limit"));
}

TEST_CASE("pursuit: a random maze has walls, and is connected") {
  for (std::uint64_t seed = 0; seed < 50; ++seed) {
    const Pursuit game(Maze::random(7, 9, seed));
    std::vector<int> reached{game.start().own};
    for (std::size_t next = 0; next < reached.size(); ++next) {
      for (const int cell : game.legal_moves({reached[next], -1, 1})) {
        if (!detail::contains(reached, cell)) reached.push_back(cell);
      }
    }
    CHECK(reached.size() * reached.size() == game.position_count());
    CHECK(reached.size() < 63);
  }
}

}  // namespace
