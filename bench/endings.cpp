// Solves the Reversi positions on standard input, and prints the nodes and the seconds in all. It
// needs nothing but the headers, so that it can compare WebAssembly with a native build.
#include <damier/core/lines.hpp>
#include <damier/games/reversi/trained.hpp>
#include <damier/search/engine.hpp>
#include <iostream>

int main() {
  using namespace damier;
  Engine engine(trained_reversi(), {.table_megabytes = 32});
  std::uint64_t nodes = 0;
  Seconds time{};
  for (detail::LineReader reader(std::cin); const auto line = reader.next();) {
    if (detail::is_comment(*line)) continue;
    engine.clear();
    const auto result = engine.solve(Reversi::parse_position(*line));
    nodes += result.nodes;
    time += result.time;
  }
  std::cout << nodes << " nodes, " << time.count() << " s\n";
}
