// Games in which a position that is met again is a draw.
#include <damier/console/console.hpp>
#include <damier/play/entrant.hpp>
#include <damier/protocols/ugi.hpp>

#include "library/draughts.hpp"
#include "support.hpp"

namespace {

// A token on a random graph. Whoever has to move from a dead end loses.
struct Wander {
  struct Position {
    int place;
    Player mover;
  };
  using Move = int;

  static constexpr bool draw_by_repetition = true;
  std::vector<std::vector<int>> ways;

  static Wander at_random(std::size_t places, Random& random) {
    Wander game{std::vector<std::vector<int>>(places)};
    for (std::vector<int>& targets : game.ways) {
      for (std::size_t left = random.chance(0.15) ? 0 : 1 + random.below(3); left > 0; --left) {
        const auto target = static_cast<int>(random.below(places));
        if (!detail::contains(targets, target)) targets.push_back(target);
      }
    }
    return game;
  }

  static Position start() { return {0, Player::first}; }
  static Player to_move(Position p) { return p.mover; }
  std::vector<int> legal_moves(Position p) const { return ways[static_cast<std::size_t>(p.place)]; }
  static Position apply(Position p, Move target) { return {target, opponent(p.mover)}; }
  std::optional<Score> outcome(Position p) const {
    return legal_moves(p).empty() ? std::optional(loss) : std::nullopt;
  }
  static std::uint64_t key(Position p) { return static_cast<std::uint64_t>(p.place); }
  static Score evaluate(Position p) { return 7 * p.place % 11; }
  static std::string format_move(Move target) { return std::to_string(target); }
};

// The rule as it is written, along every path.
Score value_on_path(const Wander& game, Wander::Position position, EarlierPositions earlier) {
  if (const auto outcome = earlier.outcome(game, position)) return *outcome;
  earlier.add(game, position);
  Score best = loss;
  for (const int move : game.legal_moves(position)) {
    const auto child = Wander::apply(position, move);
    best = std::max(
        best, detail::Ply(game, position, child).for_parent(value_on_path(game, child, earlier)));
  }
  return best;
}

TEST_CASE("repetition: every proof holds under the rule, with the game so far") {
  Random random(1);
  std::array<int, 3> proved{};
  for (int round = 0; round < 150; ++round) {
    const Wander game = Wander::at_random(7, random);
    Engine engine(game, {.table_megabytes = 1,
                         .pruning = round % 2 == 0 ? Pruning::safe : Pruning::selective});
    Mcts tree(game);
    EarlierPositions earlier;
    for (auto position = Wander::start(); !earlier.outcome(game, position);) {
      const Score value = value_on_path(game, position, earlier);
      engine.set_earlier(earlier);
      tree.set_earlier(earlier);
      const auto searched = engine.search(position, {.depth = 1 + round % 16});
      const auto solved = engine.solve_line(position);
      const auto simulated = tree.search(position, {.nodes = 100});
      CHECK((solved.score == value && (solved.exact || (value == draw && !earlier.empty()))));
      CHECK((!searched.exact || searched.score == value));
      CHECK((!is_decided(simulated.score) || detail::sign(simulated.score) == detail::sign(value)));
      if (value != draw) CHECK(std::ssize(solved.line) == plies_to_end(value));
      proved.at(static_cast<std::size_t>(detail::sign(value)) + 1) += solved.exact ? 1 : 0;
      earlier.add(game, position);
      position = Wander::apply(position, random.pick(game.legal_moves(position)));
    }
  }
  CHECK(std::ranges::min(proved) > 10);
}

// From 1, the token can go back to 0, or on to 2 and then to the dead end.
const Wander loop{{{1}, {0, 2}, {3}, {}}};

TEST_CASE("repetition: a side that would lose takes the draw, which is no proof") {
  Engine engine(loop);
  engine.set_earlier({loop, Wander::start(), {1}});
  const auto result = engine.search({1, Player::second}, {.depth = 9});
  CHECK((result.move == 0 && result.score == draw && !result.exact));
}

TEST_CASE("repetition: it ends a game in a match, at the console and over UGI") {
  std::vector<int> moves;
  const Settings settings{.limits = {.depth = 5}};
  CHECK(play_match(loop, Computer(loop, settings), Computer(loop, settings), {}, {.games = 1},
                   [&](const MatchGame<int>& game) { moves = game.moves; }) == Tally{0, 1, 0});
  CHECK(moves == std::vector{1, 0});
  std::istringstream typed("1\n0\n");
  std::ostringstream shown;
  play_console(loop, {.players = "hh", .one_game = true}, {}, typed, shown);
  CHECK(shown.str().ends_with(">The position is repeated.\n>The game is drawn.\n"));
  std::istringstream commands("position startpos moves 1 0\nquery result\n");
  speak_ugi(loop, settings, commands, shown);
  CHECK(shown.str().ends_with("response draw\n"));
}

TEST_CASE("repetition: two kings hunt down one, and solve says what it cannot prove") {
  struct Ending : Draughts {
    static Position start() { return {0x5, 0x0040000000000000, 0x0040000000000005, Player::first}; }
  };
  const Settings settings{.limits = {.nodes = 20'000},
                          .options = {.table_megabytes = 1, .pruning = Pruning::selective}};
  CHECK(play_match(Ending(), Computer(Ending(), settings), Computer(Ending(), settings), {},
                   {.games = 1}) == Tally{1, 0, 0});
  CHECK(is_win(solve(Ending(), Ending::start()).score));
  CHECK(!solve(Draughts(), Draughts::start(), {.nodes = 10'000}).exact);
}

}  // namespace
