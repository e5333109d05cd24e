// What a match's results say about strength.
#pragma once

#include <algorithm>
#include <cmath>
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

}  // namespace detail

/// The player's lead over its opponents. The games are taken to be independent.
inline Elo elo(const Tally& tally) {
  const auto [games, mean, variance] = detail::sample_of(tally);
  const double reach = 1.96 * std::sqrt(variance / games);
  return {detail::elo_of_score(mean), detail::elo_of_score(mean - reach),
          detail::elo_of_score(mean + reach)};
}

/// Wald's test, in its normal approximation: true once the results favour `stronger`, false once
/// they favour `weaker`, and nothing while more games are needed.
inline std::optional<bool> sequential_test(const Tally& tally, const Hypotheses& hypotheses) {
  const auto [games, mean, variance] = detail::sample_of(tally);
  const double weaker = detail::score_of_elo(hypotheses.weaker);
  const double stronger = detail::score_of_elo(hypotheses.stronger);
  const double evidence =
      games * (stronger - weaker) * (2 * mean - weaker - stronger) / (2 * variance);
  if (std::abs(evidence) < std::log((1 - hypotheses.error_rate) / hypotheses.error_rate))
    return std::nullopt;
  return evidence > 0;
}

}  // namespace damier
