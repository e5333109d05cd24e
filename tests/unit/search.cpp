#include <damier/games/in_a_row.hpp>
#include <damier/games/pursuit.hpp>
#include <damier/games/reversi/trained.hpp>
#include <damier/search/depth_table.hpp>

#include "library/kalah.hpp"
#include "support.hpp"

namespace {

// Each engine is kept from position to position, so its table is cold once and then warm.
template <class G>
void check_like_minimax(const G& game, int most_plies, int depth, int positions) {
  for (const Options options : {Options{1, 1, Pruning::minimax}, Options{1, 0, Pruning::minimax},
                                Options{3, 1, Pruning::minimax}}) {
    Engine<G> engine(game, options);
    Random random(options.table_megabytes + 7);
    for (int round = 0; round < positions; ++round) {
      const auto position = random_position(
          game, static_cast<int>(random.below(static_cast<std::size_t>(most_plies))), random);
      engine.search(position, {.nodes = random.below(200)});
      const auto result = engine.search(position, {.depth = depth});
      REQUIRE(is_legal_line(game, position, result));
      CHECK(result.score == minimax(game, position, depth));
      const auto child = game.apply(position, result.line.front());
      CHECK(result.score ==
            detail::Ply(game, position, child).for_parent(minimax(game, child, depth - 1)));
    }
  }
}

TEST_CASE("search: at equal depth it returns minimax's value") {
  check_like_minimax(trained_reversi(), 60, 4, 8);
  check_like_minimax(InARow({4, 4, 3}), 8, 3, 6);
  check_like_minimax(InARow({5, 6, 4, true}), 25, 4, 6);
  check_like_minimax(InARow({7, 7, 4, false, true}), 30, 2, 3);
  check_like_minimax(Pursuit(Maze::random(4, 5, 1), 12), 12, 5, 10);
  check_like_minimax(kalah::Kalah(), 30, 6, 10);
  check_like_minimax(Nim(), 8, 6, 10);
}

TEST_CASE("search: a lambda is an evaluator, and never scores a win") {
  const auto boastful = [](const Nim::Position& position) {
    return position.stones % 2 == 0 ? win : loss;
  };
  const auto result = search(Nim{40}, Nim{40}.start(), {.depth = 3}, {}, boastful);
  CHECK(result.score == minimax(Nim{40}, Nim{40}.start(), 3, boastful));
  CHECK(!is_decided(result.score));
  CHECK(!result.exact);
}

TEST_CASE("search: any budget gives a legal move, and a finished game none") {
  const InARow game;
  Engine engine(game, {.pruning = Pruning::selective});
  StopSource stopped = detail::new_stop_source();
  stopped.request_stop();
  const auto position = parse_position(game, "h8 i9");
  for (const Limits& limits : {Limits{.depth = 0}, Limits{.nodes = 0}, Limits{.nodes = 1},
                               Limits{.time = Seconds(0)}, Limits{.stop = stopped.get_token()}}) {
    CHECK(is_legal_line(game, position, engine.search(position, limits)));
    CHECK(!engine.search(position, limits).exact);
  }
  const auto over = engine.search(parse_position(game, "a1b1a2b2a3b3a4b4a5"), {});
  CHECK((!over.move && over.exact && over.score == loss));
  CHECK_THROWS_AS(engine.search(position, {.depth = max_depth + 1}), std::invalid_argument);
  CHECK_THROWS_AS(Engine(game, {.threads = 0}), std::invalid_argument);
}

TEST_CASE("search: a new task checks its limits at once, however quick the last one's nodes were") {
  StopSource source = detail::new_stop_source();
  detail::Budget budget({.stop = source.get_token()});
  detail::NodeCounter counter(budget);
  for (int node = 0; node < 100'000; ++node) counter.tick();
  counter.begin();
  counter.tick();
  source.request_stop();
  int late = 0;
  while (counter.tick()) ++late;
  CHECK(late < 4);
}

TEST_CASE("search: one thread repeats exactly, within its nodes, and reports each depth") {
  Engine engine(trained_reversi(), {.pruning = Pruning::selective});
  int depth = 0;
  const auto first = engine.search(Reversi::start(), {.nodes = 20'000},
                                   [&](const auto& result) { CHECK(result.depth == ++depth); });
  engine.clear();
  const auto second = engine.search(Reversi::start(), {.nodes = 20'000});
  CHECK(first.depth == depth);
  CHECK(first.nodes == 20'000);
  CHECK((first.line == second.line && first.score == second.score && first.nodes == second.nodes));
}

TEST_CASE("search: a cleared table stays empty when its epochs come round again") {
  const auto signature = detail::signature_of(std::uint64_t{7});
  for (const std::uint64_t thread : {0U, 1U, 2U}) {
    detail::Table table({.table_megabytes = 2});
    const auto zone = thread == 2 ? detail::Table::Zone{} : table.private_zone(thread);
    table.store(signature, {.bounds = {1, 2}}, zone);
    REQUIRE(table.probe(signature, zone).has_value());
    int found = 0;
    for (int round = 0; round < 600; ++round) {
      table.clear();
      found += table.probe(signature, zone) ? 1 : 0;
    }
    CHECK(found == 0);
  }
}

TEST_CASE("search: the best lines are the best moves, in order") {
  const PatternReversi game = trained_reversi();
  Random random(4);
  const auto position = random_position(game, 20, random);
  std::vector<Score> scores;
  for (const int move : Reversi::legal_moves(position))
    scores.push_back(-minimax(game, Reversi::apply(position, move), 3));
  std::ranges::sort(scores, std::greater());
  const auto lines =
      Engine(game, {.pruning = Pruning::minimax}).best_lines(position, 100, {.depth = 4});
  REQUIRE(lines.size() == scores.size());
  for (std::size_t rank = 0; rank < lines.size(); ++rank) {
    CHECK(lines[rank].score == scores[rank]);
    CHECK(lines[rank].score ==
          -minimax(game, Reversi::apply(position, lines[rank].line.front()), 3));
  }
}

TEST_CASE("search: gomoku takes a five, blocks a four, and proves a short win") {
  const InARow game;
  Engine engine(game, {.pruning = Pruning::selective});
  const auto best = [&](const char* moves) {
    return engine.search(parse_position(game, moves), {.nodes = 100'000});
  };
  CHECK(game.format_move(best("h8 h7 i7 g9 h6 g5 g7 i6 g8 f8 f6 e5 f5 j10 i10 i11 k9 h10 j12 l10")
                             .line.front()) == "e7");
  CHECK(game.format_move(best("a1 h8 a2 h9 a3 h10 a4 h11").line.front()) == "a5");
  const auto open_three = best("h8 a1 i8 a15 j8 o1");
  CHECK((open_three.score == win_in(3) && open_three.exact));
}

TEST_CASE("search: in whole games of gomoku, each proved win comes true in time") {
  const InARow game({11, 11, 5});
  Engine engine(game, {.table_megabytes = 1, .pruning = Pruning::selective});
  Random random(9);
  int proved = 0;
  for (int round = 0; round < 4; ++round) {
    auto position = random_position(game, 6, random);
    std::optional<Player> winner;
    int plies_left = 1000;
    for (; !InARow::outcome(position); --plies_left) {
      const int lines = random.chance(0.1) ? 2 : 1;
      const auto result = engine.best_lines(position, winner ? 1 : lines, {.nodes = 2000}).front();
      REQUIRE(is_legal_line(game, position, result));
      if (result.exact && is_win(result.score) && !winner) {
        winner = InARow::to_move(position);
        plies_left = plies_to_end(result.score);
        ++proved;
      }
      position = game.apply(position, result.line.front());
    }
    if (winner)
      CHECK((InARow::outcome(position) == loss && InARow::to_move(position) != winner &&
             plies_left >= 0));
  }
  CHECK(proved > 1);
}

TEST_CASE("search: what a selective search calls exact is true") {
  const InARow game({3, 17, 4});
  const PatternReversi reversi = trained_reversi();
  Engine engine(game, {.pruning = Pruning::selective});
  Engine reversi_engine(reversi, {.pruning = Pruning::selective});
  Oracle oracle(game);
  Oracle reversi_oracle(reversi);
  Random random(5);
  int proved = 0;
  for (int round = 0; round < 20; ++round) {
    const auto position = random_position(game, 43, random);
    const auto result = engine.search(position, {.depth = 1 + round % 10});
    if (result.exact) check_solved(game, oracle, position, result);
    const auto ending = random_position(reversi, 52, random);
    const auto reversi_result = reversi_engine.search(ending, {.depth = 1 + round % 12});
    if (reversi_result.exact) check_solved(reversi, reversi_oracle, ending, reversi_result);
    proved += (result.exact ? 1 : 0) + (reversi_result.exact ? 1 : 0);
  }
  CHECK(proved > 10);
}

TEST_CASE("search: the depth table's algorithms agree, at ever less cost") {
  const InARow game({5, 5, 4});
  const auto rows = depth_table(game, game.start(), {.limits = {.depth = 4}});
  REQUIRE(rows.size() == 12);
  for (std::size_t row = 4; row < rows.size(); ++row) CHECK(rows[row].score == rows[row - 4].score);
  CHECK(rows[3].nodes == 1 + 25 + 25 * 24 + 25 * 24 * 23 + 25 * 24 * 23 * 22);
  CHECK((rows[3].nodes > 5 * rows[7].nodes && rows[7].nodes > rows[11].nodes));
  CHECK(depth_table(game, game.start(), {.limits = {.nodes = 30}}).size() == 3);
}

template <class Base>
struct Flat : Base {
  static Score evaluate(const PositionOf<Base>& /*position*/) { return 7; }
};

template <class Base>
struct Misere : Base {
  std::optional<Score> outcome(const PositionOf<Base>& position) const {
    const auto usual = Base::outcome(position);
    return usual ? std::optional(-*usual) : usual;
  }
};

TEST_CASE("search: a subclass is searched with its own evaluation and its own rules") {
  const Flat<InARow> gomoku{InARow({9, 9, 5})};
  const Flat<PatternReversi> reversi{trained_reversi()};
  for (const Pruning pruning : {Pruning::minimax, Pruning::selective}) {
    CHECK(search(gomoku, gomoku.start(), {.depth = 1}, {.pruning = pruning}).score == -7);
    CHECK(search(reversi, reversi.start(), {.depth = 1}, {.pruning = pruning}).score == -7);
  }
  const auto check_rules = [](const auto& game, int plies) {
    Random random(3);
    const auto position = random_position(game, plies, random);
    CHECK(solve(game, position).score == minimax(game, position, 20));
  };
  check_rules(Misere<InARow>{InARow({3, 3, 3})}, 2);
  check_rules(Misere<Reversi>{}, 52);
  check_rules(Misere<Pursuit>{Pursuit(Maze::open(1, 4), 6)}, 0);

  struct Renamed : InARow {
    static std::string format_move(Move move) { return std::to_string(move); }
  };
  static_assert(HasSpecialize<Renamed> && HasEvaluator<Renamed> && HasLeafSolver<PatternReversi> &&
                HasBounds<kalah::Kalah>);
}

}  // namespace
