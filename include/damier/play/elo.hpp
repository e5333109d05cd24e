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

// Half a win and half a loss are added, so that a clean sweep has a finite rating.
inline double smoothed_score(const Tally& tally) {
  return (tally.points() + 0.5) / (tally.games() + 1);
}

inline double elo_of_score(double score) {
  return -400 * std::log10(1 / std::clamp(score, 1e-4, 1 - 1e-4) - 1);
}
inline double score_of_elo(double elo) { return 1 / (1 + std::pow(10, -elo / 400)); }

// Half the rate of draws that fits the results best, for a player of the given mean score.
inline double half_draw_rate(const Tally& tally, double score) {
  // With that half h, wins come at score - h, and losses at 1 - score - h. The likelihood's
  // derivative in h vanishes at the smaller root of a quadratic.
  const double a = std::max(tally.games(), 1);
  const double b = tally.wins * (1 - score) + tally.losses * score + tally.draws;
  const double c = tally.draws * score * (1 - score);
  return (b - std::sqrt(std::max(b * b - 4 * a * c, 0.0))) / (2 * a);
}

// The score test, with a continuity correction: by how many standard deviations the results lie
// from what a player of this mean score would expect. The spread is that player's, and not the
// sample's, which in a few games is far too small.
inline double surprise(const Tally& tally, double score) {
  const double gap = std::abs(tally.points() - score * tally.games()) - 0.5;
  const double variance = score * (1 - score) - half_draw_rate(tally, score) / 2;
  return gap <= 0 ? 0 : gap / std::sqrt(std::max(variance, 1e-12) * tally.games());
}

// The end of the 95% interval of the mean score that lies towards `outside`, by bisection.
inline double interval_end(const Tally& tally, double outside) {
  double inside = tally.score();
  for (int step = 0; step < 40; ++step) {
    const double middle = (inside + outside) / 2;
    (surprise(tally, middle) > 1.96 ? outside : inside) = middle;
  }
  return outside;
}

// Of the results, for a player of the given mean score and whatever rate of draws fits them best.
// The normal approximation errs far too often in the first few dozen games.
inline double log_likelihood(const Tally& tally, double score) {
  if (tally.games() == 0) return 0;
  const double half = half_draw_rate(tally, score);
  const auto term = [](int count, double rate) { return count * std::log(std::max(rate, 1e-300)); };
  return term(tally.wins, score - half) + term(tally.draws, 2 * half) +
         term(tally.losses, 1 - score - half);
}

}  // namespace detail

/// The player's lead over its opponents. The games are taken to be independent.
inline Elo elo(const Tally& tally) {
  return {detail::elo_of_score(detail::smoothed_score(tally)),
          detail::elo_of_score(detail::interval_end(tally, 0)),
          detail::elo_of_score(detail::interval_end(tally, 1))};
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
