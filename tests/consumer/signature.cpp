// Prints the nodes of a short, fixed workload in each game. A change that only moves code leaves
// them as tests/samples/signature.txt has them, on every compiler.
#include <damier/games/in_a_row.hpp>
#include <damier/games/pursuit.hpp>
#include <damier/games/reversi/trained.hpp>
#include <damier/search/engine.hpp>
#include <iostream>

namespace {

// Reversi's strategy needs AVX-512, so with it the count would depend on the processor.
struct PortableReversi : damier::PatternReversi {
  PortableReversi() : PatternReversi(damier::trained_reversi()) {}

  static std::optional<damier::Score> try_strategy(const Position& /*position*/,
                                                   damier::Score /*target*/,
                                                   std::vector<damier::Doubt<Position>>& /*doubts*/,
                                                   std::uint64_t& /*nodes*/) {
    return std::nullopt;
  }
};

template <class G>
void sign(const char* name, const G& game, const char* opening, int depth, const char* ending) {
  damier::Engine<G> engine(game, {.table_megabytes = 4, .pruning = damier::Pruning::selective});
  const auto searched = engine.search(damier::parse_position(game, opening), {.depth = depth});
  const auto solved = engine.solve(damier::parse_position(game, ending));
  std::cout << name << ' ' << searched.nodes << ' ' << solved.nodes << '\n';
}

}  // namespace

int main() {
  using namespace damier;
  sign("reversi", PortableReversi(), "f5d6c3d3c4f4", 10,
       "e6d6c3f7c5f4f5f6g3f3e3f2g4c6e2d3c4h3h5b5g5c2b3e1d2d1b4g6a6h6b6h2h7g2c7b2e7d7f8e8d8");
  sign("connect_four", InARow({6, 7, 4, true}), "44", 9, "44444323335");
  sign("gomoku", InARow(), "h8 i9 j8", 10, "h8 a1 i8 a15 j9 o1 j10 o15");
  sign("free", InARow({4, 5, 4}), "", 5, "");
  sign("pursuit", Pursuit(Maze::random(7, 7, 1), 40), "", 14, "");
}
