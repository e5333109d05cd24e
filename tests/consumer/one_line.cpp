// The least that gets a whole program: the rules, and `format_move`.
#include <damier/cli/program.hpp>

struct Countdown {
  struct Position {
    int left;
    damier::Player mover;
  };
  using Move = int;

  static Position start() { return {10, damier::Player::first}; }
  static damier::Player to_move(Position p) { return p.mover; }
  static Position apply(Position p, Move step) { return {p.left - step, opponent(p.mover)}; }
  static std::vector<Move> legal_moves(Position p) {
    return p.left > 1 ? std::vector{1, 2} : std::vector{1};
  }
  static std::optional<damier::Score> outcome(Position p) {
    return p.left == 0 ? std::optional(damier::loss) : std::nullopt;
  }
  static std::string format_move(Move step) { return std::to_string(step); }
};

int main(int argc, char** argv) { return damier::run_program(Countdown{}, argc, argv); }
