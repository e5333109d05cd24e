// These tests also run under the thread sanitizer.
#include <damier/games/reversi.hpp>
#include <damier/play/computer.hpp>
#include <damier/play/match.hpp>
#include <damier/protocols/detail/link.hpp>
#include <damier/search/engine.hpp>
#include <damier/search/mcts.hpp>
#include <thread>

#include "reference/bare_four.hpp"
#include "scratch.hpp"
#include "support.hpp"

namespace {

TEST_CASE("threads: eight solve like one, with a warm table or a tiny one") {
  Engine warm(Reversi(), {.threads = 8, .table_megabytes = 1});
  Engine tiny(Reversi(), {.threads = 8, .table_megabytes = 0});
  Random random(1);
  for (int round = 0; round < 4; ++round) {
    const auto position = random_position(Reversi(), 45, random);
    const Score value = solve(Reversi(), position).score;
    warm.search(position, {.depth = 6});
    CHECK(warm.solve(position).score == value);
    CHECK(tiny.solve(position).score == value);
  }
  const auto position =
      Reversi::parse_position("--O-XO----OX-O--XXXXXO--XOXXOOO-XXXXXO--XXOXOOO-X-X-OX---X--XXX- X");
  CHECK(!warm.solve(position, {.nodes = 50'000}).exact);
}

TEST_CASE("threads: a stop from another thread ends an endless search") {
  Result<int> searched;
  Result<int> simulated;
  std::atomic<int> depth = 0;
  {
    const std::jthread searcher([&](const std::stop_token& stop) {
      searched = Engine(Reversi(), {.threads = 3})
                     .search(Reversi::start(), {.stop = stop},
                             [&](const auto& result) { depth = result.depth; });
    });
    const std::jthread simulator([&](const std::stop_token& stop) {
      simulated = mcts(Reversi(), Reversi::start(), {.stop = stop}, {.threads = 3});
    });
    while (depth < 8) std::this_thread::yield();
  }
  CHECK(is_legal_line(Reversi(), Reversi::start(), searched));
  CHECK(is_legal_line(Reversi(), Reversi::start(), simulated));
}

TEST_CASE("threads: reports come on the caller's thread, and a worker's exception reaches it") {
  const auto caller = std::this_thread::get_id();
  const auto failing = [caller](const Reversi::Position& position) {
    if (std::this_thread::get_id() != caller) throw std::runtime_error("from a worker");
    return Reversi::evaluate(position);
  };
  Engine engine(Reversi(), {.threads = 4}, failing);
  const auto report = [&](const Result<int>&) { CHECK(std::this_thread::get_id() == caller); };
  CHECK(error_of([&] { engine.search(Reversi::start(), {}, report); }) == "from a worker");
}

TEST_CASE("threads: parallel games give the results of a serial match") {
  const Entrant<Nim> at_random = [](Player, std::uint64_t seed) -> Mover<Nim> {
    return [random = Random(seed)](const auto& position, const auto&) mutable {
      return random.pick(Nim::legal_moves(position));
    };
  };
  const Tally serial = play_match(Nim(), at_random, at_random, {}, {.games = 200});
  CHECK(serial == play_match(Nim(), at_random, at_random, {}, {.games = 200, .parallel = 4}));
  CHECK(serial.games() == 200);
}

TEST_CASE("threads: a protocol's search is interrupted, and keeps silent after goodbye") {
  std::istringstream input;
  std::ostringstream output;
  detail::Link link(input, output);
  const auto endless = [&] {
    const Limits limits = link.stoppable({});
    while (!limits.stop.stop_requested()) std::this_thread::yield();
    link.send("stopped");
  };
  link.post(endless, true);
  link.post([&] { link.send("obeyed"); });
  link.interrupt();
  link.finish();
  link.post(endless, true);
  link.hang_up();
  CHECK(output.str() == "stopped\nobeyed\n");
}

TEST_CASE("threads: pondering fills the table, and ends at the next call") {
  std::atomic<int> evaluations = 0;
  const auto counted = [&](const Reversi::Position& position) {
    ++evaluations;
    return Reversi::evaluate(position);
  };
  const auto next = Reversi::parse_position("f5");
  Computer computer(Reversi(), {.limits = {.depth = 4}}, counted);
  const std::uint64_t cold = computer.think(next).nodes;
  computer.new_game();
  computer.ponder(Reversi::start());
  auto moved = std::move(computer);
  while (evaluations < 30'000) std::this_thread::yield();
  CHECK(moved.think(Reversi::parse_position("d3")).nodes < cold);
  moved.ponder(next);
}

TEST_CASE("threads: three train the same weights as one") {
  const Scratch scratch;
  TrainOptions threaded = scratch.brief("three", 1);
  threaded.threads = 3;
  const BareFour<4, 4> game;
  CHECK((train(game, threaded).weights == train(game, scratch.brief("one", 1)).weights));
}

}  // namespace
