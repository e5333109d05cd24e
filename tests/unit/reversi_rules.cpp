#include <damier/games/reversi/detail/access.hpp>
#include <damier/games/reversi/trained.hpp>
#include <damier/search/detail/context.hpp>
#include <damier/search/minimax.hpp>
#include <damier/search/perft.hpp>

#include "reversi_boards.hpp"
#include "support.hpp"

namespace {

namespace bits = detail::reversi;

// Square by square.
std::uint64_t naive_flips(std::uint64_t own, std::uint64_t other, int square) {
  std::uint64_t flipped = 0;
  for (int direction = 0; direction < 9 && ((own | other) & bits::bit(square)) == 0; ++direction) {
    std::uint64_t run = 0;
    for (int away = 1; direction != 4; ++away) {
      const int row = square / 8 + away * (direction / 3 - 1);
      const int column = square % 8 + away * (direction % 3 - 1);
      const std::uint64_t disc =
          row >= 0 && row < 8 && column >= 0 && column < 8 ? bits::bit(8 * row + column) : 0;
      if ((own & disc) != 0) flipped |= run;
      if ((other & disc) == 0) break;
      run |= disc;
    }
  }
  return flipped;
}

TEST_CASE("reversi: each set of kernels agrees with a naive implementation") {
  Random random(1);
  for (int board = 0; board < 3000; ++board) {
    const std::uint64_t filled =
        random.next() | (board % 2 == 0 ? random.next() : 0) | (board % 3 == 0 ? random.next() : 0);
    const std::uint64_t own = filled & random.next() & (board % 5 == 0 ? random.next() : filled);
    const std::uint64_t other = filled & ~own;
    std::uint64_t legal = 0;
    bool same = true;
    for (int square = 0; square < 64; ++square) {
      if ((filled & bits::bit(square)) != 0) continue;
      const std::uint64_t flipped = naive_flips(own, other, square);
      for_each_set(
          [&](auto set) { same = same && bits::flips(set, own, other, square) == flipped; });
      legal |= flipped != 0 ? bits::bit(square) : 0;
    }
    for_each_set([&](auto set) { same = same && bits::legal_squares(set, own, other) == legal; });
    REQUIRE(same);
  }
}

TEST_CASE("reversi: each set of kernels tells who can play on the squares of a pattern") {
  Random random(5);
  for (int board = 0; board < 600; ++board) {
    const auto position = board_with(1 + board % 60, random);
    const std::uint64_t own = position.own();
    const std::uint64_t other = position.other();
    const auto digit_at = [&](int square) {
      if (((own | other) & bits::bit(square)) != 0) return (own & bits::bit(square)) != 0 ? 4 : 5;
      return (naive_flips(own, other, square) != 0 ? 1 : 0) +
             (naive_flips(other, own, square) != 0 ? 2 : 0);
    };
    std::array<std::uint16_t, bits::access_count> wanted{};
    for (std::size_t pattern = 0; pattern < wanted.size(); ++pattern) {
      for (std::size_t digit = bits::access_digits; digit-- > 0;) {
        const int square = bits::shape_square(bits::access_shapes[pattern / 8], digit,
                                              static_cast<int>(pattern % 8));
        wanted[pattern] = static_cast<std::uint16_t>(6 * wanted[pattern] + digit_at(square));
      }
    }
    for_each_set([&](auto set) {
      CHECK(bits::access_of(set, own, other, position.legal_squares(),
                            bits::legal_squares(other, own))
                .of == wanted);
    });
  }
}

TEST_CASE("reversi: each set of kernels solves the last moves as minimax does") {
  Random random(3);
  for (int board = 0; board < 6000; ++board) {
    const auto position = board_with(board % 10 == 0 ? 1 + board / 10 % 6 : 3, random);
    const Score value = minimax(Reversi(), position, 20);
    bool right = true;
    for_each_set([&](auto set) {
      for (const Score target : {value - 1, value, value + 1, value + 2}) {
        std::uint64_t nodes = 0;
        right = right && bits::reaches_in_last_moves<6>(set, position.own(), position.other(),
                                                        target, nodes) == (value >= target);
      }
    });
    REQUIRE(right);
  }
}

TEST_CASE("reversi: each set of kernels makes and ranks children as `apply` and `priority` do") {
  Random random(4);
  for (int board = 0; board < 2000; ++board) {
    const auto position = board_with(1 + board % 30, random);
    if (position.legal_squares() == 0) continue;
    std::vector<int> moves = detail::to_vector<Reversi>(Reversi::legal_moves(position));
    moves.resize(std::min(moves.size(), bits::Brood::most));
    detail::sort_best_first(moves, [&](int move) {
      return Reversi::priority(position, move, Reversi::apply(position, move));
    });
    bool same = true;
    for_each_set([&](auto set) {
      bits::Brood brood{};
      bits::breed_moves(set, position.own(), position.other(), position.legal_squares(), brood);
      for (const int move : moves) {
        const auto child = Reversi::apply(position, move);
        const std::size_t place = brood.take_best();
        same = same && brood.own[place] == child.own() && brood.other[place] == child.other() &&
               brood.moves[place] == child.legal_squares();
      }
    });
    REQUIRE(same);
  }
}

TEST_CASE("reversi: perft gives the known counts") {
  int depth = 0;
  for (const std::uint64_t leaves :
       {1U, 4U, 12U, 56U, 244U, 1396U, 8200U, 55092U, 390216U, 3005288U}) {
    CHECK(perft(Reversi(), Reversi::start(), depth++) == leaves);
  }
}

TEST_CASE("reversi: a blocked side passes, and the game ends when both are blocked") {
  const auto blocked = Reversi::parse_position("e6f6c4c5c6d6g7f4g4g6e7h8h6g5g8f8");
  CHECK(!Reversi::outcome(blocked));
  CHECK(detail::to_vector<Reversi>(Reversi::legal_moves(blocked)) == std::vector{Reversi::pass});
  const std::string moves = "e6f6c4c5c6d6g7f4g4g6e7h8h6g5g8f8";
  const auto passed = Reversi::apply(blocked, Reversi::pass);
  const int reply = Reversi::legal_moves(passed)[0];
  for (const char* pass : {"", "pass", "PA", "ps", "--"})
    CHECK(Reversi::parse_position(moves + pass + Reversi::format_move(reply)) ==
          Reversi::apply(passed, reply));
  const auto wiped_out = Reversi::parse_position("d3c3b3d2e1d6d7e3f4");
  CHECK(Reversi::outcome(wiped_out) == -64);
  CHECK(Reversi::legal_moves(wiped_out).empty());
  CHECK(Reversi::outcome({0xff, 0xff00000000000000, Player::first}) == draw);
}

TEST_CASE("reversi: stable discs are never flipped") {
  Random random(2);
  std::uint64_t ever_stable = 0;
  for (int game = 0; game < 200; ++game) {
    std::uint64_t stable = 0;
    for (auto position = Reversi::start(); !Reversi::outcome(position);) {
      ever_stable |= stable |=
          bits::stable_discs(position.own(), position.own() | position.other());
      const int move = random.pick(Reversi::legal_moves(position));
      REQUIRE((Reversi::flips(position, move) & stable) == 0);
      position = Reversi::apply(position, move);
    }
  }
  CHECK(ever_stable == ~std::uint64_t{0});
}

TEST_CASE("reversi: a move is read in every form, and refused with its reason") {
  for (const char* text : {"3 4", "34", "3,4", "(3,4)", "d3", "D3", " 3\t4 "})
    CHECK(parse_move(Reversi(), Reversi::start(), text) == 19);
  const std::map<std::string, std::string> refused{
      {"4 4", "taken"},        {"1 1", "flips no disc"},       {"9 1", "off the board"},
      {"i1", "off the board"}, {"pass", "a move is possible"}, {"hello", "not a move"},
      {"", "not a move"},      {"0 1", "off the board"},       {"1 0", "off the board"},
      {"1 ?", "not a move"}};
  for (const auto& entry : refused)
    CHECK(has(error_of([&] { Reversi::parse_move(Reversi::start(), entry.first); }), entry.second));
  CHECK(has(error_of([] { Reversi::parse_position("d3c3b3d2e1d6d7e3f4a1"); }),
            "move 10: 'a1' comes after the end"));
}

TEST_CASE("reversi: a board is read as OBF has it") {
  const std::string line = bits::format_board(Reversi::parse_position("f5"));
  CHECK(Reversi::parse_position(line + "; D6:+0;") == Reversi::parse_position("F5"));
  CHECK(Reversi::parse_position(detail::lower_case(line)) == Reversi::parse_position("f5"));
  std::string lettered = line + " and a remark";
  for (const auto& [from, to] : {std::pair{'-', '.'}, {'X', 'b'}, {'O', 'w'}})
    std::ranges::replace(lettered, from, to);
  CHECK(Reversi::parse_position(lettered) == Reversi::parse_position("f5"));
  CHECK(Reversi::parse_position("X" + line.substr(1)).discs(Player::first) % 2 == 1);
  CHECK(has(error_of([&] { Reversi::parse_position(line.substr(3)); }), "this has 62"));
  CHECK(has(error_of([&] { Reversi::parse_position("-Z" + line.substr(2)); }), "square 2"));
  CHECK(has(error_of([&] { Reversi::parse_position(line.substr(0, 65) + "Q"); }),
            "the side to move"));
  CHECK_THROWS_AS(Reversi::Position(1, 1, Player::first), std::invalid_argument);
}

TEST_CASE("reversi: moves after a board are played, and its scores are not") {
  const std::string board = "O--OOOOX-OOOOOOXOOXXOOOXOOXOOOXXOOOOOOXX---OOOOX----O--X-------- X";
  const auto start = Reversi::parse_position(board);
  const auto after = detail::apply_all(Reversi(), start, Reversi::parse_moves(start, "a2b1c1"));
  CHECK(Reversi::legal_moves(after)[0] == Reversi::pass);
  for (const char* moves : {" A2B1C1", "a2b1c1", " a2 b1, c1; B6:+38;", " A2B1C1 % a note"})
    CHECK(Reversi::parse_position(board + moves) == after);
  for (const char* rest : {"; A2:+38; C7:+36;", " +38", " % best is a2", " FFO #40"})
    CHECK(Reversi::parse_position(board + rest) == start);
  CHECK(has(error_of([&] { Reversi::parse_position(board + " A2H8"); }), "move 2: 'H8'"));
  CHECK(has(error_of([&] { Reversi::parse_position(board + " then a2"); }), "move 1: 'th'"));
  CHECK(has(error_of([&] { Reversi::parse_position(std::string(64, '-') + "O X"); }), "has 66"));
}

TEST_CASE("reversi: the trained evaluation sees a board and its mirror image alike") {
  const PatternReversi game = trained_reversi();
  const auto mirror = [](std::uint64_t discs) {
    std::uint64_t image = 0;
    for (int square = 0; square < 64; ++square)
      image |= (discs >> square) % 2 << (square % 8 * 8 + square / 8);
    return image;
  };
  Random random(3);
  for (int plies = 0; plies < 58; ++plies) {
    const auto position = random_position(game, plies, random);
    CHECK(game.evaluate(position) ==
          game.evaluate({mirror(position.own()), mirror(position.other()), Player::first}));
  }
}

}  // namespace
