// The ending of nine men's morris with three men a side, which may move to any empty point. A new
// mill wins. It has cycles, five million positions of 54 moves each, and no hook but `key`.
#include <bit>
#include <damier/cli/program.hpp>

namespace {

struct FlyingMen {
  // A bit for each point: three rings of eight, with the corners at the even ones.
  struct Position {
    std::uint32_t own, other;
    bool milled;
    damier::Player mover;
  };
  using Move = int;  // 24 times the point that it leaves, and the one that it goes to.

  static Position start() { return {0x010410, 0x200081, false, damier::Player::first}; }
  static damier::Player to_move(const Position& p) { return p.mover; }

  static damier::MoveList<Move, 54> legal_moves(const Position& p) {
    damier::MoveList<Move, 54> moves;
    for (std::uint32_t from = p.own; from != 0; from &= from - 1) {
      for (std::uint32_t to = 0xffffff & ~(p.own | p.other); to != 0; to &= to - 1)
        moves.push_back(24 * std::countr_zero(from) + std::countr_zero(to));
    }
    return moves;
  }

  static Position apply(const Position& p, Move move) {
    const std::uint32_t men = p.own ^ 1U << move / 24 ^ 1U << move % 24;
    const int first = std::countr_zero(men);
    const std::uint32_t shape = men >> first;
    const bool milled = first % 2 == 1
                            ? shape == 0x10101
                            : (shape == 7 && first % 8 < 6) || (shape == 0xc1 && first % 8 == 0);
    return {p.other, men, milled, opponent(p.mover)};
  }

  static std::optional<damier::Score> outcome(const Position& p) {
    return p.milled ? std::optional(damier::loss) : std::nullopt;
  }

  static damier::Key128 key(const Position& p) {
    return damier::hash_fields(p.own, p.other, p.milled, p.mover);
  }
  static std::string format_move(Move move) {
    return std::to_string(move / 24).append("-").append(std::to_string(move % 24));
  }
};

}  // namespace

int main(int argc, char** argv) { return damier::run_program(FlyingMen{}, argc, argv); }
