// The checks that `check_game` makes of each position.
#pragma once

#include <bit>
#include <damier/core/detail/grid_text.hpp>
#include <damier/core/evaluator.hpp>
#include <damier/core/notation.hpp>
#include <damier/testing/detail/brute_force.hpp>
#include <damier/testing/detail/expert_checks.hpp>
#include <damier/testing/detail/viewpoint.hpp>
#include <map>
#include <span>
#include <string>
#include <vector>

namespace damier::detail {

class Checker {
 public:
  Checker(const AnyGame& game, int nodes, ExpertCheck check_experts)
      : game_(game), check_experts_(check_experts), brute_force_(game, nodes) {}

  // Throws `BrokenRule`. `path` leads from the start to the position.
  void check(const AnyPosition& position, const std::vector<AnyMove>& path) {
    if (has_margin(game_)) {
      require(game_.max_margin() >= 0 && game_.max_margin() <= largest_margin, "max_margin",
              "it must be from 0 to 31999");
    }

    check_keys(position);
    check_grid(position);
    if (const auto outcome = game_.outcome(position)) {
      if (has_margin(game_))
        require(std::abs(*outcome) <= game_.max_margin(), "max_margin", "an outcome is larger");
      return;
    }
    const std::vector<AnyMove> moves = game_.legal_moves(position);
    check_moves(position, moves);
    check_notation(position, moves, path);
    check_tiers(position, moves);
    if (game_.hooks().payoffs()) {  // The rest is of scores.
      if (check_experts_ != nullptr) check_experts_(game_, position, path, {}, random_);
      return;
    }
    const Bounds value = brute_force_.value(position, moves);
    check_moves_left(position, moves);
    check_bank(position, moves);
    check_against_value(position, value);
    check_experts_(game_, position, path, value, random_);
  }

 private:
  void check_moves(const AnyPosition& position, const std::vector<AnyMove>& moves) {
    require(!moves.empty(), "legal_moves", "there is no move, yet no outcome: make a pass a move");

    for (const AnyMove& move : moves)
      require(std::ranges::count(moves, move) == 1, "legal_moves", "a move is listed twice");
    if (game_.hooks().forced_moves)
      require_some_of(moves, game_.forced_moves(position), "forced_moves");
    if (game_.hooks().plausible_moves)
      require_some_of(moves, game_.plausible_moves(position), "plausible_moves");
    if (game_.hooks().noisy_moves) require_legal(moves, game_.noisy_moves(position), "noisy_moves");
    if (game_.hooks().prior) {
      for (const AnyMove& move : moves)
        require(game_.prior(position, move) >= 0, "prior", "it is negative, or not a number");
    }
    require(contains(moves, random_move(game_, position, random_)), "random_move",
            "it gives an illegal move");
  }

  // The library adds the seat to a key itself.
  int seat_in_key(const AnyPosition& position) const {
    return game_.hooks().seats ? game_.seat_to_move(position) : 0;
  }

  // What positions of one key must share: also any payoffs, and the chance of each roll.
  Key128 fingerprint(const AnyPosition& position, bool with_evaluation) const {
    Key128 print = play_hash(game_, position, with_evaluation);
    const auto add = [&](double value) {
      print = hash_fields(print, std::bit_cast<std::uint64_t>(value + 0.0));
    };
    const auto payoffs = game_.payoffs(position);
    if (payoffs && game_.hooks().seats) std::ranges::for_each(*payoffs, add);
    if (payoffs || !game_.is_chance(position)) return print;
    std::vector<double> shares;
    for (const AnyMove& roll : game_.legal_moves(position))
      shares.push_back(game_.probability(position, roll));
    std::ranges::sort(shares);
    std::ranges::for_each(shares, add);
    return print;
  }

  void check_keys(const AnyPosition& position) {
    if (game_.hooks().key) {
      const Key128 print = fingerprint(position, true);
      require(by_key_.try_emplace(hash_fields(game_.key(position), seat_in_key(position)), print)
                      .first->second == print,
              "key", "an earlier position has this key, but plays differently");
    }
    if (game_.hooks().canonical_key) {
      const Key128 print = fingerprint(position, false);
      require(by_image_
                      .try_emplace(
                          hash_fields(game_.canonical_key(position), seat_in_key(position)), print)
                      .first->second == print,
              "canonical_key", "an earlier position has this key, but plays differently");
    }
  }

  void check_grid(const AnyPosition& position) const {
    if (game_.hooks().grid) {
      require(game_.rows() > 0 && game_.columns() > 0, "rows", "the grid has no cell");
      for (const std::string& row : pieces_of(game_, position)) {
        for (const char piece : row)
          require(game_.hooks().seats || is_letter(piece) || piece == '.' || piece == '#',
                  "piece_at", "it gives something else than a letter, . or #");
      }
    }
  }

  void check_notation(const AnyPosition& position, const std::vector<AnyMove>& moves,
                      const std::vector<AnyMove>& path) const {
    if (game_.hooks().format_move) {
      try {
        for (const AnyMove& move : moves) {
          if (!is_possible(game_, position, move)) continue;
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

  // A pass may leave it as it is, but not two running.
  void check_moves_left(const AnyPosition& position, const std::vector<AnyMove>& moves) {
    if (game_.hooks().moves_left) {
      const int left = game_.moves_left(position);
      require(left > 0, "moves_left", "it is 0, but the game goes on");
      const AnyPosition child = game_.apply(position, random_.pick(moves));
      if (game_.outcome(child)) return;
      const AnyPosition next = game_.apply(child, random_.pick(game_.legal_moves(child)));
      require(
          game_.moves_left(child) <= left && (game_.outcome(next) || game_.moves_left(next) < left),
          "moves_left", "it does not fall");
    }
  }

  void check_tiers(const AnyPosition& position, const std::vector<AnyMove>& moves) const {
    if (!game_.hooks().tier) return;
    try {
      const Place from = game_.rules()->place(position);
      for (const AnyMove& move : moves) {
        if (!is_possible(game_, position, move)) continue;
        const Place to = game_.rules()->place(game_.apply(position, move));
        require(tier_in(to) <= tier_in(from), "tier", "a move raises it");
        require(to == from || tier_in(to) < tier_in(from), "part",
                "a move changes it within a tier");
      }
    } catch (const std::invalid_argument& error) {
      throw BrokenRule{"tier", error.what()};
    }
  }

  // With and without the bank, one game must end alike but for that.
  void check_bank(AnyPosition position, std::vector<AnyMove> moves) {
    if (!game_.hooks().take_banked) return;
    AnyPosition rest = position;
    const Player mover = game_.to_move(position);
    const Score banked = game_.take_banked(rest);
    for (int ply = 0; ply < 1000; ++ply, moves = game_.legal_moves(position)) {
      require(!game_.outcome(rest) && game_.legal_moves(rest) == moves, "take_banked",
              "it changes the play");
      const AnyMove move = random_.pick(moves);
      position = game_.apply(position, move);
      rest = game_.apply(rest, move);
      if (const auto margin = game_.outcome(position)) {
        require(
            game_.outcome(rest) == *margin - (game_.to_move(position) == mover ? banked : -banked),
            "take_banked", "it is not what the position's margins lose");
        return;
      }
    }
  }

  void check_against_value(const AnyPosition& position, Bounds value) {
    if (value.lower > 0 || value.upper < 0)
      viewpoint_.note(game_.to_move(position), value.lower > 0, game_.evaluate(position));
    require(!viewpoint_.is_reversed(game_.to_move(position)), "evaluate",
            "it scores lost positions above won ones: it must be for the side to move");
    if (game_.hooks().forced_moves) {
      require(brute_force_.value(position, game_.forced_moves(position)).upper >= value.lower,
              "forced_moves", "it leaves out every best move");
    }
    for (const Score target : telling_targets(game_, value)) {
      const Bounds claimed = bounds(game_, position, target);
      require(claimed.lower <= value.upper && claimed.upper >= value.lower, "bounds",
              "the value lies outside them");
    }
  }

  const AnyGame& game_;
  ExpertCheck check_experts_;

  BruteForce<AnyGame> brute_force_;
  Random random_;
  ViewpointTest viewpoint_;
  std::map<Key128, Key128> by_key_;
  std::map<Key128, Key128> by_image_;
};

}  // namespace damier::detail
