#include <damier/games/in_a_row.hpp>
#include <damier/games/pursuit.hpp>
#include <damier/games/reversi.hpp>
#include <damier/play/entrant.hpp>
#include <damier/play/match.hpp>
#include <damier/play/openings.hpp>
#include <damier/play/ratings.hpp>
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

TEST_CASE("computer: a stop token takes none of its limits away") {
  const InARow game;
  Computer computer(game, {.limits = {.depth = 2}, .options = {.table_megabytes = 1}});
  const auto position = parse_position(game, "h8 i9");
  StopSource source;
  // Without the limit, only this would end the search.
  const auto stop_if_deep = [&](const Result<int>& result) {
    if (result.depth > 2) source.request_stop();
  };
  CHECK(computer.think(position, {.stop = source.get_token()}, stop_if_deep).depth == 2);
  source.request_stop();
  CHECK(computer.think(position, {.stop = source.get_token()}).depth < 2);
}

TEST_CASE("computer: a copy with other settings needs no template argument") {
  const Computer computer(InARow({3, 3, 3}));
  const Computer easy = computer.with_settings({.level = 3});
  CHECK(easy.settings().level == 3);
}

TEST_CASE("computer: a clock is never overdrawn") {
  Seconds left(1);
  for (int moves = 30; moves > 0; --moves)
    left -= within_clock({}, left, moves).time.value_or(left);
  CHECK(left > Seconds(0));
  CHECK(within_clock({.time = Seconds(0.1)}, Seconds(100), 5).time == Seconds(0.1));
  CHECK(within_clock({}, Seconds(100), 5).flexible);
  CHECK(!within_clock({.soft_time = Seconds(1)}, Seconds(100), 5).flexible);
  CHECK(within_clock({}, Seconds(0.005), 5).time > Seconds(0));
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

int simulated_result(double score, double draws, Random& random) {
  const int decided = random.chance((score - draws / 2) / (1 - draws)) ? 1 : -1;
  return random.chance(draws) ? 0 : decided;
}

bool holds(const Elo& interval, double lead) {
  return interval.low <= lead && lead <= interval.high;
}

TEST_CASE("match: the interval holds the true lead 95 times in 100, from the first games on") {
  constexpr int matches = 2000;
  CHECK(holds(elo({3, 0, 0}), 0));
  Random random(2);
  for (int games = 2; games <= 20; ++games) {
    for (const auto& [lead, draws] :
         {std::pair{0.0, 0.0}, {0, 0.6}, {100, 0.1}, {100, 0.5}, {400, 0.05}}) {
      std::map<std::pair<int, int>, int> counts;
      for (int match = 0; match < matches; ++match) {
        Tally tally;
        while (tally.games() < games)
          tally.add(simulated_result(detail::score_of_elo(lead), draws, random));
        ++counts[{tally.wins, tally.draws}];
      }
      int held = 0;
      for (const auto& [results, count] : counts) {
        const auto [won, drawn] = results;
        held += holds(elo({won, drawn, games - won - drawn}), lead) ? count : 0;
      }
      CHECK(held > matches * 0.94);  // Less two standard errors.
    }
  }
  CHECK(elo({18, 0, 2}).low > 100);
}

TEST_CASE("ratings: all the games count together") {
  // The hub has the most points, and the best percentage but one; yet 1 has beaten it clearly.
  const auto leads = ratings(4, {{0, 1, {2, 1, 17}}, {0, 2, {200, 0, 0}}, {0, 3, {200, 0, 0}}});
  CHECK(leads[1].estimate > leads[0].estimate + 200);
  const Elo alone = elo({6, 1, 3});
  const Elo paired = ratings(2, {{0, 1, {6, 1, 3}}})[0];
  CHECK(paired.estimate == doctest::Approx(alone.estimate));
  CHECK(paired.low == doctest::Approx(alone.low));
  // A chain of leads adds up, and a player without games is level.
  const auto chain = ratings(4, {{0, 1, {7500, 0, 2500}}, {1, 2, {7500, 0, 2500}}});
  CHECK(chain[0].estimate == doctest::Approx(1.5 * 190.8).epsilon(0.01));
  CHECK(chain[3].estimate == 0);
  CHECK_THROWS_AS(ratings(2, {{0, 2}}), std::invalid_argument);
}

TEST_CASE("ratings: each interval holds the true lead, in a round robin and in a gauntlet") {
  constexpr int tournaments = 300;
  const std::array strengths{0.0, 150.0, -100.0, 250.0};
  Random random(3);
  for (const std::size_t hubs : {1U, 3U}) {
    for (const int games : {2, 3, 6, 12, 20}) {
      std::array<int, 4> held{};
      for (int round = 0; round < tournaments; ++round) {
        std::vector<Meeting> meetings;
        for (std::size_t one = 0; one < hubs; ++one) {
          for (std::size_t other = one + 1; other < 4; ++other) {
            Tally& tally = meetings.emplace_back(Meeting{one, other}).tally;
            const double score = detail::score_of_elo(strengths[one] - strengths[other]);
            while (tally.games() < games) tally.add(simulated_result(score, 0.1, random));
          }
        }
        for (std::size_t player = 0; const Elo& lead : ratings(4, meetings)) {
          held[player] += holds(lead, (4 * strengths[player] - 300) / 3) ? 1 : 0;
          ++player;
        }
      }
      CHECK(std::ranges::min(held) > tournaments * 0.925);  // Less two standard errors.
    }
  }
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
  for (; !verdict; verdict = sequential_test(tally, hypotheses))
    tally.add(simulated_result(score, draws, random));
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
