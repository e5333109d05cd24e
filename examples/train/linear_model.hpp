// Fits a sum of weights to labelled samples, by stochastic gradient descent.
#pragma once

#include <cmath>
#include <cstdint>
#include <damier/core/random.hpp>
#include <vector>

namespace app {

// One weight that a sample uses, and how many times.
struct Term {
  std::uint32_t weight = 0;
  float amount = 1;
};

template <class Sample>
struct DataSet {
  std::vector<Sample> fitted;
  std::vector<Sample> held_out;

  void add(const Sample& sample, bool hold_out) {
    (hold_out ? held_out : fitted).push_back(sample);
  }
};

// Calls `step(sample, rate)` for each sample in each epoch. The rate falls to nothing over the run.
// A weight that is seldom used thus stays near where it began, which keeps it from fitting noise.
template <class Sample, class Step>
void descend(std::vector<Sample>& samples, int epochs, float rate, damier::Random& random,
             Step step) {
  const double steps = static_cast<double>(samples.size()) * epochs;
  double done = 0;
  for (int epoch = 0; epoch < epochs; ++epoch) {
    random.shuffle(samples);
    for (const Sample& sample : samples)
      step(sample, rate * static_cast<float>(1 - done++ / steps));
  }
}

template <class Sample, class Miss>
double root_mean_square(const std::vector<Sample>& samples, Miss miss) {
  double sum = 0;
  for (const Sample& sample : samples) sum += std::pow(miss(sample), 2);
  return samples.empty() ? 0 : std::sqrt(sum / static_cast<double>(samples.size()));
}

// `Model` turns a sample into its `terms(sample, list)`, and a sum into a `prediction(sum)`.
// A sample has a `label`.
template <class Model>
class LinearFit {
 public:
  LinearFit(Model model, std::size_t size) : model_(std::move(model)), weights_(size) {}

  const std::vector<float>& weights() const { return weights_; }

  template <class Sample>
  void fit(std::vector<Sample>& samples, int epochs, float rate, damier::Random& random) {
    descend(samples, epochs, rate, random, [&](const Sample& sample, float rate_now) {
      const float change = rate_now * miss(sample);
      for (const Term& term : terms_) weights_[term.weight] += change * term.amount;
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
    float sum = 0;
    for (const Term& term : terms_) sum += weights_[term.weight] * term.amount;
    return sample.label - model_.prediction(sum);
  }

  Model model_;
  std::vector<float> weights_;
  std::vector<Term> terms_;
};

}  // namespace app
