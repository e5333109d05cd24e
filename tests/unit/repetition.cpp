// Games in which a position that is met again is a draw.
#include <damier/console/console.hpp>
#include <damier/play/entrant.hpp>
#include <damier/play/openings.hpp>
#include <damier/play/record.hpp>
#include <damier/protocols/ugi.hpp>

#include "library/draughts.hpp"
#include "support.hpp"

namespace {

// A token on a random graph. Whoever has to move from a dead end loses.
template <int Repetitions>
struct WanderUntil {
  struct Position {
    int place;
    Player mover;
  };
  using Move = int;

  static constexpr bool draw_by_repetition = true;
  static constexpr int repetitions = Repetitions;
  std::vector<std::vector<int>> ways;

  static WanderUntil at_random(std::size_t places, Random& random) {
    WanderUntil game{std::vector<std::vector<int>>(places)};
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

using Wander = WanderUntil<2>;

// The rule as it is written, along every path. `seen` counts each place and side so far.
template <class G>
Score value_on_path(const G& game, PositionOf<G> position, std::vector<int>& seen) {
  int& count =
      seen[static_cast<std::size_t>(2 * position.place) + static_cast<std::size_t>(position.mover)];
  if (count + 1 == G::repetitions) return draw;
  if (const auto outcome = game.outcome(position)) return *outcome;
  ++count;
  Score best = loss;
  for (const int move : game.legal_moves(position)) {
    const auto child = G::apply(position, move);
    best = std::max(
        best, detail::Ply(game, position, child).for_parent(value_on_path(game, child, seen)));
  }
  --count;
  return best;
}

template <class G>
void check_proofs_with_history(std::size_t places) {
  Random random(1);
  std::array<int, 3> proved{};
  for (int round = 0; round < 150; ++round) {
    const G game = G::at_random(places, random);
    Engine engine(game, {.table_megabytes = 1,
                         .pruning = round % 2 == 0 ? Pruning::safe : Pruning::selective});
    Mcts tree(game);
    EarlierPositions earlier;
    std::vector<int> seen(2 * places);
    for (auto position = G::start(); !earlier.outcome(game, position);) {
      const Score value = value_on_path(game, position, seen);
      engine.set_earlier(earlier);
      tree.set_earlier(earlier);
      const auto searched = engine.search(position, {.depth = 1 + round % 16});
      const auto solved = engine.solve_line(position);
      const auto simulated = tree.search(position, {.nodes = 100});
      CHECK((solved.score == value && solved.exact));
      CHECK((!searched.exact || searched.score == value));
      const auto shallow = [&](PositionOf<G> any) {
        return std::optional(engine.search(any, {.depth = 2}));
      };
      if (detail::holds_draw(game, position, earlier, position.mover, shallow))
        CHECK(value >= draw);
      if (detail::holds_draw(game, position, earlier, opponent(position.mover), shallow))
        CHECK(value <= draw);
      CHECK((!is_decided(simulated.score) || detail::sign(simulated.score) == detail::sign(value)));
      if (value != draw) CHECK(std::ssize(solved.line) == plies_to_end(value));
      const int kind = detail::sign(value) + 1;
      ++proved.at(static_cast<std::size_t>(kind));
      earlier.add(game, position);
      ++seen[static_cast<std::size_t>(2 * position.place) +
             static_cast<std::size_t>(position.mover)];
      position = G::apply(position, random.pick(game.legal_moves(position)));
    }
  }
  CHECK(std::ranges::min(proved) > 10);
}

TEST_CASE("repetition: every proof holds under the rule, with the game so far") {
  check_proofs_with_history<Wander>(7);
  check_proofs_with_history<WanderUntil<3>>(5);
}

// From 1, the token can go back to 0, or on to 2 and then to the dead end.
const Wander loop{{{1}, {0, 2}, {3}, {}}};

TEST_CASE("repetition: a side that would lose takes the draw, under any pruning") {
  for (const Pruning pruning : {Pruning::minimax, Pruning::safe, Pruning::selective}) {
    Engine engine(loop, {.pruning = pruning});
    engine.set_earlier({loop, Wander::start(), {1}});
    const auto result = engine.search({1, Player::second}, {.depth = 9});
    CHECK((result.move == 0 && result.score == draw));
  }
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

TEST_CASE("repetition: draughts is drawn at the third occurrence") {
  const Draughts game;
  const std::string twice(detail::trim(sample("repeating-opening.txt")));
  const std::string thrice = twice + " f4-e3 e1-d2 e3-f4 d2-e1";
  const auto played = [&](const std::string& moves) {
    return PlayedGame<Draughts>{Draughts::start(), parse_moves(game, Draughts::start(), moves)};
  };
  CHECK(!result_of(game, played(twice)));
  CHECK(result_of(game, played(thrice)) == GameResult{});
  const auto read = [&](std::istream& input) { return read_openings(game, input); };
  CHECK(read_text(twice, read).size() == 1);
  CHECK(has(error_of([&] { read_text(thrice, read); }), "ends the game"));

  // Today's record goes on from there. One of version 1 was drawn, and stays so.
  const auto reread = [&](const std::string& text) {
    return replay(game, read_text(text, read_record));
  };
  CHECK(!result_of(game, reread(format_record(record_of(game, played(twice))))));
  const PlayedGame<Draughts> stored = reread(sample("draughts-1.txt"));
  CHECK((stored.moves == played(twice).moves && stored.damage.empty()));
  CHECK(result_of(game, stored) == GameResult{.cause = GameResult::Cause::repetition});
  CHECK(reread(format_record(record_of(game, stored))).result == stored.result);
}

TEST_CASE("repetition: a book of draughts from when the second occurrence drew still opens") {
  const Book book(Draughts(), sample("draughts-1.book"));
  CHECK(book.size() == 8);
  CHECK(!book.moves(Draughts(), Draughts::start()).empty());
}

TEST_CASE("notation: a move that is only begun gets the legal ones as offers") {
  const Draughts game;
  const auto position = parse_position(game, "c3-d4");
  CHECK(error_of([&] { parse_move(game, position, "d6"); }) ==
        "'d6' is not a legal move: choose d6-e5 or d6-c5");
  CHECK(error_of([&] { parse_move(game, position, "z9"); }) == "'z9' is not a legal move");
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
