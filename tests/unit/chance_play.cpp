// What lies above the search, in games with dice or seats: checks, players, matches, reviews and
// the console.
#include <doctest/doctest.h>

#include <damier/console/session.hpp>
#include <damier/play/entrant.hpp>
#include <damier/play/luck_review.hpp>
#include <damier/testing/check_game.hpp>
#include <set>

#include "library/2048.hpp"
#include "library/backgammon.hpp"
#include "library/four_colours.hpp"
#include "library/peg_solitaire.hpp"
#include "library/pig.hpp"
#include "library/ur.hpp"
#include "quick_payoffs.hpp"
#include "reference/graph_game.hpp"

namespace {

using namespace damier;
using reference::Party;

std::string fault_in(const AnyGame& game) {
  const auto fault = detail::find_fault(game, {.games = 3, .most_plies = 40}, nullptr);
  return fault ? fault->message : "";
}

// A choice, then a roll that may lead back to itself, then the end.
Party sound_game() {
  return {{{{.children = {1}}, {.rolls = true, .children = {1, 2}, .shares = {0.5, 0.5}}, {}}}};
}

TEST_CASE("chance: check names each fault of dice and seats") {
  const auto fault_after = [](const auto& change) {
    Party game = sound_game();
    change(game.nodes);
    return fault_in(game);
  };
  CHECK(fault_in(sound_game()).empty());
  CHECK(fault_after([](auto& nodes) { nodes[1].shares[0] = 0.4; }) ==
        "probability: the probabilities add up to 0.9, not to 1 (after 1 moves: 0)");
  CHECK(fault_after([](auto& nodes) {
          nodes[1].shares = {-1, 2};
        }).starts_with("probability: it gives -1"));
  CHECK(
      fault_after([](auto& nodes) { nodes[2].seat = 3; }).starts_with("to_move: it gives seat 3"));
  CHECK(fault_after([](auto& nodes) {
          nodes[0].seat = -1;
        }).starts_with("to_move: it gives seat -1"));
  CHECK(fault_after([](auto& nodes) {
          nodes[2].payoffs[1] = NAN;
        }).starts_with("outcome: the payoff of seat 1 is not a number"));
  CHECK(fault_after([](auto& nodes) { nodes[0].payoffs[1] = INFINITY; }).starts_with("evaluate"));
  CHECK(fault_after([](auto& nodes) {
          nodes[1].children[1] = 1;
        }).starts_with("is_chance: these rolls go on for ever"));
  CHECK(fault_after([](auto& nodes) { nodes[1].shares = {1, 0}; }).starts_with("is_chance"));

  struct NoRolls : Party {
    static std::vector<Move> legal_moves(Position p) { return std::vector<Move>(p == 1 ? 0 : 1); }
  };
  CHECK(fault_in(NoRolls{sound_game()})
            .starts_with("legal_moves: a chance position has no outcomes"));
  CHECK_THROWS_AS(make_mcts(quickly(NoRolls{sound_game()}))
                      ->search({std::in_place, std::size_t{0}}, {.nodes = 9}),
                  std::logic_error);
  struct TooSure : Party {
    static PayoffBounds payoff_bounds(Position /*p*/) { return {1, 2}; }
  };
  CHECK(fault_in(TooSure{sound_game()}).starts_with("payoff_bounds"));
}

TEST_CASE("chance: the examples have no fault") {
  for (const AnyGame& game : std::vector<AnyGame>{Pig{20}, Ur{2}, Game2048{3, 2}, PegSolitaire{},
                                                  FourColours{3}, FourColours{4}, Backgammon{}})
    CHECK(fault_in(game).empty());
}

// Each side's checkers by their points. The rest are off.
Backgammon::Position backgammon(const std::vector<std::size_t>& own,
                                const std::vector<std::size_t>& other, std::size_t dice) {
  const auto side = [](const std::vector<std::size_t>& points) {
    Backgammon::Side all{Backgammon::byte(15 - points.size())};
    for (const std::size_t point : points) ++all[point];
    return all;
  };
  return Backgammon::with_dice({side(own), side(other), 0, 0, false, Player::first}, dice / 10,
                               dice % 10);
}

std::string turns(const Backgammon::Position& position) {
  return format_moves(Backgammon{}, Backgammon::legal_moves(position));
}

TEST_CASE("backgammon: the hard cases of the rules") {
  // Point p of one side is point 25 - p of the other.
  SUBCASE("the bar comes first, and a closed point keeps a checker there") {
    CHECK(turns(backgammon({25, 8}, {6, 6, 5, 5}, 65)) == "pass");
    CHECK(turns(backgammon({25, 25, 8}, {6, 6}, 65)) == "bar/20");
    CHECK(turns(backgammon({25, 8}, {6, 6}, 65)) == "bar/20,20/14 bar/20,8/2");
  }
  SUBCASE("where either die can be played but not both, it is the higher") {
    CHECK(turns(backgammon({24}, {12, 12}, 65)) == "24/18");
    CHECK(turns(backgammon({24}, {12, 12, 7, 7}, 65)) == "24/19");
  }
  SUBCASE("a die may not be played so that the other cannot be") {
    CHECK(turns(backgammon({24, 6}, {7, 7}, 61)) == "24/23,23/17");
  }
  SUBCASE("a double is played as often as it can be") {
    CHECK(turns(backgammon({24}, {13, 13}, 44)) == "24/20,20/16");
  }
  SUBCASE("bearing off waits for the last checker, and a large die takes only the rearmost") {
    CHECK(turns(backgammon({7, 2}, {1}, 62)) == "7/1,2/off 7/5,5/off");
    CHECK(turns(backgammon({4, 3, 1}, {1}, 65)) == "4/off,3/off");
    CHECK(turns(backgammon({6, 2}, {23, 23, 22, 22}, 43)) == "pass");
  }
  SUBCASE("a hit on the way is another move, and must be spelt out") {
    const auto position = backgammon({13}, {18}, 61);
    CHECK(turns(position) == "13/7,7/6 13/12,12/6");
    CHECK(Backgammon::apply(position, Backgammon::parse_move(position, "13/7*/6")).own[25] == 1);
    CHECK(Backgammon::apply(position, Backgammon::parse_move(position, "13/6")).own[25] == 0);
  }
}

TEST_CASE("2048: a tile merges once in a slide, and those at the front first") {
  const Game2048 game;
  const auto slid =
      game.apply({{{{1, 1, 1, 0}, {1, 1, 2, 0}, {2, 2, 2, 2}, {}}}, 0, 0}, Game2048::right);
  CHECK((slid.tiles ==
         std::array<Game2048::Line, 4>{{{0, 0, 1, 2}, {0, 0, 2, 2}, {0, 0, 3, 3}, {}}}));
  CHECK(slid.score == 24);
}

TEST_CASE("chance: a computer plays a small game perfectly, on the clock or prepared") {
  const AnyGame game = quickly(Pig{15});
  const AnyPosition position = parse_position(game, "roll 6 roll 5");
  const auto exact = ValueTable<AnyGame>(game).solve(position, 2);
  AnyComputer on_the_clock(game, {.limits = {.nodes = 1'000'000}});
  const AnyResult found = on_the_clock.think(position);
  CHECK((found.exact && found.move == exact[0].move));
  CHECK(on_the_clock.think_among(position, {exact[1].line.front()}, {}).value ==
        doctest::Approx(exact[1].value));
  CHECK(!on_the_clock.think(parse_position(game, "roll")).move);

  AnyComputer prepared(game, {.limits = {.time = Seconds(0)}});
  prepared.prepare(Seconds(600));
  CHECK(prepared.with_settings(prepared.settings()).think(position).exact);
  CHECK(!prepared.with_settings({.level = 3}).knows_every_position());
}

TEST_CASE("chance: both games of a pair get the same dice") {
  const AnyGame game = quickly(Pig{30});
  std::vector<std::vector<int>> rolls;
  const Tally tally =
      play_match<AnyGame>(game, entrant(AnyComputer(game, {.limits = {.nodes = 100}})),
                          entrant(AnyComputer(game, {.level = 1, .limits = {.nodes = 1}})), {},
                          {.games = 4}, [&](const auto& played) {
                            rolls.emplace_back();
                            for (const AnyMove& move : played.moves) {
                              if (move.as<int>() < Pig::roll && rolls.back().size() < 6)
                                rolls.back().push_back(move.as<int>());
                            }
                          });
  CHECK((tally.wins + tally.losses == 4 && rolls[0] == rolls[1] && rolls[2] == rolls[3] &&
         rolls[0] != rolls[2]));
}

TEST_CASE("chance: a round gives each entrant each seat, and a forfeit names its seat") {
  const AnyGame game = quickly(FourColours{3});
  const Entrant<AnyGame> random = entrant(AnyComputer(game, {.algorithm = Algorithm::random}));
  std::vector<std::vector<std::size_t>> seatings;
  play_rounds(game, {random, random}, {}, {.games = 4}, [&](const auto& played) {
    seatings.push_back(played.seating);
    CHECK(played.round == (played.number + 2) / 3);
    CHECK(played.payoffs == game.payoffs(detail::apply_all(game, game.start(), played.moves)));
  });
  CHECK(seatings ==
        std::vector<std::vector<std::size_t>>{{0, 1, 1}, {1, 0, 1}, {1, 1, 0}, {0, 1, 1}});
  const Entrant<AnyGame> broken = [](Player, std::uint64_t) -> Mover<AnyGame> {
    throw Forfeit("crash", "");
  };
  play_rounds(game, {random, random, broken}, {}, {.games = 3}, [&](const auto& played) {
    CHECK((played.payoffs.empty() && played.seating[played.forfeiter] == 2));
  });
}

TEST_CASE("chance: a mean's interval is Student's") {
  Mean mean;
  for (int value = 1; value <= 10; ++value) mean.add(value);
  CHECK(mean.value() == doctest::Approx(5.5));
  CHECK(mean.margin().value_or(0) ==
        doctest::Approx(2.2622 * 3.02765 / std::sqrt(10)).epsilon(2e-4));
  CHECK(!Mean().margin());
}

TEST_CASE("chance: luck and mistakes add up to the whole of a result") {
  const AnyGame game = quickly(Pig{10});
  AnyComputer judge(game, {.limits = {.nodes = 1'000'000}});
  const auto moves = parse_moves(game, game.start(), "roll 2 hold roll 1 roll 6 roll 4");
  const auto steps = review_luck(judge, {game.start(), moves});
  double value = steps.front().before[0];
  for (const auto& step : steps)
    value += step.luck(0) - (step.seat == 0 ? step.loss() : -step.loss());
  CHECK(value == doctest::Approx(1));
  CHECK((steps[2].loss() > 0.1 && steps[2].luck(0) == 0));   // To hold 2 is bad play,
  CHECK((steps[4].luck(1) < -0.1 && steps[4].loss() == 0));  // and to roll a 1 bad luck.
}

std::string say(detail::AnySession& session, const std::vector<std::string>& lines) {
  std::string text;
  for (std::size_t next = 0;; text += session.enter(lines[next++])) {
    while (session.state() == ConsoleState::working) text += session.work();
    if (next == lines.size()) return text;
  }
}

TEST_CASE("chance: the console rolls, and an undo does not roll again") {
  const AnyGame game = quickly(Pig{});
  std::set<std::string> games;
  for (std::uint64_t seed = 0; seed < 8; ++seed) {
    detail::AnySession session(
        game, {.players = "hh", .assist = true, .computer = {.options = {.seed = seed}}});
    CHECK(say(session, {"roll", "roll", "roll"}).find(">Roll for 1: ") != std::string::npos);
    const std::string played = format_moves(game, session.played().moves);
    say(session, {"undo", "undo"});
    CHECK(session.played().moves.size() == 2);
    say(session, {"roll", "roll"});
    CHECK(format_moves(game, session.played().moves) == played);
    games.insert(played);

    // Nor does it in a game that is resumed with another seed.
    detail::AnySession resumed(
        game, {.players = "hh", .assist = true, .computer = {.options = {.seed = 99}}},
        {.resume = session.played()});
    say(resumed, {"undo", "undo", "undo", "roll", "roll", "roll"});
    CHECK(format_moves(game, resumed.played().moves) == played);
  }
  CHECK(games.size() > 5);
}

TEST_CASE("chance: a person may enter real dice, and take a wrong one back") {
  const AnyGame game = quickly(Pig{10});
  detail::AnySession session(game, {.players = "hh", .assist = true, .real_dice = true});
  CHECK(say(session, {"roll", "7"})
            .ends_with(
                "'7' is not a possible roll: choose 1, 2, 3, 4, 5 or 6.\n>Enter the roll for 1: "));
  CHECK(say(session, {"hint", "1", "undo", "6", "roll", "5"}).find(">1 wins.") !=
        std::string::npos);
  CHECK(format_moves(game, session.played().moves) == "roll 6 roll 5");
}

}  // namespace
