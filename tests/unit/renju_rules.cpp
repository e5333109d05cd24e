#include <damier/games/in_a_row.hpp>

#include "reference/renju.hpp"
#include "support.hpp"

namespace {

// Black's stones and white's, with black to move.
InARow::Position renju_board(const InARow& game, const char* black, const char* white = "") {
  std::array<std::vector<Cell>, 2> cells;
  for (std::size_t side = 0; side < 2; ++side) {
    for (const std::string_view word : detail::split_words(side == 0 ? black : white))
      cells[side].push_back(detail::parse_cell(word, game.rows(), game.columns()));
  }
  return game.set_up(cells[0], cells[1], Player::first);
}

TEST_CASE("renju: black is told why a cell is forbidden") {
  const InARow game({.renju = true});
  const auto refusal = [&](const char* black, const char* white, const char* move) {
    return error_of([&] { game.parse_move(renju_board(game, black, white), move); });
  };
  CHECK(has(refusal("f8 g8 h6 h7", "", "h8"), "two open threes"));
  CHECK(has(refusal("e8 f8 g8 h5 h6 h7", "d8 h4", "h8"), "two fours"));
  CHECK(has(refusal("e8 g8 i8 k8", "", "h8"), "two fours"));
  CHECK(has(refusal("e8 f8 g8 i8 j8", "", "h8"), "six or more"));
  CHECK(refusal("e8 f8 g8 h6 h7", "d8", "h8").empty());            // A four and a three.
  CHECK(refusal("f8 g8 h6 h7", "e8", "h8").empty());               // One three is shut.
  CHECK(refusal("e8 f8 g8 i8 j8 h4 h5 h6 h7", "", "h8").empty());  // A five comes first.
  CHECK(has(error_of([] { InARow({6, 7, 4, true, false, true}); }), "five in a row"));
}

TEST_CASE("renju: a longer line wins for white only, and a forbidden block loses") {
  const InARow game({.renju = true});
  CHECK(InARow::outcome(parse_position(game, "a15 a1 c15 b1 e15 c1 g15 e1 i15 f1 k15 d1")) == loss);
  const auto cornered = renju_board(game, "f8 g8 h6 h7 m13", "i9 j10 k11 l12");
  CHECK(game.bounds(cornered, draw) == Bounds{loss_in(2), loss_in(2)});
  for (const int move : game.forced_moves(cornered)) CHECK(game.legal_moves(cornered).has(move));

  const InARow strip({.rows = 1, .columns = 6, .renju = true});
  CHECK(InARow::outcome(renju_board(strip, "a1 b1 c1 e1 f1")) == draw);
}

TEST_CASE("renju: the legal moves are those of the rules as they are written") {
  Random random(1);
  int forbidden = 0;
  for (int round = 0; round < 150; ++round) {
    const InARow game(
        {.rows = round % 3 == 0 ? 17 : 9, .columns = round % 3 == 0 ? 16 : 9, .renju = true});
    std::array<std::vector<Cell>, 2> stones;
    for (int place = 0; place < game.rows() * game.columns(); ++place) {
      const Cell cell{place / game.columns(), place % game.columns()};
      if (random.chance(0.15 + 0.05 * (round % 5)))
        stones[random.chance(0.85) ? 0 : 1].push_back(cell);
    }
    const auto position = game.set_up(stones[0], stones[1], Player::first);
    if (InARow::outcome(position)) continue;
    const reference::RenjuBoard board(detail::pieces_of(game, position));
    const auto legal = game.legal_moves(position);
    for (int place = 0; place < game.rows() * game.columns(); ++place) {
      const Cell cell{place / game.columns(), place % game.columns()};
      if (game.stone_at(position, cell)) continue;
      CAPTURE(game.format_position(position) + game.format_cell(cell));
      const bool expected = board.is_forbidden(cell);
      REQUIRE(legal.has(game.move_at(cell)) != expected);
      REQUIRE(game.foul_at(position, cell).has_value() == expected);
      forbidden += expected ? 1 : 0;
    }
  }
  CHECK(forbidden > 200);
}

TEST_CASE("in_a_row: rows may count upwards, and columns may be letters") {
  const InARow up({.rows_up = true});
  CHECK(up.cell_of(up.parse_move(up.start(), "b1")) == Cell{14, 1});
  CHECK(up.format_move(up.move_at({0, 0})) == "a15");
  CHECK(has(up.format_position(parse_position(up, "a1")), " 1  X"));
  const InARow four({6, 7, 4, true});
  CHECK(parse_position(four, "ddEc") == parse_position(four, "4453"));
}

}  // namespace
