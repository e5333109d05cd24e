#include <damier/search/engine.hpp>
#include <iostream>

using namespace damier;

struct Nim {  // Take one to three stones. Whoever takes the last one wins.
  struct Position {
    int stones;
    Player mover;
  };
  using Move = int;

  static Position start() { return {21, Player::first}; }
  static Player to_move(Position p) { return p.mover; }
  static Position apply(Position p, Move take) { return {p.stones - take, opponent(p.mover)}; }
  static MoveList<Move, 3> legal_moves(Position p) {
    MoveList<Move, 3> moves;
    for (int take = 1; take <= 3 && take <= p.stones; ++take) moves.push_back(take);
    return moves;
  }
  static std::optional<Score> outcome(Position p) {  // For the side to move.
    return p.stones == 0 ? std::optional(loss) : std::nullopt;
  }
};

int main() {
  const auto result = search(Nim{}, Nim::start(), {.time = Seconds(1)});
  std::cout << "take " << result.line.front() << ", win in " << plies_to_end(result.score) << '\n';
}
