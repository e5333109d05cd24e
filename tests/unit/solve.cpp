#include <damier/games/in_a_row.hpp>
#include <damier/games/pursuit.hpp>
#include <damier/games/reversi/trained.hpp>
#include <damier/search/engine.hpp>

#include "library/kalah.hpp"
#include "reference/in_a_row.hpp"
#include "reversi_boards.hpp"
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
      const auto whole = engine.solve_line(position);
      check_solved(game, oracle, position, whole);
      auto end = position;
      for (const auto move : whole.line) {
        CHECK(oracle.value_of(end, move) == oracle.value(end));
        end = game.apply(end, move);
      }
      CHECK(game.outcome(end));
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

TEST_CASE("solve: N-in-a-row agrees with brute force under every small set of rules") {
  std::vector<InARowRules> all = reference::small_rules(5);
  // Rules that share their tables come together, since those are slow to make.
  std::ranges::sort(all, {},
                    [](const InARowRules& rules) { return 2 * rules.align + rules.exact; });
  InARow game;
  Random random(8);
  int compared = 0;
  for (const InARowRules& rules : all) {
    game = game.with_rules(rules);
    Engine engine(game, {.table_megabytes = 0, .pruning = Pruning::selective});
    for (int round = 0; round < 3; ++round)
      compared += reference::compare_a_game(engine, 6, random);
  }
  CHECK(compared > 3000);
}

// Whether the maker can fill a line of the reference's board, if the breaker's lines count for
// nothing.
bool maker_wins(reference::InARowBoard& board, bool maker_moves) {
  const std::vector<Cell> moves = board.moves();
  for (const Cell move : moves) {
    if (maker_moves && board.wins(move)) return true;
    board.toggle(move);
    const bool wins = maker_wins(board, !maker_moves);
    board.toggle(move);
    if (wins == maker_moves) return wins;
  }
  return !maker_moves && !moves.empty();
}

TEST_CASE("solve: the Maker-Breaker game's shortcuts keep its value") {
  Random random(9);
  std::array<int, 2> results{};
  for (int round = 0; round < 400; ++round) {
    const InARowRules rules{3 + round % 3, 3 + round / 3 % 3, 3 + static_cast<int>(round % 9 > 3)};
    const InARow game(rules);
    reference::InARowBoard board(rules);
    auto position = game.start();
    while (InARow::moves_left(position) > 9 && !InARow::outcome(position)) {
      const Cell move = random.pick(board.moves());
      board.toggle(move);
      position = game.apply(position, game.move_at(move));
    }
    if (InARow::outcome(position)) continue;
    for (const Player maker : {Player::first, Player::second}) {
      const auto easier = game.relaxed(position, maker).value();
      const bool maker_moves = maker == position.mover;
      const bool mover_wins = solve(easier, easier.start(), {}, {.table_megabytes = 0}).score > 0;
      REQUIRE((mover_wins == maker_moves) == maker_wins(board, maker_moves));
      ++results[mover_wins == maker_moves ? 1 : 0];
    }
  }
  CHECK(std::ranges::min(results) > 100);
}

TEST_CASE("solve: a draw that neither side's lines alone can break takes few nodes") {
  const InARow game({6, 7, 5});
  const auto result = solve(game, game.start(), {.nodes = 50'000});
  CHECK((result.exact && result.score == draw));
}

TEST_CASE("solve: an overline that does not win leaves the other lines open") {
  const InARow game({3, 5, 3, false, true});
  const auto result = solve(game, parse_position(game, "d3 a1 a3 e3 a2 b2 c3 b1 b3 d1"));
  CHECK((result.score == win_in(5) && game.format_move(result.line.front()) == "c2"));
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

// Every position looks lost, so each is left to the strategy, however often that fails.
struct Pessimist : Reversi {
  static Score evaluate(const Position& /*position*/) { return -64; }
};

struct WithoutShortcuts : Reversi {
  static constexpr Tuning tuning{.leaf_moves = 5};
};

TEST_CASE("solve: Reversi's strategy, with its doubts settled, agrees with a plain proof") {
  static_assert(HasStrategy<Pessimist>);
  Engine<Pessimist> doubting({}, {.table_megabytes = 0});
  Engine<WithoutShortcuts> plain({}, {.table_megabytes = 1});
  Random random(8);
  for (int round = 0; round < 150; ++round) {
    // Boards that no game reaches are full of passes and wipe-outs.
    const auto position = round % 2 == 0 ? random_position(Reversi(), 48 + round % 4, random)
                                         : board_with(9 + round % 4, random);
    REQUIRE(doubting.solve(position).score == plain.solve(position).score);
  }
}

TEST_CASE("solve: a strategy that runs out of room doubts every move that it has not refuted") {
  Engine<WithoutShortcuts> plain({}, {.table_megabytes = 1});
  Random random(9);
  for (int round = 0; round < 3; ++round) {
    const auto position = random_position(Reversi(), 44, random);
    const Score target = plain.solve(position).score;
    std::vector<Doubt<Reversi::Position>> doubts;
    std::uint64_t nodes = 0;
    const auto bound = Reversi::try_strategy(position, target, doubts, nodes);
    REQUIRE(bound.has_value() == (detail::available_instructions == detail::Instructions::avx512));
    if (!bound) return;
    CHECK(nodes >= 688);
    for (const int move : Reversi::legal_moves(position)) {
      const auto child = Reversi::apply(position, move);
      const auto is_child = [&](const auto& doubt) { return doubt.moved == child; };
      CHECK((std::ranges::any_of(doubts, is_child) || -plain.solve(child).score <= bound));
    }
  }
}

// Looks as far ahead as it can, in a game with extra turns.
struct SizedKalah : kalah::Kalah {
  static constexpr Tuning tuning{.estimate_from = 0, .estimate_error = 2};
  static int moves_left(const Position& /*position*/) { return 1000; }
};

TEST_CASE("solve: guesses at a proof's size change no value") {
  const SizedKalah game{{{{{{{1}}}}}}};
  Oracle oracle(game);
  Random random(10);
  for (int round = 0; round < 10; ++round) {
    const auto position = random_position(game, 9 + round % 3, random);
    if (!game.outcome(position)) check_solved(game, oracle, position, solve(game, position));
  }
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

// The last move scores, in thirds of the largest margin.
struct Stakes {
  struct Position {
    int stones;
    int last;
    Player mover;
  };
  using Move = int;

  Score most;

  static Position start() { return {11, 0, Player::first}; }
  static Player to_move(Position p) { return p.mover; }
  static MoveList<Move, 3> legal_moves(Position p) { return Nim::legal_moves({p.stones, p.mover}); }
  static Position apply(Position p, Move take) {
    return {p.stones - take, take, opponent(p.mover)};
  }
  std::optional<Score> outcome(Position p) const {
    return p.stones == 0 ? std::optional(-most + (3 - p.last) * (most / 3)) : std::nullopt;
  }
  Score max_margin() const { return most; }
  Score evaluate(Position p) const { return p.stones % 2 == 0 ? most : -most; }
  static Key128 key(Position p) { return hash_fields(p.stones, p.last); }
};

TEST_CASE("solve: margins are right up to their limit, and refused past it") {
  for (const Score most : {3, 11'000, 29'999, 30'000, largest_margin}) {
    const Stakes game{most};
    check_solver(game, 0, 6);
    CHECK(format_score(game, most, true) == "+" + std::to_string(most));
    CHECK(!search(game, Stakes::start(), {.depth = 2}).exact);
  }
  for (const Score most : {largest_margin + 1, 1'000'000, -1}) {
    CHECK(has(error_of([&] { solve(Stakes{most}, Stakes::start()); }), "from 0 to 31999"));
    CHECK(has(error_of([&] { minimax(Stakes{most}, Stakes::start(), 3); }), "max_margin is"));
  }
}

TEST_CASE("solve: a weak result is written as what it is") {
  for (const auto& [pile, word] : {std::pair{5, "win"}, {4, "loss"}}) {
    const auto result = solve_weak(Nim{pile}, Nim{pile}.start());
    CHECK(format_score(Nim(), result.score, result.exact) == word);
  }
  CHECK(format_score(Nim(), draw, true) == "draw");
}

// Each of the best `count` moves has the value of its child alone, and none that is left out more.
template <class G>
void check_solved_moves(Engine<G>& engine, Oracle<G>& oracle, const PositionOf<G>& position,
                        int count) {
  std::vector<Score> values;
  for (const MoveOf<G> move : engine.game().legal_moves(position))
    values.push_back(oracle.value_of(position, move));
  std::ranges::sort(values, std::greater());
  for (const Proof proof : {Proof::value, Proof::sign, Proof::line}) {
    const auto as_asked = [&](Score value) {
      return proof == Proof::sign ? detail::sign(value) : value;
    };
    const auto rows = engine.solve_moves(position, count, {}, proof);
    REQUIRE(rows.size() == std::min(values.size(), static_cast<std::size_t>(count)));
    for (std::size_t rank = 0; const Result<MoveOf<G>>& row : rows) {
      CHECK((row.exact && is_legal_line(engine.game(), position, row)));
      CHECK(row.score == as_asked(values[rank++]));
      CHECK(row.score == as_asked(oracle.value_of(position, row.line.front())));
      CHECK(std::ranges::count(rows, row.move, &Result<MoveOf<G>>::move) == 1);
    }
  }
}

TEST_CASE("solve: each of several moves has the value of its child") {
  Random random(3);
  const auto check = [&](const auto& game, int plies) {
    Engine engine(game, {.threads = 1 + plies % 2, .table_megabytes = 1});
    Oracle oracle(game);
    for (const int count : {2, 3, 99})
      check_solved_moves(engine, oracle, random_position(game, plies, random), count);
  };
  check(Reversi(), 52);
  check(KeyedNim(), 1);
  check(InARow({4, 5, 4, true}), 9);
  check(InARow({4, 4, 3, false, true}), 7);
  check(InARow({4, 4, 4}), 8);
  check(InARow({.rows = 6, .columns = 6, .renju = true}), 28);
}

TEST_CASE("solve: renju's shortcuts agree with brute force where cells are forbidden") {
  Random random(4);
  const InARow game({.rows = 7, .columns = 7, .renju = true});
  Engine engine(game, {.table_megabytes = 1, .pruning = Pruning::selective});
  for (int with_fouls = 0; with_fouls < 25;) {
    const auto position = random_position(game, 41 + with_fouls % 2, random);
    const auto fouls = std::ranges::count_if(
        detail::in_a_row::Geometry<16>(game.rules()).board,
        [&](int cell) { return game.foul_at(position, game.cell_of(cell)).has_value(); });
    if (fouls == 0 || InARow::moves_left(position) > 8) continue;
    ++with_fouls;
    Oracle oracle(game);
    check_solved(game, oracle, position, engine.solve(position));
    CHECK(is_legal_line(game, position, engine.search(position, {.depth = 4})));
  }
}

TEST_CASE("solve: a search proves what the solver can, long before its depth reaches the end") {
  const InARow game({6, 7, 4, true});
  const auto position = parse_position(game, "4453623");
  const Result<int> solved = solve(game, position);
  const Result<int> searched = search(game, position, {.nodes = 2 * solved.nodes + 100'000});
  CHECK((searched.exact && searched.score == solved.score));
  CHECK(plies_to_end(solved.score) > 20);
}

}  // namespace
