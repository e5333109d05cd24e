// Ratings for several players, fitted to all their games together: the Bradley-Terry model.
#pragma once

#include <cmath>
#include <damier/core/errors.hpp>
#include <damier/play/elo.hpp>
#include <numbers>
#include <numeric>
#include <vector>

namespace damier {

/// All the games between two players, who are numbered from 0.
struct Meeting {
  std::size_t one = 0;    ///< A player,
  std::size_t other = 0;  ///< its opponent,
  Tally tally{};          ///< and the results of `one`.
};

namespace detail {

// Solves linear systems for one symmetric, positive definite matrix.
class Cholesky {
 public:
  explicit Cholesky(std::vector<std::vector<double>> matrix) : lower_(std::move(matrix)) {
    for (std::size_t row = 0; row < lower_.size(); ++row) {
      for (std::size_t column = 0; column <= row; ++column) {
        const double rest = lower_[row][column] - product(lower_[row], lower_[column], column);
        lower_[row][column] =
            column == row ? std::sqrt(std::max(rest, 1e-12)) : rest / lower_[column][column];
      }
    }
  }

  std::vector<double> solve(std::vector<double> values) const {
    for (std::size_t row = 0; row < values.size(); ++row)
      values[row] = (values[row] - product(lower_[row], values, row)) / lower_[row][row];
    for (std::size_t row = values.size(); row-- > 0;) {
      values[row] /= lower_[row][row];
      for (std::size_t above = 0; above < row; ++above)
        values[above] -= lower_[row][above] * values[row];
    }
    return values;
  }

 private:
  static double product(const std::vector<double>& one, const std::vector<double>& other,
                        std::size_t length) {
    return std::inner_product(one.data(), one.data() + length, other.data(), 0.0);
  }

  std::vector<std::vector<double>> lower_;
};

// For players who are all linked by their games. Strengths are logarithms of the odds.
class RatingFit {
 public:
  RatingFit(std::size_t players, std::vector<Meeting> meetings)
      : meetings_(std::move(meetings)), opponents_(players), totals_(players), strengths_(players) {
    for (const auto& [one, other, tally] : meetings_) {
      count(one, tally);
      count(other, {tally.losses, tally.draws, tally.wins});
    }
    for (int round = 0; round < 100 && take_newton_step() > 1e-7;) ++round;
  }

  // A player's own results give the shape of its interval, as they do between two players. Uneven
  // pairings widen it, and so does the doubt about its opponents.
  std::vector<Elo> leads() const {
    constexpr double elo_per_unit = 400 / std::numbers::ln10;
    const auto count = static_cast<double>(strengths_.size());
    const std::vector<std::vector<double>> known = information();
    const Cholesky solver(anchored(known));
    std::vector<Elo> leads;
    for (std::size_t player = 0; player < strengths_.size(); ++player) {
      std::vector<double> contrast(strengths_.size(), -1 / (count - 1));
      contrast[player] = 1;
      const double lead = elo_per_unit * dot(contrast, strengths_);
      const double own_variance = 1 / known[player][player];
      const double others_variance =
          std::max(dot(contrast, solver.solve(contrast)) - own_variance, 0.0);

      const Tally& total = totals_[player];
      const Elo pooled = elo(total);
      const double score = smoothed_score(total);
      const double unevenness =
          std::max((total.games() + 1) * score * (1 - score) * own_variance, 1.0);
      const auto reach = [&](double end) {
        return std::hypot((end - pooled.estimate) * std::sqrt(unevenness),
                          1.96 * elo_per_unit * std::sqrt(others_variance));
      };
      leads.push_back({lead, lead - reach(pooled.low), lead + reach(pooled.high)});
    }
    return leads;
  }

 private:
  static double dot(const std::vector<double>& one, const std::vector<double>& other) {
    return std::inner_product(one.begin(), one.end(), other.begin(), 0.0);
  }

  void count(std::size_t player, const Tally& tally) {
    ++opponents_[player];
    Tally& total = totals_[player];
    total = {total.wins + tally.wins, total.draws + tally.draws, total.losses + tally.losses};
  }

  // Each player gets about one drawn game more, so that a clean sweep has a finite rating.
  double added_games(const Meeting& meeting) const {
    return (1.0 / opponents_[meeting.one] + 1.0 / opponents_[meeting.other]) / 2;
  }

  double expected_score(const Meeting& meeting) const {
    return 1 / (1 + std::exp(strengths_[meeting.other] - strengths_[meeting.one]));
  }

  // Fisher's: how sharply the likelihood falls off around the strengths.
  std::vector<std::vector<double>> information() const {
    std::vector matrix(strengths_.size(), std::vector<double>(strengths_.size()));
    for (const Meeting& meeting : meetings_) {
      const double score = expected_score(meeting);
      const double weight = (meeting.tally.games() + added_games(meeting)) * score * (1 - score);
      matrix[meeting.one][meeting.one] += weight;
      matrix[meeting.other][meeting.other] += weight;
      matrix[meeting.one][meeting.other] -= weight;
      matrix[meeting.other][meeting.one] -= weight;
    }
    return matrix;
  }

  // Only differences are known, so one player is held in place.
  static std::vector<std::vector<double>> anchored(std::vector<std::vector<double>> matrix) {
    matrix[0][0] += 1;
    return matrix;
  }

  // Returns the largest change that it made to a difference.
  double take_newton_step() {
    std::vector<double> surplus(strengths_.size());
    for (const Meeting& meeting : meetings_) {
      const double added = added_games(meeting);
      const double points = meeting.tally.points() + added / 2 -
                            (meeting.tally.games() + added) * expected_score(meeting);
      surplus[meeting.one] += points;
      surplus[meeting.other] -= points;
    }
    const std::vector<double> step = Cholesky(anchored(information())).solve(surplus);
    double largest = 0;
    for (const Meeting& meeting : meetings_)
      largest = std::max(largest, std::abs(step[meeting.one] - step[meeting.other]));
    // A long step can overshoot.
    for (std::size_t player = 0; player < step.size(); ++player)
      strengths_[player] += step[player] / std::max(largest, 1.0);
    return largest;
  }

  std::vector<Meeting> meetings_;
  std::vector<int> opponents_;
  std::vector<Tally> totals_;
  std::vector<double> strengths_;
};

// For each player, the lowest number among those to whom a chain of games links it.
inline std::vector<std::size_t> linked_groups(std::size_t players,
                                              const std::vector<Meeting>& meetings) {
  std::vector<std::size_t> groups(players);
  std::iota(groups.begin(), groups.end(), 0);
  for (const Meeting& meeting : meetings) {
    const std::size_t low = std::min(groups[meeting.one], groups[meeting.other]);
    const std::size_t high = std::max(groups[meeting.one], groups[meeting.other]);
    if (low != high && meeting.tally.games() > 0) std::ranges::replace(groups, high, low);
  }
  return groups;
}

}  // namespace detail

/// Each player's lead over the mean of the others to whom any chain of games links it. With two
/// players, that is `elo`. Give each pair once. Throws `std::invalid_argument` for a player's
/// number out of range.
inline std::vector<Elo> ratings(std::size_t players, const std::vector<Meeting>& meetings) {
  for (const Meeting& meeting : meetings) {
    detail::require_range("a player's number",
                          static_cast<long long>(std::max(meeting.one, meeting.other)), 0,
                          static_cast<long long>(players) - 1);
  }
  const std::vector<std::size_t> groups = detail::linked_groups(players, meetings);
  std::vector<std::size_t> sizes(players);
  std::vector<std::size_t> places(players);  // Within the group.
  for (std::size_t player = 0; player < players; ++player) places[player] = sizes[groups[player]]++;
  std::vector<std::vector<Meeting>> within(players);
  for (const auto& [one, other, tally] : meetings) {
    if (one != other && tally.games() > 0)
      within[groups[one]].push_back({places[one], places[other], tally});
  }
  std::vector<std::vector<Elo>> fitted(players, {elo({})});
  for (std::size_t group = 0; group < players; ++group) {
    if (sizes[group] > 1) fitted[group] = detail::RatingFit(sizes[group], within[group]).leads();
  }
  std::vector<Elo> leads(players);
  for (std::size_t player = 0; player < players; ++player)
    leads[player] = fitted[groups[player]][places[player]];
  return leads;
}

}  // namespace damier
