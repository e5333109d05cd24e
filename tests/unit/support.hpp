// What several tests share: toy games, random positions, and checks of a result.
#pragma once

#include <doctest/doctest.h>

#include <damier/core/detail/processor.hpp>
#include <damier/core/notation.hpp>
#include <damier/search/limits.hpp>
#include <damier/search/minimax.hpp>
#include <fstream>
#include <map>
#include <sstream>
#include <string>

using namespace damier;

// Only the required members.
struct Nim {
  struct Position {
    int stones;
    Player mover;
  };
  using Move = int;

  int pile = 13;

  Position start() const { return {pile, Player::first}; }
  static Player to_move(Position p) { return p.mover; }
  static Position apply(Position p, Move take) { return {p.stones - take, opponent(p.mover)}; }
  static MoveList<Move, 3> legal_moves(Position p) {
    MoveList<Move, 3> moves;
    for (int take = 1; take <= 3 && take <= p.stones; ++take) moves.push_back(take);
    return moves;
  }
  static std::optional<Score> outcome(Position p) {
    return p.stones == 0 ? std::optional(loss) : std::nullopt;
  }
};

// Both sides play alike, so its key leaves out the side to move.
struct KeyedNim : Nim {
  static std::uint64_t key(Position p) { return static_cast<std::uint64_t>(p.stones); }
};

// Goes round in a circle, and never ends.
struct Carousel : KeyedNim {
  static Position apply(Position p, Move step) {
    return {3 + (p.stones + step) % 5, opponent(p.mover)};
  }
};

// After up to `plies` random moves, stopping short of the end.
template <class G>
PositionOf<G> random_position(const G& game, int plies, Random& random) {
  PositionOf<G> position = game.start();
  for (int tries = 0; plies > 0 && tries < 1000 && !game.outcome(position); ++tries) {
    const PositionOf<G> child = game.apply(position, random.pick(game.legal_moves(position)));
    if (game.outcome(child)) continue;
    position = child;
    --plies;
  }
  return position;
}

// Runs the task with each instruction set that this processor has.
void for_each_set(const auto& task) {
  task(detail::Portable{});
#ifdef DAMIER_DETAIL_X86
  if (detail::available_instructions >= detail::Instructions::avx2) task(detail::Avx2{});
  if (detail::available_instructions >= detail::Instructions::avx512) task(detail::Avx512{});
#endif
}

// Minimax to the end, remembering each position's value. It uses no hook but `key`.
template <class G>
class Oracle {
 public:
  explicit Oracle(const G& game) : game_(game) {}

  Score value(const PositionOf<G>& position) {
    if (game_.outcome(position)) return minimax(game_, position, 0);
    const Key128 key = hash_fields(game_.key(position));
    if (const auto known = values_.find(key); known != values_.end()) return known->second;
    Score best = -infinite_score;
    for (const MoveOf<G> move : game_.legal_moves(position))
      best = std::max(best, value_of(position, move));
    return values_[key] = best;
  }

  Score value_of(const PositionOf<G>& position, MoveOf<G> move) {
    const PositionOf<G> child = game_.apply(position, move);
    return detail::Ply(game_, position, child).for_parent(value(child));
  }

 private:
  const G& game_;
  std::map<Key128, Score> values_;
};

template <class G>
bool is_legal_line(const G& game, PositionOf<G> position, const Result<MoveOf<G>>& result) {
  for (const MoveOf<G> move : result.line) {
    if (game.outcome(position) || !detail::contains(game.legal_moves(position), move)) return false;
    position = game.apply(position, move);
  }
  return !result.line.empty() && result.move == result.line.front();
}

// The score is the true one, and the move reaches it.
template <class G>
void check_solved(const G& game, Oracle<G>& oracle, const PositionOf<G>& position,
                  const Result<MoveOf<G>>& result) {
  REQUIRE(is_legal_line(game, position, result));
  CHECK(result.exact);
  CHECK(result.score == oracle.value(position));
  CHECK(oracle.value_of(position, result.line.front()) == result.score);
}

// The message of what `task` throws, or nothing.
template <class Task>
std::string error_of(Task task) {
  try {
    task();
  } catch (const std::exception& error) {
    return error.what();
  }
  return "";
}

inline bool has(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

inline std::string sample(const std::string& name) {
  std::ostringstream contents;
  contents << std::ifstream(DAMIER_SAMPLES "/" + name, std::ios::binary).rdbuf();
  REQUIRE(!contents.str().empty());
  return contents.str();
}

template <class Reader>
auto read_text(const std::string& text, Reader read) {
  std::istringstream input(text);
  return read(input);
}
