// What a match's results say about strength.
#pragma once

#include <algorithm>
#include <cmath>
#include <damier/core/detail/compiler.hpp>
#include <optional>

namespace damier {

/// One player's wins, draws and losses.
struct Tally {
  int wins = 0;
  int draws = 0;
  int losses = 0;

  /// Counts a win for a positive `result`, a loss for a negative one, else a draw.
  void add(int result) {
    wins += result > 0 ? 1 : 0;
    draws += result == 0 ? 1 : 0;
    losses += result < 0 ? 1 : 0;
  }
  /// The games counted.
  int games() const { return wins + draws + losses; }
  /// A win is 1, and a draw a half.
  double points() const { return wins + draws / 2.0; }
  /// The share of the points, from 0 to 1.
  double score() const { return games() == 0 ? 0.5 : points() / games(); }

  friend constexpr bool operator==(const Tally&, const Tally&) = default;
};

/// A difference in strength, with its 95% interval.
struct Elo {
  double estimate = 0;  ///< In Elo points.
  double low = 0;       ///< The interval, from here
  double high = 0;      ///< to here.
};

/// Two hypotheses about a difference in Elo, for `sequential_test`.
struct Hypotheses {
  double weaker = 0;         ///< One lead,
  double stronger = 10;      ///< and a larger one.
  double error_rate = 0.05;  ///< The chance of accepting the wrong one.
};

namespace detail {

struct ScoreSample {
  double games;
  double mean;
  double variance;
};

// Half a win and half a loss are added, so that a clean sweep has a finite rating and a spread.
inline ScoreSample sample_of(const Tally& tally) {
  const double games = tally.games() + 1;
  const double mean = (tally.points() + 0.5) / games;
  return {games, mean, (tally.wins + 0.5 + tally.draws / 4.0) / games - mean * mean};
}

inline double elo_of_score(double score) {
  return -400 * std::log10(1 / std::clamp(score, 1e-4, 1 - 1e-4) - 1);
}
inline double score_of_elo(double elo) { return 1 / (1 + std::pow(10, -elo / 400)); }

// Of the results, for a player of the given mean score and whatever rate of draws fits them best.
// The normal approximation errs far too often in the first few dozen games.
inline double log_likelihood(const Tally& tally, double score) {
  if (tally.games() == 0) return 0;
  // With h half the rate of draws, wins come at score - h, and losses at 1 - score - h. The
  // derivative in h vanishes at the smaller root of a quadratic.
  const double a = tally.games();
  const double b = tally.wins * (1 - score) + tally.losses * score + tally.draws;
  const double c = tally.draws * score * (1 - score);
  const double half = (b - std::sqrt(std::max(b * b - 4 * a * c, 0.0))) / (2 * a);
  const auto term = [](int count, double rate) { return count * std::log(std::max(rate, 1e-300)); };
  return term(tally.wins, score - half) + term(tally.draws, 2 * half) +
         term(tally.losses, 1 - score - half);
}

}  // namespace detail

/// The player's lead over its opponents. The games are taken to be independent.
inline Elo elo(const Tally& tally) {
  const auto [games, mean, variance] = detail::sample_of(tally);
  const double reach = 1.96 * std::sqrt(variance / games);
  return {detail::elo_of_score(mean), detail::elo_of_score(mean - reach),
          detail::elo_of_score(mean + reach)};
}

/// Wald's sequential test: true once the results favour `stronger`, false once they favour
/// `weaker`, and nothing while more games are needed. It may be asked after every game.
inline std::optional<bool> sequential_test(const Tally& tally, const Hypotheses& hypotheses) {
  const double evidence = detail::log_likelihood(tally, detail::score_of_elo(hypotheses.stronger)) -
                          detail::log_likelihood(tally, detail::score_of_elo(hypotheses.weaker));
  if (std::abs(evidence) < -std::log(hypotheses.error_rate)) return std::nullopt;
  return evidence > 0;
}

}  // namespace damier
