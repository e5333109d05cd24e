# A missing or mistyped member stops the compiler with a short message that names it.
source "$(dirname "$0")/common.sh"

echo '#include <damier/search/engine.hpp>' >engine.hpp
check 'the engine is read once' 0 '^~$' "'$compiler' -std=c++20 -I '$root/include' -x c++-header engine.hpp -o engine.hpp.gch"

# refused MESSAGE EDIT: the README's program, changed by a sed script.
refused() {
  sed -E "$2" "$root/examples/library/nim.cpp" >game.cpp
  check "$1" 0 "damier: [^~]*$1" "! '$compiler' -std=c++20 -I '$root/include' -include engine.hpp -fsyntax-only game.cpp 2>errors && grep -m 1 error: errors && ((\$(wc -l <errors) < 80))"
}
refused 'legal_moves' 's/legal_moves/moves/'
refused 'Player to_move' 's/static Player to_move/static bool to_move/; s/return p.mover;/return p.stones > 0;/'
refused 'type `Move`' 's/using Move = int;//; s/\bMove\b/int/g'
refused '`evaluate` must be' 's/using Move = int;/& double evaluate(Position) const;/'
refused '`key` must be' 's/using Move = int;/& std::uint64_t key(Position);/'
refused 'named `key`, not `hash`' 's/using Move = int;/& std::uint64_t hash(Position) const;/'
refused "tracker's \`priority\` must be" 's/using Move = int;/& struct Tracker { void reset(Position); void push(Position, Move, Position); void pop(); Score evaluate(Position); double priority(Position, Move); }; struct Guess { Score operator()(Position) const; Tracker tracker() const; }; Guess evaluator() const;/'
refused '`noisy_moves` must be' 's/using Move = int;/& MoveList<Move, 3> noisy_moves(Position);/'
refused '`piece_at` must be' 's/using Move = int;/& int rows() const; int columns() const; int piece_at(Position, Cell) const;/'
refused '`prior` must be' 's/using Move = int;/& template <class P> float prior(P, Move);/'
refused '`repetitions` needs' 's/using Move = int;/& static constexpr int repetitions = 3;/'
refused '`is_chance` must be' 's/using Move = int;/& bool is_chance(Position);/'
refused '`probability` must be' 's/using Move = int;/& bool is_chance(Position) const; int probability(Position, Move) const;/'
with_seats() { echo "s/optional<Score>/optional<std::array<double, $1>>/; s/return p.stones == 0 .*/return {};/"; }
refused 'seats needs `int to_move' "$(with_seats 3)"
refused 'at most 8 seats' "$(with_seats 9); s/static Player to_move/static int to_move/; s/return p.mover;/return 0;/"
