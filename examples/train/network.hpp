// Fits a network of one layer to labels from -1 to 1.
#pragma once

#include <array>
#include <cmath>
#include <vector>

#include "train/linear_model.hpp"

namespace app {

// Each unit sums its own weights over the `terms` that `Model` gives. The prediction is the tanh of
// all the sums, each times its `Model::slope(unit, sum)`.
template <class Model, std::size_t Units>
class NetworkFit {
 public:
  using Row = std::array<float, Units>;

  NetworkFit(const Model& model, std::size_t inputs, damier::Random& random)
      : model_(model), weights_(inputs) {
    // Units that started alike would stay alike.
    for (Row& row : weights_) {
      for (float& weight : row) weight = 0.00003F * (static_cast<float>(random.below(2001)) - 1000);
    }
  }

  const std::vector<Row>& weights() const { return weights_; }

  template <class Sample>
  void fit(std::vector<Sample>& samples, int epochs, float rate, damier::Random& random) {
    descend(samples, epochs, rate, random, [&](const Sample& sample, float rate_now) {
      const float change = rate_now * miss(sample);
      const Row slopes = slopes_;
      for (const Term term : terms_) {
        Row& row = weights_[term.weight];
        for (std::size_t unit = 0; unit < Units; ++unit)
          row[unit] += change * term.amount * slopes[unit];
      }
    });
  }

  template <class Sample>
  double error(const std::vector<Sample>& samples) {
    return root_mean_square(samples, [&](const Sample& sample) { return miss(sample); });
  }

 private:
  template <class Sample>
  float miss(const Sample& sample) {
    terms_.clear();
    model_.terms(sample, terms_);
    Row sums{};
    for (const Term term : terms_) {
      for (std::size_t unit = 0; unit < Units; ++unit)
        sums[unit] += weights_[term.weight][unit] * term.amount;
    }
    float total = 0;
    for (std::size_t unit = 0; unit < Units; ++unit) {
      slopes_[unit] = Model::slope(unit, sums[unit]);
      total += slopes_[unit] * sums[unit];
    }
    return sample.label - std::tanh(total);
  }

  const Model& model_;
  std::vector<Row> weights_;
  std::vector<Term> terms_;
  Row slopes_{};
};

}  // namespace app
