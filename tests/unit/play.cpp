#include <damier/games/in_a_row.hpp>
#include <damier/games/pursuit.hpp>
#include <damier/games/reversi.hpp>
#include <damier/play/entrant.hpp>
#include <damier/play/match.hpp>
#include <damier/play/openings.hpp>
#include <damier/play/review.hpp>

#include "support.hpp"

namespace {

int losses_against_every_reply(const InARow& game, Computer<InARow>& computer,
                               const InARow::Position& position, Player side) {
  if (const auto outcome = InARow::outcome(position))
    return outcome == loss && InARow::to_move(position) == side ? 1 : 0;
  if (InARow::to_move(position) == side)
    return losses_against_every_reply(
        game, computer, game.apply(position, computer.think(position).line.front()), side);
  int losses = 0;
  for (const int move : game.legal_moves(position))
    losses += losses_against_every_reply(game, computer, game.apply(position, move), side);
  return losses;
}

TEST_CASE("computer: it never loses tic-tac-toe, but a beginner does") {
  const InARow game({3, 3, 3});
  Computer master(game, {.limits = {}});
  Computer beginner(game, {.level = 1});
  for (const Player side : {Player::first, Player::second}) {
    CHECK(losses_against_every_reply(game, master, game.start(), side) == 0);
    CHECK(losses_against_every_reply(game, beginner, game.start(), side) > 0);
  }
}

TEST_CASE("computer: every algorithm gives a legal move, and a forced one at once") {
  const auto blocked = Reversi::parse_position("e6f6c4c5c6d6g7f4g4g6e7h8h6g5g8f8");
  for (const Algorithm algorithm : {Algorithm::random, Algorithm::static_value, Algorithm::minimax,
                                    Algorithm::alphabeta, Algorithm::mcts}) {
    Computer computer(
        Reversi(), {.algorithm = algorithm, .limits = {.nodes = 5000}, .game_time = Seconds(100)});
    CHECK(is_legal_line(Reversi(), Reversi::start(), computer.think(Reversi::start())));
    CHECK(computer.think(blocked).nodes < 100);
  }
  CHECK_THROWS_AS(Computer(Reversi(), {.level = 11}), std::invalid_argument);
}

TEST_CASE("computer: a clock is never overdrawn") {
  Seconds left(1);
  for (int moves = 30; moves > 0; --moves)
    left -= within_clock({}, left, moves).time.value_or(left);
  CHECK(left > Seconds(0));
  CHECK(within_clock({.time = Seconds(0.1)}, Seconds(100), 5).time == Seconds(0.1));
  CHECK(within_clock({}, Seconds(-1), 5).time == Seconds(0));
}

template <class Choice>
Entrant<Nim> always(Choice choice) {
  return [=](Player, std::uint64_t) -> Mover<Nim> {
    return [=](const auto& position, const auto&) { return choice(position.stones); };
  };
}

TEST_CASE("match: openings are paired, forfeits lose, and a clear lead ends it early") {
  const auto perfect = always([](int stones) { return std::max(stones % 4, 1); });
  std::vector<MatchGame<int>> games;
  const auto keep = [&](const MatchGame<int>& game) { games.push_back(game); };
  CHECK(play_match(Nim(), perfect, perfect, {{1}, {2}}, {.games = 4}, keep) == Tally{2, 0, 2});
  CHECK((games[1].moves[0] == 1 && games[1].result == 1 && games[2].moves[0] == 2 &&
         games[2].result == -1));
  CHECK(play_match(Nim(), perfect, always([](int) { return 4; }), {}, {.games = 2}, keep) ==
        Tally{2, 0, 0});
  CHECK(games.back().reason == "illegal");
  const auto timid = always([](int) { return 1; });
  const Entrant<Nim> at_random = [](Player, std::uint64_t seed) -> Mover<Nim> {
    return [random = Random(seed)](const auto& position, const auto&) mutable {
      return random.pick(Nim::legal_moves(position));
    };
  };
  const Tally clear =
      play_match(Nim{41}, perfect, at_random, {}, {.games = 1000, .hypotheses = Hypotheses{0, 50}});
  CHECK((clear.games() < 50 && sequential_test(clear, {0, 50}) == true));
  CHECK(play_match(Nim(), perfect, timid, {},
                   {.games = 10, .plays = [](int number) { return number > 7; }})
            .games() == 3);
  CHECK(play_match(Nim(), timid, timid, {}, {.games = 2, .most_plies = 5}) == Tally{0, 2, 0});
}

TEST_CASE("match: Elo and the sequential test") {
  const Elo lead = elo({7500, 0, 2500});
  CHECK(lead.estimate == doctest::Approx(190.8).epsilon(0.001));
  CHECK(lead.high - lead.low == doctest::Approx(15.7).epsilon(0.01));
  CHECK(elo({10, 0, 0}).estimate < 1000);
  CHECK(sequential_test({600, 0, 400}, {}) == true);
  CHECK(sequential_test({400, 0, 600}, {}) == false);
  CHECK(!sequential_test({6, 0, 4}, {}));
}

TEST_CASE("match: a game that repeats another is named, and is no evidence") {
  const auto perfect = always([](int stones) { return std::max(stones % 4, 1); });
  const auto timid = always([](int) { return 1; });
  std::vector<int> repeats;
  const auto keep = [&](const MatchGame<int>& game) { repeats.push_back(game.repeats); };
  CHECK(play_match(Nim{21}, perfect, timid, {}, {.games = 5}, keep) == Tally{5, 0, 0});
  CHECK(repeats == std::vector{0, 0, 1, 2, 1});
  CHECK(play_match(Nim{21}, perfect, timid, {}, {.games = 99, .hypotheses = Hypotheses{0, 50}}) ==
        Tally{2, 0, 0});
}

bool simulated_verdict(const Hypotheses& hypotheses, double score, double draws, Random& random) {
  Tally tally;
  std::optional<bool> verdict;
  for (; !verdict; verdict = sequential_test(tally, hypotheses)) {
    const int decided = random.chance((score - draws / 2) / (1 - draws)) ? 1 : -1;
    tally.add(random.chance(draws) ? 0 : decided);
  }
  return *verdict;
}

TEST_CASE("match: the sequential test errs no more often than it says") {
  constexpr int matches = 2000;
  Random random(1);
  for (const Hypotheses hypotheses : {Hypotheses{0, 60}, {0, 200}, {-100, 100, 0.1}}) {
    for (const double draws : {0.0, 0.1, 0.45}) {
      for (const bool stronger : {false, true}) {
        const double score =
            detail::score_of_elo(stronger ? hypotheses.stronger : hypotheses.weaker);
        int errors = 0;
        for (int match = 0; match < matches; ++match) {
          errors += simulated_verdict(hypotheses, score, draws, random) != stronger ? 1 : 0;
        }
        // The allowance is two standard errors of so many matches.
        CHECK(errors < matches * (hypotheses.error_rate + 0.01));
        CHECK(errors > matches * hypotheses.error_rate / 4);
      }
    }
  }
}

TEST_CASE("match: openings are read, or made up") {
  const auto read = [](std::istream& input) { return read_openings(Reversi(), input); };
  CHECK(read_text("# two\nf5d6\n\nF5 F6\r\n", read).size() == 2);
  CHECK(has(error_of([&] { read_text("f5\nf5a1\n", read); }), "line 2: move 2: 'a1'"));
  CHECK(has(error_of([&] { read_text("d3c3b3d2e1d6d7e3f4", read); }), "ends the game"));
  for (const char* titled : {"Openings\nf5\n", "My openings\nf5\n", "2 sharp lines\nf5\n"})
    CHECK(has(error_of([&] { read_text(titled, read); }), "a title, start it with #"));
  CHECK(!has(error_of([&] { read_text("f5d6a1\n", read); }), "title"));
  CHECK(!has(error_of([&] { read_text("f5\noops\n", read); }), "title"));
  auto openings = balanced_openings(Reversi(), 10, 4, 1);
  std::ranges::sort(openings);
  CHECK((openings.size() == 10 && openings[9].size() == 4 &&
         std::ranges::adjacent_find(openings) == openings.end()));
}

TEST_CASE("review: it finds the losing move, and a better one") {
  const InARow game({3, 3, 3});
  const auto moves =
      review(game, {game.start(), parse_moves(game, game.start(), "b2 b1 a1 c3 a3 c1 a2")},
             {.limits = {}});
  REQUIRE(moves.size() == 7);
  CHECK((is_loss(moves[1].score) && moves[1].best.score == draw &&
         moves[1].best.move != moves[1].move));
  for (const std::size_t ply : {0U, 2U, 3U, 4U, 6U})
    CHECK(moves[ply].score == moves[ply].best.score);
}

struct CountedPursuit : Pursuit {
  int* visits;

  Position position_at(std::size_t index) const {
    ++*visits;
    return Pursuit::position_at(index);
  }
};

TEST_CASE("match: a computer's tables are made once, and its games do not depend on each other") {
  int visits = 0;
  const CountedPursuit chase{Pursuit(Maze::open(4, 4)), &visits};
  const auto perfect = entrant(Computer(chase));
  const int once = visits;
  play_match(chase, perfect, perfect, {}, {.games = 6});
  CHECK((once > 0 && visits == once));

  static int tables = 0;
  const Settings settings{
      .level = 5,
      .limits = {.depth = 2},
      .options = {.table_megabytes = 1, .prepare_memory = [](void*, std::size_t bytes) {
                    tables += bytes > 9999 ? 1 : 0;
                  }}};
  const auto sixth_game = [&](int from) {
    std::vector<int> moves;
    play_match(Reversi(), entrant(Computer(Reversi(), settings)),
               entrant(Computer(Reversi(), settings)), {},
               {.games = 6, .plays = [=](int number) { return number >= from; }},
               [&](const MatchGame<int>& game) { moves = game.moves; });
    return moves;
  };
  CHECK(sixth_game(1) == sixth_game(6));
  CHECK(tables == 4);
}

}  // namespace
