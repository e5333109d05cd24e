// The search that a game gets from `evaluate` and `key` alone.
#include <damier/play/entrant.hpp>
#include <damier/play/openings.hpp>
#include <set>

#include "library/breakthrough.hpp"
#include "library/draughts.hpp"
#include "library/hex.hpp"
#include "library/kalah.hpp"
#include "support.hpp"

namespace {

constexpr Options selective{.table_megabytes = 1, .pruning = Pruning::selective};

struct Plodding : Breakthrough {
  static constexpr Techniques techniques{false, false, false, true, false, false};
};

TEST_CASE("selective: it sees further than the safe search, unless each technique is turned off") {
  const auto position = parse_position(Breakthrough(), "d2d3 e7e6 d3d4 e6e5 c2c3 f7f6");
  const auto nodes = [&](const auto& game, Pruning pruning) {
    return search(game, position, {.depth = 5}, {.table_megabytes = 1, .pruning = pruning}).nodes;
  };
  CHECK(2 * nodes(Breakthrough(), Pruning::selective) < nodes(Breakthrough(), Pruning::safe));
  CHECK(nodes(Plodding(), Pruning::selective) == nodes(Plodding(), Pruning::safe));
  CHECK(search(Breakthrough(), position, {.depth = 3}, {.pruning = Pruning::minimax}).score ==
        minimax(Breakthrough(), position, 3));
}

TEST_CASE("selective: the evaluation's unit changes no move") {
  const auto line_with = [](int unit) {
    const auto scaled = [unit](const Draughts::Position& p) {
      return unit * Draughts::evaluate(p);
    };
    return search(Draughts(), parse_position(Draughts(), "c3-d4 f6-g5 b2-c3"), {.depth = 4},
                  selective, scaled);
  };
  CHECK((line_with(1).line == line_with(8).line && line_with(1).nodes == line_with(8).nodes));
}

// Its evaluation is noise, so every pruning is a blind one.
struct MisledNim : KeyedNim {
  static Score evaluate(Position p) { return static_cast<Score>(hash_fields(p.stones)[0] % 200); }
};

TEST_CASE("selective: a small game is still proved, and what is called exact is true") {
  const auto check_game = [](const auto& game, int plies) {
    Oracle oracle(game);
    Engine engine(game, selective);
    Random random(2);
    for (int round = 0; round < 12; ++round) {
      const auto position = random_position(game, plies + round % 4, random);
      if (const auto early = engine.search(position, {.depth = 1 + round}); early.exact)
        check_solved(game, oracle, position, early);
      const auto result = engine.search(position, {});
      CHECK(detail::sign(oracle.value_of(position, result.line.front())) ==
            detail::sign(oracle.value(position)));
      if (result.exact || HasMargin<std::decay_t<decltype(game)>>)
        check_solved(game, oracle, position, result);
    }
  };
  check_game(MisledNim{{{30}}}, 0);
  check_game(kalah::Keyed{{{1}}}, 7);
}

TEST_CASE("selective: quiescence sees the answer to a capture") {
  const auto position = parse_position(Breakthrough(), "d2d3 e7e6 d3d4 e6e5 a2a3 f7f6");
  CHECK(minimax(Breakthrough(), position, 1) > 100);
  CHECK(search(Breakthrough(), position, {.depth = 1}).score < 50);
}

TEST_CASE("selective: no game makes quiescence explode") {
  struct Din : MisledNim {
    static MoveList<Move, 3> noisy_moves(Position p) { return legal_moves(p); }
  };
  const Din game{{{{100'000}}}};
  CHECK(search(game, game.start(), {.depth = 1}).nodes < 3 * 40);
}

TEST_CASE("selective: any kind of move gets a slot of its own") {
  struct Padded {
    char from;
    int to;
  };
  struct Listed {
    std::vector<int> path;
    std::pair<char, int> extra;
  };
  std::array<std::set<std::size_t>, 4> slots;
  for (int number = 0; number < 100; ++number) {
    Padded dirty;
    std::memset(&dirty, number, sizeof dirty);
    dirty.from = 1;
    dirty.to = number;
    CHECK(detail::slot_of(dirty) == detail::slot_of(Padded{1, number}));
    slots[0].insert(detail::slot_of(dirty));
    slots[1].insert(detail::slot_of(Listed{{1, number}, {}}));
    slots[2].insert(detail::slot_of(Draughts::Move{1, static_cast<std::uint64_t>(number)}));
    slots[3].insert(detail::slot_of(number << 16));
  }
  for (const auto& kind : slots) CHECK(kind.size() > 90);
}

TEST_CASE("selective: a priority that tells nothing leaves the history at work") {
  struct Indifferent : Breakthrough {
    static int priority(const Position& /*position*/, Move /*move*/, const Position& /*child*/) {
      return 5;
    }
  };
  const auto position = parse_position(Breakthrough(), "d2d3 e7e6 d3d4 e6e5 c2c3 f7f6");
  CHECK(search(Indifferent(), position, {.depth = 4}).nodes ==
        search(Breakthrough(), position, {.depth = 4}).nodes);
}

TEST_CASE("computer: without an evaluation it simulates, but takes a proof where there is one") {
  const Settings settings{.limits = {.nodes = 3000}, .options = selective};
  Computer hex(Hex(), settings);
  int reports = 0;
  CHECK(!hex.think(Hex::start(), settings.limits, [&](const auto&) { ++reports; }).exact);
  CHECK((hex.algorithm() == Algorithm::mcts && reports > 0));
  CHECK(Computer(Hex(), {.algorithm = Algorithm::alphabeta}).algorithm() == Algorithm::alphabeta);
  CHECK(Computer(Breakthrough(), settings).algorithm() == Algorithm::alphabeta);
  const auto result = Computer(KeyedNim{{61}}).think({61, Player::first}, {.nodes = 100'000});
  CHECK((result.exact && result.move == 1));
}

TEST_CASE("computer: it takes any evaluator, under every algorithm and in a match") {
  const auto knows = [](const auto& position) { return position.stones % 4 == 0 ? -50 : 50; };
  const auto errs = [](const Nim::Position& position) {
    return position.stones % 4 == 0 ? 50 : -50;
  };
  for (const Algorithm algorithm : {Algorithm::static_value, Algorithm::minimax,
                                    Algorithm::alphabeta, Algorithm::mcts, Algorithm::automatic}) {
    const Settings settings{.algorithm = algorithm, .limits = {.depth = 1, .nodes = 60}};
    CHECK(Computer(Nim{998}, settings, knows).think({998, Player::first}).move == 2);
  }
  const Settings shallow{.limits = {.depth = 1}};
  CHECK(play_match(Nim{42}, Computer(Nim{42}, shallow, knows), Computer(Nim{42}, shallow, errs), {},
                   {.games = 2}) == Tally{2, 0, 0});
  static_assert(std::same_as<decltype(Computer(Nim(), shallow, [](double) {})), Computer<Nim>>);
}

TEST_CASE("mcts: priors steer it") {
  struct Opinionated : Hex {
    static float prior(const Position& /*position*/, Move move) { return move == 8 ? 1000 : 1; }
  };
  CHECK(mcts(Opinionated(), Hex::start(), {.nodes = 200}).move == 8);
  CHECK(mcts(Hex(), Hex::start(), {.nodes = 200}).move != 8);
}

TEST_CASE("mcts: RAVE is for games whose moves are placements") {
  CHECK(detail::Rave(Hex(), Hex::start()).applies());
  CHECK(!detail::Rave(Breakthrough(), Breakthrough::start()).applies());
  CHECK(!detail::Rave(kalah::Kalah(), kalah::Kalah().start()).applies());
}

}  // namespace
