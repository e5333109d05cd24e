// Our games' benchmarks. To add yours, include it and add one line like theirs.
#include <benchmark/benchmark.h>

#include <damier/games/in_a_row.hpp>
#include <damier/games/in_a_row/book.hpp>
#include <damier/games/pursuit.hpp>
#include <damier/games/reversi/trained.hpp>
#include <damier/play/book.hpp>
#include <damier/search/retrograde.hpp>
#include <damier/testing/benchmark.hpp>
#include <set>

#include "reference/in_a_row.hpp"
#include "suite.hpp"

namespace {

using namespace damier;

DAMIER_BENCHMARK("reversi", trained_reversi(),
                 {.opening_plies = 20, .ending_plies = 40, .perft_depth = 10, .search_depth = 14});
DAMIER_BENCHMARK("connect_four", InARow({6, 7, 4, true}),
                 {.ending_plies = 8, .perft_depth = 8, .search_depth = 10});
DAMIER_BENCHMARK("gomoku", InARow(), {.ending_plies = 205, .perft_depth = 3, .search_depth = 10});

// Solves each ending on one thread with a cold table, and on two with a warm one.
void check_reversi(benchmark::State& state) {
  const PatternReversi game = trained_reversi();
  Engine cold(game);
  Engine warm(game, {.threads = 2, .pruning = Pruning::selective});
  Random random(1);
  while (state.KeepRunning()) {
    const int empties = 14 + static_cast<int>(random.below(7));
    Reversi::Position position = Reversi::start();
    while (Reversi::moves_left(position) > empties && !Reversi::outcome(position)) {
      const int move = random.chance(0.3) ? random.pick(Reversi::legal_moves(position))
                                          : warm.search(position, {.depth = 2}).line.front();
      position = Reversi::apply(position, move);
    }
    cold.clear();
    warm.search(position, {.depth = 6});
    if (cold.solve(position).score != warm.solve(position).score)
      throw std::logic_error("two solves differ on " + detail::reversi::format_board(position));
  }
}

// A million positions, spread over every small board and mix of rules, against brute force.
void check_in_a_row(benchmark::State& state) {
  const std::vector<InARowRules> all = reference::small_rules(7);
  Random random(1);
  double compared = 0;
  while (state.KeepRunning()) {
    while (compared < 1e6) {
      for (const InARowRules& rules : all) {
        Engine engine(InARow(rules), {.table_megabytes = 1, .pruning = Pruning::selective});
        for (int round = 0; round < 50; ++round)
          compared += reference::compare_a_game(engine, round == 0 ? 11 : 8, random);
      }
    }
  }
  state.counters["positions"] = compared;
}

// Follows Connect Four's book against every reply, in both mirror images. The solver must confirm
// each of its moves; and where it ends, a search from an empty table must find the win.
class BookCheck {
 public:
  void follow(const InARow::Position& position) {
    if (InARow::outcome(position) || !seen_.insert(game_.key(position)).second) return;
    if (InARow::to_move(position) == Player::second) {
      if (solver_.solve_weak(position).score >= 0) fail("a book move does not win", position);
      ++book_moves;
      for (const int reply : game_.legal_moves(position)) follow(game_.apply(position, reply));
      return;
    }
    const auto known = book_.moves(game_, position);
    for (const auto& result : known) follow(game_.apply(position, result.line.front()));
    if (known.empty()) search_for_the_win(position);
  }

  double book_moves = 0;
  double exits = 0;
  double most_nodes = 0;

 private:
  void search_for_the_win(const InARow::Position& position) {
    StopSource found = detail::new_stop_source();
    player_.clear();
    player_.reseed(static_cast<std::uint64_t>(++exits));
    const auto result =
        player_.search(position, {.nodes = 1'000'000, .stop = found.get_token()}, [&](auto& line) {
          if (is_win(line.score)) found.request_stop();
        });
    if (!is_win(result.score)) fail("the search misses the win", position);
    most_nodes = std::max(most_nodes, static_cast<double>(result.nodes));
  }

  void fail(const std::string& what, const InARow::Position& position) const {
    throw std::logic_error(what + '\n' + game_.format_position(position));
  }

  InARow game_{{6, 7, 4, true}};
  Book book_{game_, in_a_row_book(game_.rules())};
  Engine<InARow> solver_{game_, {.table_megabytes = 512}};
  Engine<InARow> player_{game_, {.table_megabytes = 8, .pruning = Pruning::selective}};
  std::set<Key128> seen_;
};

void check_book(benchmark::State& state) {
  BookCheck check;
  while (state.KeepRunning()) check.follow(InARow({6, 7, 4, true}).start());
  state.counters["book_moves"] = check.book_moves;
  state.counters["exits"] = check.exits;
  state.counters["most_nodes"] = check.most_nodes;
}

}  // namespace

int main(int argc, char** argv) {
  bench::add_game("pursuit", Pursuit(Maze::random(10, 10, 1), 60),
                  {.ending_plies = 8, .perft_depth = 9, .search_depth = 16});
  for (int side = 10; side <= 60; side += 10) {
    bench::add("pursuit/retrograde/side:" + std::to_string(side), [side] {
      return [side] { return std::uint64_t{Retrograde(Pursuit(Maze::open(side, side))).size()}; };
    });
  }
  benchmark::RegisterBenchmark("agreement/book", check_book)
      ->Iterations(1)
      ->Unit(benchmark::kSecond);
  benchmark::RegisterBenchmark("agreement/reversi", check_reversi)
      ->Iterations(10'000)
      ->Unit(benchmark::kMillisecond)
      ->UseRealTime();
  benchmark::RegisterBenchmark("agreement/in_a_row", check_in_a_row)
      ->Iterations(1)
      ->Unit(benchmark::kSecond);
  // The check of agreement takes minutes, so it only runs when asked for.
  benchmark::SetBenchmarkFilter("-agreement");
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
  benchmark::RunSpecifiedBenchmarks();
  benchmark::Shutdown();
}
