// Tests a game against the contract, and each of its hooks against brute force.
#pragma once

#include <damier/testing/detail/checker.hpp>
#include <damier/testing/detail/repeatability.hpp>
#include <damier/testing/list_hooks.hpp>
#include <optional>
#include <string>
#include <vector>

namespace damier {

/// How hard `check_game` tries.
struct CheckOptions {
  int games = 100;                ///< Random games to play.
  int most_plies = 200;           ///< Of each.
  int nodes = 2000;               ///< For the brute force in each position.
  std::uint64_t seed = 0;         ///< The same seed plays the same games.
  std::optional<Seconds> time{};  ///< After this long, no new game is begun.
};

/// A broken rule.
template <class Move>
struct Fault {
  std::string rule;         ///< The member at fault, such as `key` or `bounds`.
  std::string message;      ///< A sentence, with the moves if the game can write them.
  std::vector<Move> moves;  ///< From the start to the position that shows it.
};

namespace detail {

template <class AnyChecker>
std::optional<Fault<AnyMove>> shortest_fault(const AnyGame& game, const CheckOptions& options,
                                             AnyChecker checker) {
  std::optional<Fault<AnyMove>> fault;
  Random random(options.seed);
  const Stopwatch stopwatch;
  for (int played = 0; played < options.games; ++played) {
    if (played > 0 && options.time && stopwatch.elapsed() > *options.time) break;
    std::vector<AnyMove> path;
    try {
      for (AnyPosition position = game.start(); !fault || path.size() < fault->moves.size();) {
        checker.check(position, path);
        if (game.outcome(position) || game.legal_moves(position).empty() ||
            std::ssize(path) >= options.most_plies)
          break;
        // A rare roll is tried as often as any.
        std::vector<AnyMove> moves = game.legal_moves(position);
        std::erase_if(moves,
                      [&](const AnyMove& move) { return !is_possible(game, position, move); });
        path.push_back(random.pick(moves));
        position = game.apply(position, path.back());
      }
    } catch (const BrokenRule& broken) {
      std::string place =
          path.empty() ? "at the start" : "after " + std::to_string(path.size()) + " moves";
      if (game.hooks().format_move) {
        if (!path.empty()) place += ": " + format_moves(game, path);
      }
      fault = {broken.rule, broken.rule + ": " + broken.message + " (" + place + ")", path};
    }
  }
  return fault;
}

inline std::optional<Fault<AnyMove>> find_fault(const AnyGame& game, CheckOptions options,
                                                ExpertCheck check_experts) {
  // Rules that do not repeat would break any other check too, which would then take the blame.
  CheckOptions first = options;
  // These checks are cheap, and payoffs only show at the end, which dice can put off for long.
  if (game.hooks().payoffs()) first.most_plies = std::max(options.most_plies, 5000);
  if (options.time) {
    first.time = *options.time / 5;
    options.time = *options.time * 0.8;
  }
  if (auto fault = shortest_fault(game, first, Repeatability(game))) return fault;
  return shortest_fault(game, options, Checker(game, options.nodes, check_experts));
}

}  // namespace detail

/// Plays random games and checks every position. Returns the fault with the fewest moves, or
/// nothing if none is found: `if (auto fault = check_game(game)) FAIL(fault->message);`.
template <CheckedGame G>
std::optional<Fault<MoveOf<G>>> check_game(const G& game, const CheckOptions& options = {}) {
  const auto fault = detail::find_fault(game, options, detail::expert_check_of<G>());
  if (!fault) return std::nullopt;
  return Fault<MoveOf<G>>{fault->rule, fault->message,
                          detail::convert<std::vector<MoveOf<G>>>(fault->moves)};
}

}  // namespace damier
