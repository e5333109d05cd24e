// What `balance` finds.
#pragma once

#include <cstdint>
#include <damier/core/any_game.hpp>
#include <damier/play/elo.hpp>
#include <optional>
#include <string>
#include <vector>

namespace damier {

/// A figure, with its 95% interval. From one game, that may reach to infinity.
struct Estimate {
  double value = 0;  ///< The best guess.
  double low = 0;    ///< The interval, from here
  double high = 0;   ///< to here.
};

/// A score in which a win is 1 and a draw a half.
inline Estimate estimate_of(const Tally& tally) {
  return {tally.score(), detail::interval_end(tally, 0), detail::interval_end(tally, 1)};
}

/// Games in which every seat has the same kind of player.
struct Outcomes {
  std::uint64_t nodes = 0;  ///< The limit for each move, or 0 for none.
  int games = 0;            ///< All of them,
  int cut_off = 0;          ///< and those that did not end.
  /// Each seat's mean over the games that ended: between two players 1 for a win and 0.5 for a
  /// draw, or else its payoff. Empty if none did.
  std::vector<Estimate> seats{};
  Estimate draws{};  ///< The share of all the games that ended with several seats level at the top.
  std::optional<Estimate> plies{};  ///< The mean length of those that ended, without the rolls.
};

/// The course of the games. What they cannot tell is empty.
struct GameShape {
  std::optional<Estimate> short_game{};  ///< One game in ten is no longer than this,
  std::optional<Estimate> long_game{};   ///< and one in ten no shorter than this.
  std::optional<Estimate> branching{};   ///< The mean number of moves that a player chooses among.
  std::optional<Estimate> forced{};      ///< The share of moves that had no alternative.
  std::optional<Estimate> margin{};      ///< The first player's mean lead, in a game with margins.
  /// The share of a game after which its winner stays ahead, as the computer sees it.
  std::optional<Estimate> decided{};
  std::optional<Estimate> lead_changes{};  ///< In a game, as the computer sees them.
  std::vector<int> lengths{};              ///< The games that ended after each number of plies.
  std::vector<double> choices{};  ///< The mean at each ply that one game in twenty reaches.
  /// For each cell of a grid, row by row: how often it changes in a game;
  std::vector<double> changes{};
  /// and, of the games that end with a piece on it and a winner, the share that its owner wins.
  std::vector<std::optional<double>> holder_wins{};
};

/// One player against a quarter of its search.
struct SkillStep {
  std::uint64_t nodes = 0;  ///< The stronger one's, for each move.
  Tally tally{};            ///< Its results.
};

/// Ways to play without a search. All but `random` take a win that is one move away.
enum class SimpleRule : std::uint8_t {
  random,
  best_evaluation,
  most_pieces,
  first_move,
  last_move
};

/// A game to look at.
struct SampleGame {
  std::string players{};             ///< Who played it.
  std::vector<AnyMove> moves{};      ///< From `BalanceOptions::start`, with the rolls.
  std::optional<Payoffs> payoffs{};  ///< Unless it did not end.
};

/// Something that may be wrong with the rules.
struct Flaw {
  /// What it is.
  enum class Kind : std::uint8_t { endless, forced_win, unused_move, unused_cell, simple_rule };

  Kind kind = Kind::endless;  ///< See `Kind`.
  std::string text{};         ///< One sentence.
  SampleGame game{};          ///< It shows the flaw,
  std::size_t step = 0;       ///< best after so many moves and rolls.
};

/// With seats, a `Tally` compares a player's payoff with that of one rival. In a puzzle, that is a
/// second game with the same dice.
struct Balance {
  Outcomes computer{};      ///< The main measures.
  GameShape shape{};        ///< Of the same games.
  Estimate distinct{};      ///< How many of them differ. It is exact up to 32,768.
  bool is_random = false;   ///< The computer played at random, so nothing below tells of skill.
  bool is_perfect = false;  ///< It knew the value of every position.
  int cut_off_plies = 0;    ///< Where a game was given up.

  std::vector<double> exact{};  ///< `Outcomes::seats` under perfect play, if that is known.
  std::optional<double> exact_margin{};  ///< In its place, for a game with dice and margins.

  Outcomes random{};               ///< Random play.
  std::vector<Outcomes> weaker{};  ///< Computers with less search, the weakest first.
  std::vector<SkillStep> skill{};  ///< The weakest first.
  Tally against_random{};          ///< The computer's results.
  /// With dice: the share of games that they settle as a coin would. It is twice the score of
  /// random play against the computer.
  std::optional<Estimate> luck{};
  SimpleRule best_rule = SimpleRule::random;  ///< The one that did best in a first trial,
  Tally of_best_rule{};                       ///< and its results against the computer after that.

  std::vector<Flaw> flaws{};          ///< In the order of their kinds.
  std::vector<SampleGame> samples{};  ///< A few of the computer's games.
  bool stopped = false;               ///< `BalanceOptions::stop` ended it.
};

}  // namespace damier
