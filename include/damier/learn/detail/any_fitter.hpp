// What the trainer asks of a network, whatever its size. Networks pass as the contents of weight
// files.
#pragma once

#include <damier/nnue/model.hpp>
#include <functional>
#include <memory>

namespace damier::detail::learn {

// How fast the parts of features learn.
struct Pace {
  float own_rate = 1;    // For those that have the number of a feature.
  float rarest = 0.02F;  // A part that is in a smaller share of the samples learns hardly faster.
};

// Positions to learn from, in a form that knows no game.
struct Samples {
  struct Sample {
    std::uint32_t phase;   // Its first head.
    std::uint32_t target;  // The first of its `targets`.
    std::uint32_t first;   // In `numbers`: the features, then those of each move, the best first.
    std::uint32_t features;
    std::uint32_t moves;  // Each move's features follow their count.
  };

  // What one head is to give, once `base` has been added to its output and the link applied.
  struct Target {
    float label;
    float base;
  };

  std::vector<Sample> all;
  std::vector<Target> targets;
  std::vector<std::uint32_t> numbers;
  std::size_t outputs = 1;  // The targets of each sample.
  Pace pace{};
};

// `Fitter` documents these.
class AnyFitter {
 public:
  virtual ~AnyFitter() = default;

  virtual void fit(const Samples& samples, float first_rate, float last_rate) = 0;
  virtual double error(const Samples& samples) const = 0;
  virtual Forecasts start_from(const WeightFile& file) = 0;
  virtual std::string weights() const = 0;
  virtual std::string averaged_weights(float share, const Forecasts& forecasts) = 0;
  virtual void visit_state(const std::function<void(char* bytes, std::size_t size)>& visit) = 0;
};

using FeatureParts = std::vector<std::vector<std::uint32_t>>;
using FitterMaker = std::unique_ptr<AnyFitter> (*)(const Shape&, const FeatureParts&, Link, Random);

}  // namespace damier::detail::learn
