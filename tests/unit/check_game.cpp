#include <damier/games/in_a_row.hpp>
#include <damier/games/pursuit.hpp>
#include <damier/games/reversi/trained.hpp>
#include <damier/testing/check_game.hpp>

#include "library/hex.hpp"
#include "library/kalah.hpp"
#include "support.hpp"

namespace {

template <class G>
std::string fault_in(const G& game, int games) {
  const auto fault = check_game(game, {.games = games, .nodes = 600});
  return fault ? fault->message : "";
}

TEST_CASE("check_game: all our games pass") {
  CHECK(fault_in(Reversi(), 10) == "");
  CHECK(fault_in(trained_reversi(), 10) == "");
  CHECK(fault_in(Pursuit(Maze::random(4, 4, 3), 12), 30) == "");
  CHECK(fault_in(kalah::Kalah(), 10) == "");
  CHECK(fault_in(Nim(), 10) == "");
  for (const InARowRules& rules : {InARowRules{3, 3, 3},
                                   {4, 5, 4},
                                   {5, 5, 3, false, true},
                                   {6, 7, 4, true},
                                   {5, 4, 3, true, true},
                                   {8, 8, 7}}) {
    const InARow game(rules);
    const int games = rules.rows > 6 ? 1 : 5;
    CHECK(fault_in(game, games) == "");
    CHECK(game.specialize(game.start(), [&](const auto& fast, const auto&) {
      return fault_in(fast, games);
    }) == "");
  }
}

enum class Flaw : std::uint8_t {
  none,
  no_moves,
  move_twice,
  max_margin,
  key,
  canonical_key,
  moves_left,
  forced_moves,
  plausible_moves,
  random_move,
  bounds,
  solve_leaf,
  evaluate,
  evaluator,
  tracker,
  notation,
  numbering,
  predecessors,
  specialize,
  tracked_priority,
  tracked_plausible_moves,
  noisy_moves,
  stale_appraisal,
  false_win,
  visit_children,
  relaxed,
  strategy_bound,
  stray_doubt,
  chance,
  third_player
};

// Nim with every hook, and one flaw.
struct FlawedNim : Nim {
  Flaw flaw = Flaw::none;

  int off(Flaw which) const { return flaw == which ? 1 : 0; }
  static Score value(int stones) { return stones % 4 == 0 ? -1 : 1; }

  Player to_move(Position p) const {
    return flaw == Flaw::third_player && p.stones == 9 ? static_cast<Player>(2) : p.mover;
  }
  Position apply(Position p, Move take) const {
    static int calls = 0;
    return Nim::apply(p, flaw == Flaw::chance && ++calls % 7 == 0 ? 1 : take);
  }
  MoveList<Move, 3> legal_moves(Position p) const {
    if (flaw == Flaw::no_moves && p.stones == 13) return {};
    return flaw == Flaw::move_twice ? MoveList<Move, 3>{1, 1} : Nim::legal_moves(p);
  }
  static std::optional<Score> outcome(Position p) {
    return p.stones == 0 ? std::optional(-1) : std::nullopt;
  }

  static constexpr Tuning tuning{.leaf_moves = 2, .light_moves = 13};
  Score max_margin() const { return 1 - off(Flaw::max_margin); }
  std::uint64_t key(Position p) const {
    return hash_fields(p.stones >> off(Flaw::key), p.mover)[0];
  }
  std::uint64_t canonical_key(Position p) const {
    return hash_fields(p.stones >> off(Flaw::canonical_key))[0];
  }
  int moves_left(Position p) const { return p.stones - off(Flaw::moves_left); }
  MoveList<Move, 1> forced_moves(Position p) const {
    return {flaw == Flaw::forced_moves ? 1 : std::max(p.stones % 4, 1)};
  }
  MoveList<Move, 1> plausible_moves(Position /*p*/) const {
    return {1 + off(Flaw::plausible_moves)};
  }
  Move random_move(Position /*p*/, Random& /*random*/) const { return 1 + off(Flaw::random_move); }
  Bounds bounds(Position /*p*/, Score /*target*/) const { return {-2 + 2 * off(Flaw::bounds), 2}; }
  Score solve_leaf(Position /*p*/, Score /*target*/, std::uint64_t& /*nodes*/) const {
    return flaw == Flaw::solve_leaf ? -1 : 1;
  }
  Score evaluate(Position p) const {
    return flaw == Flaw::evaluate ? -value(p.stones) : value(p.stones);
  }
  std::string format_move(Move move) const { return std::to_string(move >> off(Flaw::notation)); }

  struct Tracker {
    const FlawedNim* game;
    std::vector<Position> stack{};

    void reset(Position root) { stack = {root}; }
    void push(Position /*parent*/, Move /*move*/, Position child) { stack.push_back(child); }
    void pop() { stack.resize(stack.size() - (game->flaw == Flaw::tracker ? 0 : 1)); }
    Score evaluate(Position /*p*/) const { return game->evaluate(stack.back()); }

    int drift(Flaw which) const { return game->off(which) * static_cast<int>(stack.size()); }
    int priority(Position /*p*/, Move move) const { return move + drift(Flaw::tracked_priority); }
    Appraisal appraise(Position p) const {
      return {game->flaw == Flaw::false_win ? win_in(3)
                                            : evaluate(p) + drift(Flaw::stale_appraisal)};
    }
    MoveList<Move, 1> plausible_moves(Position /*p*/) const {
      return game->flaw == Flaw::tracked_plausible_moves ? MoveList<Move, 1>{}
                                                         : MoveList<Move, 1>{1};
    }
    MoveList<Move, 1> noisy_moves(Position /*p*/, bool follow_up) const {
      return {follow_up ? 1 + 3 * game->off(Flaw::noisy_moves) : 1};
    }
  };
  struct Evaluator {
    const FlawedNim* game;

    Score operator()(Position p) const { return game->evaluate(p) + game->off(Flaw::evaluator); }
    Tracker tracker() const { return {game}; }
    static std::optional<Margins> margins() { return Margins{}; }
  };
  Evaluator evaluator() const { return {this}; }

  static std::size_t position_count() { return 14; }
  static std::size_t index_of(Position p) { return static_cast<std::size_t>(p.stones); }
  Position position_at(std::size_t index) const {
    return {static_cast<int>(index) + off(Flaw::numbering), Player::first};
  }
  MoveList<Position, 3> predecessors(Position p) const {
    return {{p.stones + 1, p.mover},
            {p.stones + 2, p.mover},
            {p.stones + 3 + off(Flaw::predecessors), p.mover}};
  }
  void visit_children(Position p, auto visit) const {
    for (int take = 1; take <= std::min(p.stones, 3 - off(Flaw::visit_children)); ++take) {
      if (visit(apply(p, take))) return;
    }
  }
  std::optional<Score> try_strategy(Position p, Score target, std::vector<Doubt<Position>>& doubts,
                                    std::uint64_t& /*nodes*/) const {
    if (flaw == Flaw::stray_doubt) doubts.push_back({p, p, -1});
    if (flaw != Flaw::strategy_bound && value(p.stones) >= target) return std::nullopt;
    return target - 1;
  }
  // One stone is a win for whoever starts, and four are a loss.
  std::optional<Nim> relaxed(Position /*p*/, Player /*attacker*/) const {
    return Nim{flaw == Flaw::relaxed ? 4 : 1};
  }
  auto specialize(Position p, auto visit) const {
    return visit(*this, Position{p.stones - off(Flaw::specialize), p.mover});
  }
};

TEST_CASE("check_game: each broken rule is found and named") {
  CHECK(!check_game(FlawedNim()));
  int flaw = 0;
  for (const std::string rule : {"legal_moves",   "legal_moves",  "max_margin",   "key",
                                 "canonical_key", "moves_left",   "forced_moves", "plausible_moves",
                                 "random_move",   "bounds",       "solve_leaf",   "evaluate",
                                 "evaluator",     "tracker",      "notation",     "numbering",
                                 "predecessors",  "specialize",   "tracker",      "plausible_moves",
                                 "noisy_moves",   "appraise",     "appraise",     "visit_children",
                                 "relaxed",       "try_strategy", "try_strategy", "apply",
                                 "to_move"}) {
    const auto fault = check_game(FlawedNim{{}, static_cast<Flaw>(++flaw)}).value_or(Fault<int>{});
    CHECK(fault.rule == rule);
    CHECK(fault.moves.size() <= 8);
  }
}

struct FirstPlayersView : Reversi {
  static Score evaluate(const Position& p) {
    return to_move(p) == Player::first ? Reversi::evaluate(p) : -Reversi::evaluate(p);
  }
};

TEST_CASE("check_game: an evaluation that always takes the first player's side is found") {
  CHECK(has(fault_in(FirstPlayersView(), 100), "for the side to move"));
}

TEST_CASE("check_game: a grid holds only pieces, and the hooks are listed") {
  struct Smudged : Hex {
    static char piece_at(const Position& /*position*/, Cell /*cell*/) { return ' '; }
  };
  CHECK(has(fault_in(Smudged(), 1), "piece_at: "));
  std::string found;
  for (const HookInfo& hook : list_hooks<Hex>())
    found.append(hook.found ? hook.name : "").append(hook.found ? " " : "");
  CHECK(found == "format_move key piece_at board_style winning_line ");
}

// Hex ends no sooner than ply 13. The first player's seven stones must then make a chain with one
// on each row, and the second's six lie anywhere else.
TEST_CASE("hex: the shortest wins are just the chains of one stone a row") {
  int wins = 0;
  for (int columns = 0; columns < 823'543; columns += 3) {
    Hex::Position position = Hex::start();
    bool chain = true;
    for (int row = 0, rest = columns, above = 0; row < 7; ++row, rest /= 7) {
      chain = chain && (row == 0 || rest % 7 == above || rest % 7 == above - 1);
      above = rest % 7;
      position.mover = Player::first;
      position = Hex::apply(position, 8 * row + above);
    }
    if (Hex::outcome(position).has_value() != chain) FAIL(columns);
    wins += chain ? 1 : 0;
  }
  CHECK(wins > 50);
  CHECK(perft(Hex(), Hex::start(), 3) == 49 * 48 * 47);
}

}  // namespace
