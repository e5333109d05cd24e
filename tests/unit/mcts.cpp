#include <damier/games/in_a_row.hpp>
#include <damier/games/reversi.hpp>
#include <damier/search/mcts.hpp>

#include "library/kalah.hpp"
#include "support.hpp"

namespace {

// One tree follows each whole game, so it is cut down and reused at every move.
template <class G>
void check_proofs(const G& game, int plies) {
  Oracle oracle(game);
  Random random(1);
  int proved = 0;
  Mcts<G> tree(game, {.table_megabytes = 1});
  for (int round = 0; round < 10; ++round) {
    for (auto position = random_position(game, plies, random); !game.outcome(position);) {
      const auto result = tree.search(position, {.nodes = 500});
      REQUIRE(is_legal_line(game, position, result));
      if (is_decided(result.score) || result.exact) {
        CHECK(detail::sign(result.score) == detail::sign(oracle.value(position)));
        CHECK(detail::sign(result.score) ==
              detail::sign(oracle.value_of(position, result.line.front())));
        ++proved;
      }
      position = game.apply(
          position, round % 2 == 0 ? result.line.front() : random.pick(game.legal_moves(position)));
    }
  }
  CHECK(proved > 10);
}

TEST_CASE("mcts: its proofs are true") {
  check_proofs(InARow({3, 3, 3}), 1);
  check_proofs(Reversi(), 52);
  check_proofs(kalah::Kalah{{{{{{1}}}}}}, 6);
}

TEST_CASE("mcts: it needs only the required members") {
  const auto result = mcts(Nim{10}, Nim{10}.start(), {.nodes = 10'000});
  CHECK((result.move == 2 && is_win(result.score)));
}

TEST_CASE("mcts: it survives cycles, a full pool, a budget of zero and a finished game") {
  CHECK(mcts(Carousel(), Carousel().start(), {.nodes = 300}).nodes == 300);
  CHECK(is_legal_line(Reversi(), Reversi::start(),
                      mcts(Reversi(), Reversi::start(), {.nodes = 500}, {.table_megabytes = 0})));
  CHECK(
      is_legal_line(Reversi(), Reversi::start(), mcts(Reversi(), Reversi::start(), {.nodes = 0})));
  CHECK(!mcts(Nim{0}, Nim{0}.start(), {}).move);
}

TEST_CASE("mcts: it keeps the tree below the move played") {
  Mcts tree(Reversi{});
  const auto first = tree.search(Reversi::start(), {.nodes = 2000});
  const auto kept = tree.search(Reversi::apply(Reversi::start(), first.line.front()), {.nodes = 0});
  CHECK(kept.line == std::vector(first.line.begin() + 1, first.line.end()));
}

}  // namespace
