// Adds up games between like players.
#pragma once

#include <damier/balance/detail/estimates.hpp>
#include <damier/search/detail/play_out.hpp>

namespace damier::detail::balancing {

class Census {
 public:
  explicit Census(const AnyGame& game)
      : payoffs_(game.hooks().seats ? static_cast<std::size_t>(game.seats()) : 0),
        has_margin_(has_margin(game) && !game.hooks().seats) {}

  void add(const GameBatch& batch) {
    for (const GameSummary& game : batch.games) add(game);
    if (choices_.size() < batch.choices_by_ply.size()) choices_.resize(batch.choices_by_ply.size());
    for (std::size_t ply = 0; ply < batch.choices_by_ply.size(); ++ply)
      choices_[ply] += batch.choices_by_ply[ply];
  }

  int games() const { return games_; }
  Estimate distinct() const { return distinct_.estimate(games_); }

  Outcomes outcomes(std::uint64_t nodes = 0) const {
    Outcomes outcomes{nodes, games_, games_ - results_.games()};
    if (games_ > 0) outcomes.draws = share_of(results_.draws, games_);
    if (results_.games() == 0) return outcomes;
    for (const Mean& payoffs : payoffs_)
      outcomes.seats.push_back(payoff_estimate(payoffs, least_, most_));
    if (payoffs_.empty()) {
      outcomes.seats = {estimate_of(results_),
                        estimate_of({results_.losses, results_.draws, results_.wins})};
    }
    Ratio plies;
    for (std::size_t length = 0; length < lengths_.size(); ++length)
      plies.add(static_cast<double>(length), 1, lengths_[length]);
    outcomes.plies = plies.estimate(0);
    return outcomes;
  }

  GameShape shape() const {
    GameShape shape{.branching = branching_.estimate(1),
                    .forced = forced_.estimate(0, 1),
                    .margin = margin_.estimate(-unbounded),
                    .lengths = lengths_};
    if (results_.games() > 0) {
      shape.short_game = quantile_of(lengths_, results_.games(), 0.1);
      shape.long_game = quantile_of(lengths_, results_.games(), 0.9);
    }
    int going_on = games_;
    for (std::size_t ply = 0; ply < choices_.size() && choices_[ply] > 0; ++ply) {
      going_on -= ply < lengths_.size() ? lengths_[ply] : 0;
      if (going_on <= games_ / 20) break;
      shape.choices.push_back(static_cast<double>(choices_[ply]) / going_on);
    }
    return shape;
  }

 private:
  void add(const GameSummary& game) {
    ++games_;
    distinct_.add(game.trace);
    branching_.add(static_cast<double>(game.choices), game.plies);
    forced_.add(game.forced, game.plies);
    if (!game.finished) return;
    if (game.plies >= lengths_.size()) lengths_.resize(std::size_t{game.plies} + 1);
    ++lengths_[game.plies];
    if (!payoffs_.empty()) {
      add_payoffs(game);
      return;
    }
    results_.add(static_cast<int>(game.payoffs[0]));
    if (has_margin_) margin_.add(game.payoffs[0]);
  }

  void add_payoffs(const GameSummary& game) {
    double best = -unbounded;
    bool shared = false;
    for (std::size_t seat = 0; seat < payoffs_.size(); ++seat) {
      const double payoff = game.payoffs[seat];
      payoffs_[seat].add(payoff);
      least_ = std::min(least_, payoff);
      shared = payoff == best || (shared && payoff < best);
      best = std::max(best, payoff);
    }
    most_ = std::max(most_, best);
    results_.add(shared ? 0 : 1);
  }

  std::vector<Mean> payoffs_;  // Empty between two players.
  double least_ = unbounded;
  double most_ = -unbounded;
  bool has_margin_;
  int games_ = 0;
  Tally results_;  // Of the first player; with seats, of the best.
  Ratio branching_;
  Ratio forced_;
  Ratio margin_;
  DistinctCount distinct_;
  std::vector<int> lengths_;
  std::vector<std::uint64_t> choices_;
};

}  // namespace damier::detail::balancing
