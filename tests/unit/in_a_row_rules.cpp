#include <damier/games/in_a_row.hpp>
#include <damier/search/perft.hpp>

#include "support.hpp"

namespace {

// Cell by cell.
bool has_naive_line(const InARow& game, const InARow::Position& position, Player player) {
  const InARowRules& rules = game.rules();
  const auto owns = [&](int row, int column) {
    return row >= 0 && row < rules.rows && column >= 0 && column < rules.columns &&
           game.stone_at(position, {row, column}) == player;
  };
  for (int cell = 0; cell < rules.rows * rules.columns; ++cell) {
    for (const Cell step : {Cell{0, 1}, Cell{1, 0}, Cell{1, 1}, Cell{1, -1}}) {
      const int row = cell / rules.columns;
      const int column = cell % rules.columns;
      int run = 0;
      while (owns(row + run * step.row, column + run * step.column)) ++run;
      if (!owns(row - step.row, column - step.column) &&
          (rules.exact ? run == rules.align : run >= rules.align))
        return true;
    }
  }
  return false;
}

TEST_CASE("in_a_row: the outcome agrees with a naive scan, in every storage") {
  Random random(1);
  for (int round = 0; round < 300; ++round) {
    const auto side = [&] { return 1 + static_cast<int>(random.below(round % 30 == 0 ? 31 : 9)); };
    InARowRules rules{side(), side(), 1, random.chance(0.3), random.chance(0.4)};
    rules.align += static_cast<int>(
        random.below(static_cast<std::size_t>(std::min(6, std::max(rules.rows, rules.columns)))));
    const InARow game(rules);
    game.specialize(game.start(), [&](const auto& fast, auto twin) {
      for (auto position = game.start(); !InARow::outcome(position);) {
        const int move = random.pick(game.legal_moves(position));
        const Player mover = InARow::to_move(position);
        position = game.apply(position, move);
        twin = fast.apply(twin, move);
        const bool won = has_naive_line(game, position, mover);
        REQUIRE((InARow::outcome(position) == loss) == won);
        REQUIRE(fast.outcome(twin) == InARow::outcome(position));
        REQUIRE(game.winning_line(position).empty() != won);
      }
    });
  }
}

TEST_CASE("in_a_row: perft gives the known counts") {
  const InARow noughts({3, 3, 3});
  CHECK(perft(noughts, noughts.start(), 9) == 255'168);
  const InARow connect_four({6, 7, 4, true});
  CHECK(perft(connect_four, connect_four.start(), 7) == 823'536);
  CHECK(perft(connect_four, connect_four.start(), 8) == 5'686'266);
}

TEST_CASE("in_a_row: joining three and two wins, unless the line must be exact") {
  const char* const moves = "a1 a9 b1 c9 c1 e9 e1 g9 f1 i9 d1";
  CHECK(InARow::outcome(parse_position(InARow(), moves)) == loss);
  CHECK(!InARow::outcome(parse_position(InARow({.exact = true}), moves)));
}

TEST_CASE("in_a_row: the evaluation weighs room and openness, alike for both sides") {
  const InARow game({9, 9, 5});
  const auto value = [&](const std::vector<Cell>& first, const std::vector<Cell>& second) {
    CHECK(game.evaluate(game.set_up(first, second, Player::first)) ==
          -game.evaluate(game.set_up(first, second, Player::second)));
    return game.evaluate(game.set_up(first, second, Player::first));
  };
  const std::vector<Cell> three{{4, 3}, {4, 4}, {4, 5}};
  CHECK(value({}, {}) == 0);
  CHECK(value(three, {{1, 1}, {7, 1}}) > value(three, {{4, 2}, {7, 1}}));
  CHECK(value(three, {{4, 2}, {7, 1}}) > value(three, {{4, 2}, {4, 6}}));
  const InARow strip({1, 9, 5});
  CHECK(strip.evaluate(strip.set_up({{0, 0}, {0, 1}, {0, 2}}, {{0, 4}}, Player::first)) <= 0);
}

// Every feature counts for something.
detail::in_a_row::Network random_network(Random& random) {
  detail::in_a_row::Network network(detail::in_a_row::network_shape());
  const auto scatter = [&](auto& numbers, int most) {
    for (auto& number : numbers)
      number =
          static_cast<std::int16_t>(static_cast<int>(random.below(2 * 20 + 1)) * most / 20 - most);
  };
  for (std::size_t feature = 0; feature < network.rows.size(); ++feature) {
    if (!detail::in_a_row::parts_of(feature).empty()) scatter(network.rows[feature].of, 60);
  }
  scatter(network.move_weights, 100);
  scatter(network.heads[0].from_sums, 400);
  return network;
}

TEST_CASE("in_a_row: the tracker's appraisal and order are those of the listed features") {
  Random random(3);
  const auto network = random_network(random);
  for (const InARowRules rules :
       {InARowRules{}, InARowRules{9, 31, 4}, InARowRules{31, 7, 5, false, true},
        InARowRules{.rows = 9, .columns = 9, .renju = true}, InARowRules{10, 10, 7}}) {
    const InARow game(rules, write_weights(network));
    auto tracker = game.evaluator().tracker();
    tracker.reset(game.start());
    auto position = game.start();
    for (int ply = 0; ply < 70; ++ply) {
      const auto moves = detail::to_vector<InARow>(game.plausible_moves(position));
      const auto features = game.all_move_features(position, moves);
      for (std::size_t place = 0; place < moves.size(); place += 1 + random.below(8)) {
        int sum = 0;
        for (const std::size_t feature : features[place]) sum += network.move_weights[feature];
        REQUIRE(tracker.priority(position, moves[place]) == sum);
      }
      const Score score = tracker.appraise(position).score;
      REQUIRE((is_win(score) ||
               score == detail::in_a_row::score_of(network.heads[0],
                                                   network.sum_rows(game.features(position)))));
      REQUIRE((rules.renju || tracker.evaluate(position) == game.evaluate(position)));
      const int move = random.pick(moves);
      const auto child = game.apply(position, move);
      if (InARow::outcome(child)) break;
      tracker.push(position, move, child);
      position = child;
    }
  }
}

TEST_CASE("in_a_row: a crossing's grade tells its threat") {
  for (const auto& crossing : detail::in_a_row::sorted_crossings)
    REQUIRE(detail::in_a_row::threat_of(grade_of(crossing)) == threat_of(crossing));
}

TEST_CASE("in_a_row: the network's sums follow the stones, and match a fresh start") {
  const InARow game;
  auto followed = game.evaluator().tracker();
  auto fresh = game.evaluator().tracker();
  Random random(2);
  followed.reset(game.start());
  for (auto position = game.start(); !InARow::outcome(position);) {
    const int move = random.pick(game.plausible_moves(position));
    followed.push(position, move, game.apply(position, move));
    followed.appraise(game.apply(position, move));
    followed.pop();
    fresh.reset(position);
    REQUIRE(followed.appraise(position).score == fresh.appraise(position).score);
    REQUIRE(followed.plausible_moves(position) == fresh.plausible_moves(position));
    REQUIRE(followed.priority(position, move) == fresh.priority(position, move));
    followed.push(position, move, game.apply(position, move));
    position = game.apply(position, move);
  }
}

TEST_CASE("in_a_row: bad moves and sizes are refused with their reason") {
  const InARow game({9, 9, 5});
  const InARow drops({2, 12, 4, true});
  CHECK(parse_move(game, game.start(), "8 3") == parse_move(game, game.start(), "C8"));
  CHECK(has(error_of([&] { parse_position(game, "e5 e5"); }), "move 2: 'e5' is already taken"));
  CHECK(has(error_of([&] { parse_position(game, "j1"); }), "off the board"));
  CHECK(has(error_of([&] { parse_position(game, "e"); }), "not a move"));
  CHECK(has(error_of([&] { parse_position(game, "a1b1a2b2a3b3a4b4a5b5"); }), "after the end"));
  CHECK(has(error_of([&] { parse_position(drops, "12 12 12"); }), "full column"));
  CHECK(has(error_of([&] { parse_position(drops, "0"); }), "off the board"));
  CHECK(has(error_of([&] { parse_position(drops, "??"); }), "not a move"));
  CHECK(parse_position(drops, "4453") == parse_position(drops, "4 d 5 3"));
  CHECK(has(error_of([] { InARow({3, 3, 4}); }), "cannot fit"));
  CHECK(has(error_of([] { InARow({32, 3, 3}); }), "the limit"));
  CHECK(has(error_of([&] { drops.set_up({{0, 0}}, {}, Player::first); }), "in the air"));
  CHECK(has(error_of([&] { game.set_up({{0, 0}}, {{0, 0}}, Player::first); }), "taken"));
  for (const Cell cell : {Cell{0, 9}, Cell{9, 0}, Cell{-1, 0}, Cell{0, -1}})
    CHECK(has(error_of([&] { game.set_up({cell}, {}, Player::first); }), "off the board"));
  CHECK(has(error_of([&] { parse_position(drops, "z"); }), "off the board"));
  CHECK(has(error_of([] { InARow({0, 3, 3}); }), "the limit"));
  CHECK(has(error_of([] { InARow({3, 3, 0}); }), "cannot fit"));
  CHECK(parse_position(drops, "13") == parse_position(drops, "1 3"));
}

TEST_CASE("in_a_row: a set-up board may be won by the side to move") {
  const InARow game = InARow().with_rules({2, 3, 2, true});
  const auto won = game.set_up({{1, 0}, {1, 1}}, {{0, 0}}, Player::first);
  CHECK((InARow::outcome(won) == win && game.legal_moves(won).empty()));
  CHECK(game.winning_line(won) == std::vector<Cell>{{1, 0}, {1, 1}});
  CHECK(has(error_of([&] { game.parse_move(won, "3"); }), "after the end"));
}

TEST_CASE("in_a_row: other rules give the game that they give from nothing") {
  const InARow model;
  for (const InARowRules rules :
       {InARowRules{9, 11}, InARowRules{9, 9, 4}, InARowRules{9, 9, 5, false, true}}) {
    const auto appraisal = [](const InARow& game) {
      const auto position = parse_position(game, "a5 a1 c5 c1 d5 e1 f5 i9");
      auto tracker = game.evaluator().tracker();
      tracker.reset(position);
      return std::pair(tracker.appraise(position).score, tracker.evaluate(position));
    };
    CHECK(appraisal(model.with_rules(rules)) == appraisal(InARow(rules)));
  }
}

TEST_CASE("in_a_row: an opening may be offsets from the centre") {
  const InARow game;
  CHECK(format_moves(game, game.parse_opening("0,0, 1,-1,3,2")) == "h8 i7 k10");
  CHECK(game.parse_opening("h8i7k10") == game.parse_opening("0,0, 1,-1, 3,2"));
  CHECK(has(error_of([&] { game.parse_opening("-8,0"); }), "off the board"));
  CHECK(has(error_of([&] { game.parse_opening("0,0, 1"); }), "pairs"));
  for (const char* text : {"?,0", "0,?"})
    CHECK(has(error_of([&] { game.parse_opening(text); }), "not a move"));
}

}  // namespace
