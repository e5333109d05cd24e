// The seam: a game behind `AnyGame` is the same game, to its own searches and to the quick build's.
#include <damier/cli/detail/quick.hpp>
#include <damier/games/in_a_row.hpp>
#include <damier/games/pursuit.hpp>
#include <damier/games/reversi.hpp>
#include <damier/learn/evaluator.hpp>
#include <damier/play/played_game.hpp>

#include "library/breakthrough.hpp"
#include "library/draughts.hpp"
#include "library/kalah.hpp"
#include "support.hpp"

namespace {

AnyGame in_quick_build(const AnyGame& game) {
  return {game.rules(), detail::app::quick_searches(true)};
}

// Too large for a box, and not plain bytes.
struct WordyNim {
  struct Position {
    std::string stones;
    Player mover;
  };
  using Move = std::string;

  static Position start() { return {"oooooooooo", Player::first}; }
  static Player to_move(const Position& p) { return p.mover; }
  static std::vector<Move> legal_moves(const Position& p) {
    return p.stones.size() > 1 ? std::vector<Move>{"o", "oo"} : std::vector<Move>{"o"};
  }
  static Position apply(const Position& p, const Move& taken) {
    return {p.stones.substr(taken.size()), opponent(p.mover)};
  }
  static std::optional<Score> outcome(const Position& p) {
    return p.stones.empty() ? std::optional(loss) : std::nullopt;
  }
};

template <class G>
void check_same_tree(const G& game, int plies, int depth) {
  const AnyGame any = in_quick_build(game);
  const auto engine = make_engine(any, {.table_megabytes = 1, .pruning = Pruning::minimax});
  Random random(1);
  for (int round = 0; round < 5; ++round) {
    const PositionOf<G> position = random_position(game, plies + round, random);
    const AnyPosition boxed(std::in_place, position);
    CHECK(detail::searches_of(any).perft(any, boxed, depth) ==
          detail::count_leaves(game, position, depth));
    const AnyResult result = engine->search(boxed, {.depth = depth});
    CHECK(result.score == minimax(game, position, depth));
    CHECK(detail::contains(game.legal_moves(position), result.line.front().as<MoveOf<G>>()));
  }
}

TEST_CASE("any game: the quick build has the perft and the minimax scores of the rules") {
  check_same_tree(Nim(), 0, 6);
  check_same_tree(WordyNim(), 0, 6);
  check_same_tree(Reversi(), 10, 3);
  check_same_tree(InARow({6, 7, 4, true}), 10, 3);
  check_same_tree(Breakthrough(), 10, 3);
  check_same_tree(Draughts(), 4, 4);
  check_same_tree(kalah::Kalah(), 10, 4);
}

template <class G>
void check_same_values(const G& game, int plies) {
  const AnyGame any = in_quick_build(game);
  Oracle oracle(game);
  Random random(2);
  for (const Pruning pruning : {Pruning::safe, Pruning::selective}) {
    const auto engine = make_engine(any, {.table_megabytes = 1, .pruning = pruning});
    for (int round = 0; round < 10; ++round) {
      const PositionOf<G> position = random_position(game, plies + round % 3, random);
      const AnyPosition boxed(std::in_place, position);
      const AnyResult searched = engine->search(boxed, {.nodes = 2000});
      CHECK((!searched.exact || searched.score == oracle.value(position)));
      check_solved(game, oracle, position,
                   detail::convert<Result<MoveOf<G>>>(engine->solve(boxed)));
      const Score simulated = make_mcts(any)->search(boxed, {.nodes = 300}).score;
      CHECK((!is_decided(simulated) ||
             detail::sign(simulated) == detail::sign(oracle.value(position))));
    }
  }
}

TEST_CASE("any game: the quick build proves the true values") {
  check_same_values(KeyedNim(), 0);
  check_same_values(Reversi(), 51);
  check_same_values(InARow({4, 4, 3, true}), 3);
  check_same_values(Pursuit(Maze::random(4, 4, 3), 12), 0);
  kalah::Kalah small;
  small.seeds = 1;
  check_same_values(small, 2);
  const AnyGame keyless = in_quick_build(Nim());
  CHECK(make_engine(keyless)->solve(keyless.start()).score == win_in(7));
}

TEST_CASE("any game: both builds keep the rule of repetition") {
  const std::string moves = sample("saved-by-repetition.txt");
  for (const AnyGame& game : {with_searches(Draughts()), in_quick_build(Draughts())}) {
    const auto played = detail::game_behind(game, moves.substr(moves.rfind("\na3-b4")));
    const AnyPosition position = detail::apply_all(game, played.start, played.moves);
    const auto engine = make_engine(game, {.table_megabytes = 1});
    CHECK(engine->solve(position).score == loss_in(6));
    engine->set_earlier(detail::earlier_in(game, played));
    const AnyResult saved = engine->solve(position);
    CHECK((saved.exact && saved.score == draw));
  }
}

TEST_CASE("any game: the quick build evaluates by a network as the game's own code does") {
  const kalah::Kalah game;
  const LearnedEvaluator evaluator(game, sample("kalah-2.weights"));
  const AnyGame trained = detail::with_weights(in_quick_build(game), sample("kalah-2.weights"));
  Random random(3);
  for (int plies = 0; plies < 20; ++plies) {
    const auto position = random_position(game, plies, random);
    CHECK(trained.evaluate({std::in_place, position}) == evaluator(position));
  }
}

TEST_CASE("any game: it has seats and payoffs, and says which hooks are real") {
  const AnyGame game(InARow({3, 3, 3}));
  const AnyPosition won = parse_position(game, "a1 b1 a2 b2 a3");
  CHECK((game.seats() == 2 && game.seat_to_move(won) == 1 && !game.is_chance(game.start())));
  CHECK((game.payoffs(won) == Payoffs{1, -1} && !game.payoffs(game.start())));
  const AnyGame reversi = Reversi();
  CHECK(reversi.payoffs(parse_position(reversi, "d3c3b3d2e1d6d7e3f4")) == Payoffs{64, -64});
  CHECK((game.hooks().grid && !game.hooks().max_margin && !AnyGame(Nim()).hooks().key));
  CHECK(has(error_of([&] { make_engine(game); }), "with_searches"));
}

}  // namespace
