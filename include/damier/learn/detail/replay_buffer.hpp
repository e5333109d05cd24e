// The games that are still worth fitting to: the later ones, within a fixed memory.
#pragma once

#include <cmath>
#include <damier/learn/detail/games.hpp>
#include <deque>
#include <vector>

namespace damier::detail::learn {

class ReplayBuffer {
 public:
  // Older games came from weaker players.
  static int oldest_for(int newest) { return 1 + newest * 19 / 20; }

  int newest() const { return generations_.empty() ? 0 : generations_.back().number; }
  int oldest() const { return generations_.empty() ? 0 : generations_.front().number; }

  void add(int number, std::vector<Batch> batches) {
    std::size_t steps = 0;
    for (const Batch& batch : batches) {
      for (const Episode& game : batch.games)
        steps += game.steps.size() + game.labels.size() / 4 + 10;  // With its vectors.
    }
    generations_.push_back({number, std::move(batches), steps});
    steps_ += steps;
    while (oldest() < number && (oldest() < oldest_for(number) || steps_ > most_steps)) {
      steps_ -= generations_.front().steps;
      generations_.pop_front();
    }
  }

  // Those from a generation on.
  std::vector<const Episode*> games(int first = 0) const {
    std::vector<const Episode*> games;
    for_each_batch(first, [&](const Batch& batch) {
      for (const Episode& game : batch.games) games.push_back(&game);
    });
    return games;
  }

  std::uint64_t newly_played() const {
    std::uint64_t played = 0;
    for_each_batch(newest(), [&](const Batch& batch) { played += batch.games.size(); });
    return played;
  }

  // An error of which there are too few measurements is guessed from that of two plies less.
  void measure(Forecasts& forecasts) const {
    std::vector<double> squares(forecasts.errors.size());
    std::vector<int> counts(squares.size());
    for_each_batch(0, [&](const Batch& batch) {
      for (const Deviation& deviation : batch.deviations) {
        const auto place = static_cast<std::size_t>(deviation.place);
        if (place >= squares.size()) continue;
        squares[place] += std::pow(deviation.difference, 2);
        ++counts[place];
      }
    });
    for (std::size_t place = 0; place < squares.size(); ++place) {
      double error = Forecasts::depth_at(place) > 4 ? 1.15 * forecasts.errors[place - 2] : 0;
      if (counts[place] >= 20)
        error = std::sqrt(squares[place] / counts[place]) * Forecasts::error_scale;
      if (error >= 1)
        forecasts.errors[place] = static_cast<int>(std::min<double>(error, largest_number));
    }
  }

 private:
  static constexpr std::size_t most_steps = 32'000'000;  // 256 MB.

  struct Games {
    int number;
    std::vector<Batch> batches;
    std::size_t steps;
  };

  template <class Visitor>
  void for_each_batch(int first, Visitor visit) const {
    for (const Games& generation : generations_) {
      if (generation.number >= first) std::ranges::for_each(generation.batches, visit);
    }
  }

  std::deque<Games> generations_;
  std::size_t steps_ = 0;
};

}  // namespace damier::detail::learn
