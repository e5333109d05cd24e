// The checks that `check_game` makes of each position.
#pragma once

#include <damier/core/detail/grid_text.hpp>
#include <damier/core/evaluator.hpp>
#include <damier/core/notation.hpp>
#include <damier/search/perft.hpp>
#include <damier/testing/detail/brute_force.hpp>
#include <damier/testing/detail/evaluator_checks.hpp>
#include <damier/testing/detail/viewpoint.hpp>
#include <map>
#include <span>
#include <string>
#include <vector>

namespace damier::detail {

template <class G>
class Checker {
 public:
  using Position = PositionOf<G>;
  using Move = MoveOf<G>;

  Checker(const G& game, int nodes) : game_(game), brute_force_(game, nodes) {}

  // Throws `BrokenRule`. `path` leads from the start to the position.
  void check(const Position& position, const std::vector<Move>& path) {
    if constexpr (HasMargin<G>) {
      require(game_.max_margin() >= 0 && game_.max_margin() <= largest_margin, "max_margin",
              "it must be from 0 to 31999");
    }

    check_keys(position);
    check_grid(position);
    if (const auto outcome = game_.outcome(position)) {
      if constexpr (HasMargin<G>)
        require(std::abs(*outcome) <= game_.max_margin(), "max_margin", "an outcome is larger");
      return;
    }
    const std::vector<Move> moves = to_vector<G>(game_.legal_moves(position));
    check_moves(position, moves);
    if constexpr (HasChildVisitor<G>) check_children(position, moves);
    check_notation(position, moves, path);
    const Bounds value = brute_force_.value(position, moves);
    if constexpr (HasEvaluator<G>) check_evaluator(game_, position, path, value, random_);
    check_numbering(position, moves);
    check_moves_left(position, moves);
    check_against_value(position, value);
    if constexpr (HasRelaxation<G>) check_relaxation(position, value);
  }

 private:
  void check_moves(const Position& position, const std::vector<Move>& moves) {
    require(!moves.empty(), "legal_moves", "there is no move, yet no outcome: make a pass a move");
    require(moves.size() == game_.legal_moves(position).size(), "legal_moves",
            "its size is not the number of its moves");
    for (const Move move : moves)
      require(std::ranges::count(moves, move) == 1, "legal_moves", "a move is listed twice");
    if constexpr (HasForcedMoves<G>)
      require_some_of(moves, game_.forced_moves(position), "forced_moves");
    if constexpr (HasPlausibleMoves<G>)
      require_some_of(moves, game_.plausible_moves(position), "plausible_moves");
    if constexpr (HasNoisyMoves<G>)
      require_legal(moves, game_.noisy_moves(position), "noisy_moves");
    if constexpr (HasPrior<G>) {
      for (const Move move : moves)
        require(game_.prior(position, move) >= 0, "prior", "it is negative, or not a number");
    }
    require(contains(moves, random_move(game_, position, random_)), "random_move",
            "it gives an illegal move");
    if constexpr (HasSpecialize<G>) {
      const bool same =
          game_.specialize(position, [&](const auto& rules, const auto& same_position) {
            return moves == to_vector<G>(rules.legal_moves(same_position)) &&
                   rules.to_move(same_position) == game_.to_move(position);
          });
      require(same && perft(game_, position, 2) == count_leaves(game_, position, 2), "specialize",
              "the faster game has other moves");
    }
  }

  void check_children(const Position& position, const std::vector<Move>& moves) const {
    const auto print = [&](const Position& child) {
      if constexpr (HasKey<G>) return hash_fields(game_.key(child), fingerprint(child, false))[0];
      return fingerprint(child, false)[0];
    };
    std::uint64_t difference = 0;
    for (const Move move : moves) difference += print(game_.apply(position, move));
    game_.visit_children(position, [&](const Position& child) {
      difference -= print(child);
      return false;
    });
    require(difference == 0, "visit_children", "they are not the children of the legal moves");
  }

  // What positions of one key must share. It leaves out the moves' names, which a mirror changes.
  Key128 fingerprint(const Position& position, bool with_evaluation) const {
    if (const auto outcome = game_.outcome(position)) return hash_fields(*outcome);
    std::uint64_t children = 0;
    for (const Move move : game_.legal_moves(position)) {
      const Position child = game_.apply(position, move);
      const auto outcome = game_.outcome(child);
      children += hash_fields(game_.to_move(child) == game_.to_move(position),
                              outcome.value_or(infinite_score),
                              outcome ? 0 : game_.legal_moves(child).size())[0];
    }
    return hash_fields(children, moves_left(game_, position),
                       with_evaluation ? evaluate(position) : 0);
  }

  void check_keys([[maybe_unused]] const Position& position) {
    if constexpr (HasKey<G>) {
      const Key128 print = fingerprint(position, true);
      require(by_key_.try_emplace(hash_fields(game_.key(position)), print).first->second == print,
              "key", "an earlier position has this key, but plays differently");
    }
    if constexpr (HasCanonicalKey<G>) {
      const Key128 print = fingerprint(position, false);
      require(
          by_image_.try_emplace(hash_fields(game_.canonical_key(position)), print).first->second ==
              print,
          "canonical_key", "an earlier position has this key, but plays differently");
    }
  }

  void check_grid([[maybe_unused]] const Position& position) const {
    if constexpr (HasGrid<G>) {
      require(game_.rows() > 0 && game_.columns() > 0, "rows", "the grid has no cell");
      for (const std::string& row : pieces_of(game_, position)) {
        for (const char piece : row)
          require(is_letter(piece) || piece == '.' || piece == '#', "piece_at",
                  "it gives something else than a letter, . or #");
      }
    }
  }

  void check_notation([[maybe_unused]] const Position& position,
                      [[maybe_unused]] const std::vector<Move>& moves,
                      [[maybe_unused]] const std::vector<Move>& path) const {
    if constexpr (HasFormatMove<G>) {
      try {
        for (const Move move : moves) {
          const std::string text = game_.format_move(move);
          require(split_words(text).size() == 1, "notation", "a move is not written as one word");
          require(damier::parse_move(game_, position, text) == move, "notation",
                  "a written move reads back as another");
        }
        const std::string text = format_moves(game_, path);
        require(damier::parse_moves(game_, game_.start(), text) == path, "notation",
                "the moves read back as others");
        require(
            fingerprint(damier::parse_position(game_, text), true) == fingerprint(position, true),
            "notation", "the position reads back as another");
      } catch (const InputError& error) {
        throw BrokenRule{"notation", error.what()};
      }
    }
  }

  Score evaluate(const Position& position) const {
    if constexpr (HasEvaluate<G>) {
      return game_.evaluate(position);
    } else {
      return static_cast<Score>(resolve_evaluator(game_, DefaultEvaluator{})(position));
    }
  }

  void check_numbering([[maybe_unused]] const Position& position,
                       [[maybe_unused]] const std::vector<Move>& moves) const {
    if constexpr (HasNumbering<G>) {
      const std::size_t index = game_.index_of(position);
      require(index < game_.position_count() && game_.index_of(game_.position_at(index)) == index,
              "numbering", "position_at does not undo index_of");
      for (const Move move : moves) {
        bool found = false;
        for (const Position& before : game_.predecessors(game_.apply(position, move)))
          found = found || game_.index_of(before) == index;
        require(found, "predecessors", "this position is missing from those of a child");
      }
    }
  }

  // A pass may leave it as it is, but not two running.
  void check_moves_left([[maybe_unused]] const Position& position,
                        [[maybe_unused]] const std::vector<Move>& moves) {
    if constexpr (HasMovesLeft<G>) {
      const int left = game_.moves_left(position);
      require(left > 0, "moves_left", "it is 0, but the game goes on");
      const Position child = game_.apply(position, random_.pick(moves));
      if (game_.outcome(child)) return;
      const Position next = game_.apply(child, random_.pick(game_.legal_moves(child)));
      require(
          game_.moves_left(child) <= left && (game_.outcome(next) || game_.moves_left(next) < left),
          "moves_left", "it does not fall");
    }
  }

  void check_against_value(const Position& position, Bounds value) {
    if (value.lower > 0 || value.upper < 0)
      viewpoint_.note(game_.to_move(position), value.lower > 0, evaluate(position));
    require(!viewpoint_.is_reversed(game_.to_move(position)), "evaluate",
            "it scores lost positions above won ones: it must be for the side to move");
    if constexpr (HasForcedMoves<G>) {
      require(brute_force_.value(position, game_.forced_moves(position)).upper >= value.lower,
              "forced_moves", "it leaves out every best move");
    }
    for (const Score target : {value.lower, value.lower + 1, value.upper, value.upper + 1, 0, 1}) {
      if (std::abs(target) > (HasMargin<G> ? largest_margin : win)) continue;
      const Bounds claimed = bounds(game_, position, target);
      require(claimed.lower <= value.upper && claimed.upper >= value.lower, "bounds",
              "the value lies outside them");
      if constexpr (HasLeafSolver<G>) {
        if (game_.moves_left(position) > tuning_of<G>.leaf_moves) continue;
        std::uint64_t nodes = 0;
        const Score score = game_.solve_leaf(position, target, nodes);
        require(score >= target ? score <= value.upper : score >= value.lower, "solve_leaf",
                "its score is not a bound on the value");
      }
    }
  }

  void check_relaxation(const Position& position, Bounds value) const {
    if (value.lower <= 0 && value.upper >= 0) return;
    const Player mover = game_.to_move(position);
    const auto easier = game_.relaxed(position, value.lower > 0 ? mover : opponent(mover));
    if (!easier) return;
    const auto start = easier->start();
    const auto outcome = easier->outcome(start);
    const Bounds range = outcome
                             ? Bounds{*outcome, *outcome}
                             : BruteForce(*easier, 200).value(start, easier->legal_moves(start));
    require(easier->to_move(start) == Player::first ? range.upper > 0 : range.lower < 0, "relaxed",
            "the attacker wins this game, but not the easier one");
  }

  const G& game_;

  BruteForce<G> brute_force_;
  Random random_;
  ViewpointTest viewpoint_;
  std::map<Key128, Key128> by_key_;
  std::map<Key128, Key128> by_image_;
};

}  // namespace damier::detail
