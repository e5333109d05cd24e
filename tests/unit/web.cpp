#include <damier/games/reversi/trained.hpp>
#include <damier/web/detail/judge.hpp>

#include "support.hpp"

namespace {

TEST_CASE("web: a move that outdoes its rival is no mistake, though their results differ") {
  const ReviewedMove<int> drawn{.score = 0, .exact = true, .best = {.score = -2, .exact = true}};
  CHECK(mark_of(Reversi(), drawn, 6).empty());
  const ReviewedMove<int> lost{.score = -2, .exact = true, .best = {.score = 0, .exact = true}};
  CHECK(mark_of(Reversi(), lost, 6) == "??");
}

TEST_CASE("web: no best move is ever a proved mistake, and any other may be") {
  const AnyGame game = with_searches(trained_reversi());
  const AnyComputer player(game, {.options = {.table_megabytes = 1}});
  const auto solver = make_engine(game, {.table_megabytes = 4});
  detail::web::Judge judge(player, 6);
  const auto is_proved_mistake = [&](const AnyPosition& position, const AnyMove& move) {
    const std::string verdict = judge.verdict({position, {move}}).text();
    return has(verdict, R"("mark":"?)") && has(verdict, R"("exact":true)");
  };
  Random random(1);
  int proved = 0;
  for (int round = 0; round < 4; ++round) {
    AnyPosition position = game.start();
    while (game.moves_left(position) > 12 && !game.outcome(position))
      position = game.apply(position, game.random_move(position, random));
    if (game.outcome(position)) continue;
    const std::vector<AnyResult> lines = solver->solve_moves(position, 64, {}, Proof::value);
    CAPTURE(round);
    CHECK(!is_proved_mistake(position, lines.front().line.front()));
    if (is_proved_mistake(position, lines.back().line.front())) {
      CHECK(lines.back().score < lines.front().score);
      ++proved;
    }
  }
  CHECK(proved > 0);
}

}  // namespace
