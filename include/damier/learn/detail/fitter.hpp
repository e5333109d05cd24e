// The network in floating point, fitted by stochastic gradient descent, one sample at a time.
#pragma once

#include <cmath>
#include <damier/learn/detail/any_fitter.hpp>
#include <damier/learn/detail/floats.hpp>
#include <span>
#include <vector>

namespace damier::detail::learn {

template <class Net>
class Fitter final : public AnyFitter {
 public:
  // `parts` has those of each feature.
  Fitter(Shape shape, const std::vector<std::vector<std::uint32_t>>& parts, Link link,
         Random random)
      : shape_(std::move(shape)),
        link_(link),
        heads_(shape_.phases),
        move_weights_(shape_.moves + shape_.move_patterns),
        move_rows_(shape_.moves_read ? shape_.moves : 0) {
    for (const std::vector<std::uint32_t>& of_feature : parts) {
      for (const std::uint32_t part : of_feature) {
        parts_.push_back(part);
        if (part >= rows_.size()) rows_.resize(part + 1);
      }
      part_ends_.push_back(static_cast<std::uint32_t>(parts_.size()));
    }
    frequencies_.resize(rows_.size());
    rates_.resize(frequencies_.size());
    // Units that started alike would stay alike. Rows start at zero, so that a feature that is
    // never met counts for nothing.
    const auto scatter = [&](auto& numbers, float most) {
      for (float& number : numbers)
        number = most * (static_cast<float>(random.below(2001)) / 1000 - 1);
    };
    Layers head{};
    for (std::size_t unit = 0; unit < hidden_width; ++unit) {
      scatter(head.to_hidden[unit].of, 1.4F / std::sqrt(float{width}));
      head.from_hidden[unit] = unit % 2 == 0 ? 0.25F : -0.25F;
    }
    scatter(head.from_sums.of, 0.8F / std::sqrt(float{width}));
    std::ranges::fill(heads_, head);
    visit_weights([&](float weight) { averages_.push_back(weight); });
  }

  void start_from(const Net& network) {
    const auto take = [](float& weight, int whole, int scale, int /*most*/) {
      weight = static_cast<float>(whole) / static_cast<float>(scale);
    };
    for (std::uint32_t feature = 0; feature < shape_.inputs; ++feature) {
      for (std::size_t i = 0; i < width && !parts_of(feature).empty(); ++i)
        take(rows_[parts_of(feature)[0]].of[i], network.rows[feature].of[i], Net::sum_scale, 0);
    }
    const Layers fresh = heads_[0];
    pair_up(*this, network, take);
    // A hidden unit that counts for nothing keeps its random start, from which it can learn.
    for (Layers& head : heads_) {
      for (std::size_t unit = 0; unit < hidden_width; ++unit) {
        if (head.from_hidden[unit] == 0) head.to_hidden[unit] = fresh.to_hidden[unit];
      }
    }
  }

  Net network() const {
    Net network(shape_);
    const auto round = []<class Whole>(float weight, Whole& whole, int scale, int most) {
      const auto limit = static_cast<float>(most);
      const float scaled = std::min(std::max(weight * static_cast<float>(scale), -limit), limit);
      whole = static_cast<Whole>(scaled + std::copysign(0.5F, scaled));  // `lround`, in vectors.
    };
    for (std::uint32_t feature = 0; feature < shape_.inputs; ++feature) {
      Held<Portable> sum;
      for (const std::uint32_t part : parts_of(feature)) sum.add(rows_[part], 1);
      const Floats sums = sum.row();
      for (std::size_t i = 0; i < width; ++i)
        round(sums.of[i], network.rows[feature].of[i], Net::sum_scale, Net::largest_weight);
    }
    pair_up(*this, network, round);
    return network;
  }

  // Descent jitters round the best weights, and a running mean lies nearer them (Polyak). The
  // present weights get `share` of it.
  Net averaged_network(float share) {
    float* average = averages_.data();
    visit_weights([&](float& weight) {
      *average += share * (weight - *average);
      std::swap(weight, *average++);
    });
    Net averaged = network();
    average = averages_.data();
    visit_weights([&](float& weight) { std::swap(weight, *average++); });
    return averaged;
  }

  // One pass, while the rate falls from `first_rate` to `last_rate`.
  void fit(const Samples& samples, float first_rate, float last_rate) override {
    count_frequencies(samples);
    with_kernels([&]<class Set>(Set /*set*/) {
      const float fall = (first_rate - last_rate) / static_cast<float>(samples.all.size());
      float rate = first_rate;
      for (const Samples::Sample& sample : samples.all) {
        if (&sample != &samples.all.back()) fetch(samples, *std::next(&sample));
        learn<Set>(samples, sample, rate -= fall);
      }
    });
  }

  // The root mean square of its misses.
  double error(const Samples& samples) const override {
    double squares = 0;
    with_kernels([&]<class Set>(Set /*set*/) {
      for (const Samples::Sample& sample : samples.all) {
        const Held<Set> inputs(
            inputs_of<Set>({samples.numbers.data() + sample.first, sample.features}));
        for (std::size_t output = 0; output < samples.outputs; ++output) {
          const Samples::Target target = samples.targets[sample.target + output];
          squares += std::pow(run(heads_[sample.phase + output], inputs, target).miss, 2);
        }
      }
    });
    return std::sqrt(squares /
                     static_cast<double>(std::max<std::size_t>(samples.targets.size(), 1)));
  }

  Forecasts start_from(const WeightFile& file) override {
    const Net network = file.read<Net>(shape_);
    start_from(network);
    return network.forecasts;
  }

  std::string weights() const override { return write_weights(network()); }

  std::string averaged_weights(float share, const Forecasts& forecasts) override {
    Net averaged = averaged_network(share);
    averaged.forecasts = forecasts;
    return write_weights(averaged);
  }

  // Calls `visit` with each array of its state.
  void visit_state(const std::function<void(char*, std::size_t)>& visit) override {
    const auto each = [&](auto&... lists) {
      (visit(reinterpret_cast<char*>(lists.data()), lists.size() * sizeof(lists[0])), ...);
    };
    each(rows_, heads_, move_weights_, move_rows_, frequencies_, averages_);
  }

 private:
  static constexpr std::size_t width = Net::width;
  // Multiples of the rate. The order of moves pulls only gently on the rows, which serve the value.
  static constexpr float row_rate = 0.03F;
  static constexpr float head_rate = 0.1F;
  static constexpr float order_rate = 2;
  static constexpr float order_share = 0.15F;
  static constexpr float pattern_rate = 2;
  using Indices = std::span<const std::uint32_t>;

  using Floats = learn::Floats<width>;
  template <class Set>
  using Held = Registers<Set, width>;

  struct Layers {
    std::array<Floats, hidden_width> to_hidden;
    Floats from_sums;
    std::array<float, hidden_width> hidden_bias;
    std::array<float, hidden_width> from_hidden;
    std::array<float, 16>
        bias;  // Only the first counts. The rest leave no padding in a saved state.
  };

  struct Pass {
    std::array<float, hidden_width> hidden;
    float miss;
  };

  template <class Visitor>
  void visit_weights(Visitor visit) {
    const auto each = [&](auto& weights) { std::ranges::for_each(weights, visit); };
    for (Floats& row : rows_) each(row.of);
    for (Floats& row : move_rows_) each(row.of);
    each(move_weights_);
    for (Layers& head : heads_) {
      for (Floats& row : head.to_hidden) each(row.of);
      each(head.from_sums.of);
      for (auto* weights : {&head.hidden_bias, &head.from_hidden, &head.bias}) each(*weights);
    }
  }

  // Calls `visit(weight, whole, scale, most)` for all but the rows.
  template <class Self, class AnyNet, class Visitor>
  static void pair_up(Self& self, AnyNet& network, Visitor visit) {
    constexpr int scale = 1 << head_shift;
    for (std::size_t phase = 0; phase < self.heads_.size(); ++phase) {
      auto& head = self.heads_[phase];
      auto& whole = network.heads[phase];
      for (std::size_t unit = 0; unit < hidden_width; ++unit) {
        for (std::size_t i = 0; i < width; ++i)
          visit(head.to_hidden[unit].of[i], whole.to_hidden[Head<width>::place(i, unit)], scale,
                largest_head_weight);
        visit(head.hidden_bias[unit], whole.hidden_bias[unit], Net::output_scale, largest_bias);
        visit(head.from_hidden[unit], whole.from_hidden[unit], scale, largest_head_weight);
      }
      for (std::size_t i = 0; i < width; ++i)
        visit(head.from_sums.of[i], whole.from_sums[i], scale, largest_head_weight);
      visit(head.bias[0], whole.bias, Net::output_scale, largest_bias);
    }
    for (std::size_t pattern = 0; pattern < network.move_patterns.size(); ++pattern) {
      visit(self.move_weights_[self.shape_.moves + pattern], network.move_patterns[pattern],
            priority_scale, largest_head_weight);
    }
    for (std::size_t move = 0; move < self.shape_.moves; ++move) {
      visit(self.move_weights_[move], network.move_weights[move], priority_scale, INT16_MAX);
      for (std::size_t i = 0; i < width && !self.move_rows_.empty(); ++i)
        visit(self.move_rows_[move].of[i], network.move_rows[move].of[i], move_row_scale,
              largest_head_weight);
    }
  }

  // The samples are shuffled, so each lies far from the last.
  static void fetch(const Samples& samples, const Samples::Sample& sample) {
    const std::size_t end = std::min<std::size_t>(sample.first + sample.features + 8 * sample.moves,
                                                  samples.numbers.size());
    for (std::size_t place = sample.first; place < end; place += 16)
      prefetch(&samples.numbers[place]);
  }

  Indices parts_of(std::uint32_t feature) const {
    return {parts_.data() + part_ends_[feature], parts_.data() + part_ends_[feature + 1]};
  }

  template <class Set>
  Floats inputs_of(Indices features) const {
    constexpr float least = float{Net::least_sum} / Net::sum_scale;
    constexpr float most = float{Net::largest_sum} / Net::sum_scale;
    Held<Set> sums;
    for (const std::uint32_t feature : features) {
      for (const std::uint32_t part : parts_of(feature)) sums.add(rows_[part], 1);
    }
    Floats inputs = sums.row();
    for (float& input : inputs.of) {
      input = input < least ? least : input;
      input = input > most ? most : input;
    }
    return inputs;
  }

  template <class Set>
  Pass run(const Layers& head, const Held<Set>& inputs, Samples::Target target) const {
    Pass pass{};
    float output = target.base + head.bias[0] + inputs.dot(head.from_sums);
    for (std::size_t unit = 0; unit < hidden_width; ++unit) {
      pass.hidden[unit] = std::max(head.hidden_bias[unit] + inputs.dot(head.to_hidden[unit]), 0.0F);
      output += pass.hidden[unit] * head.from_hidden[unit];
    }
    if (link_ == Link::sinh) {
      // The miss is in payoffs, so that their mean is learnt, but scaled to the size of the output.
      output = std::clamp(output, -8.0F, 8.0F);
      pass.miss = (std::sinh(target.label) - std::sinh(output)) / std::cosh(output);
    } else {
      pass.miss = target.label - (link_ == Link::tanh ? std::tanh(output) : output);
    }
    return pass;
  }

  // As in Adagrad, a rare feature takes larger steps than a common one.
  void count_frequencies(const Samples& samples) {
    std::vector<float> squares(frequencies_.size());
    std::vector<std::uint32_t> times(frequencies_.size());
    std::size_t counted = 0;
    for (std::size_t index = 0; index < samples.all.size(); index += 8, ++counted) {
      const Samples::Sample& sample = samples.all[index];
      const Indices features(samples.numbers.data() + sample.first, sample.features);
      for (const std::uint32_t feature : features) {
        for (const std::uint32_t part : parts_of(feature))
          squares[part] += static_cast<float>(2 * times[part]++ + 1);
      }
      for (const std::uint32_t feature : features) {
        for (const std::uint32_t part : parts_of(feature)) times[part] = 0;
      }
    }
    for (std::size_t part = 0; part < rows_.size(); ++part) {
      const float now = squares[part] / static_cast<float>(std::max<std::size_t>(counted, 1));
      frequencies_[part] = std::max(now, 0.8F * frequencies_[part] + 0.2F * now);
      rates_[part] =
          (part < shape_.inputs ? samples.pace.own_rate : 1) * row_rate /
          std::sqrt(frequencies_[part] * std::max(1.0F, frequencies_[part]) + samples.pace.rarest);
    }
  }

  // One step down the gradient: of the squared miss, or under `tanh` of the cross-entropy.
  template <class Set>
  void learn(const Samples& samples, const Samples::Sample& sample, float rate) {
    const std::uint32_t* const numbers = samples.numbers.data() + sample.first;
    const Indices features(numbers, sample.features);
    const Floats sums = inputs_of<Set>(features);
    const Held<Set> inputs(sums);
    Held<Set> slopes;
    for (std::size_t output = 0; output < samples.outputs; ++output) {
      learn_head(heads_[sample.phase + output], inputs, samples.targets[sample.target + output],
                 rate, slopes);
    }
    if (sample.moves > 1)
      learn_order(numbers + sample.features, sample.moves, inputs, rate, slopes);

    // A sum that is rectified away still learns a little, or the rows would never leave zero.
    if constexpr (!Net::byte_rows) {
      Floats gated = slopes.row();
      for (std::size_t i = 0; i < width; ++i) gated.of[i] *= sums.of[i] > 0 ? 1.0F : 0.02F;
      slopes = Held<Set>(gated);
    }
    for (const std::uint32_t feature : features) {
      for (const std::uint32_t part : parts_of(feature)) {
        slopes.add_to(rows_[part], rate * rates_[part]);
        if constexpr (Net::byte_rows) keep_within_a_byte(rows_[part]);
      }
    }
  }

  // Adds to `slopes` what the head asks of each input.
  template <class Set>
  void learn_head(Layers& head, const Held<Set>& inputs, Samples::Target target, float rate,
                  Held<Set>& slopes) const {
    const Pass pass = run(head, inputs, target);
    const float miss = std::clamp(pass.miss, -1.5F, 1.5F);  // A wild one counts as a large one.
    const float step = rate * miss * head_rate;
    slopes.add(head.from_sums, miss);
    for (std::size_t unit = 0; unit < hidden_width; ++unit) {
      const float slope = pass.hidden[unit] > 0 ? head.from_hidden[unit] : 0;
      slopes.add(head.to_hidden[unit], slope * miss);
      inputs.add_to(head.to_hidden[unit], step * slope);
      head.hidden_bias[unit] += step * slope;
      head.from_hidden[unit] += step * pass.hidden[unit];
    }
    inputs.add_to(head.from_sums, step);
    head.bias[0] += step;
  }

  static void keep_within_a_byte(Floats& row) {
    constexpr float most = float{INT8_MAX} / Net::sum_scale;
    for (float& weight : row.of) {
      weight = weight < -most ? -most : weight;
      weight = weight > most ? most : weight;
    }
  }

  // Softmax over the moves, of which the first is to come out on top.
  template <class Set>
  void learn_order(const std::uint32_t* numbers, std::size_t count, const Held<Set>& inputs,
                   float rate, Held<Set>& slopes) {
    moves_.clear();
    float highest = -1e9F;
    for (; moves_.size() < count; numbers += *numbers + 1) {
      RankedMove move{{numbers + 1, *numbers}, 0};
      Held<Set> row;
      for (const std::uint32_t feature : move.features) {
        move.weight += move_weights_[feature];
        if (feature < move_rows_.size()) row.add(move_rows_[feature], 1);
      }
      move.weight += inputs.dot(row.row());
      highest = std::max(highest, move.weight);
      moves_.push_back(move);
    }
    float total = 0;
    for (RankedMove& move : moves_)
      total += move.weight = std::exp(std::max(move.weight - highest, -20.0F));
    const auto pull = [&](const RankedMove& move, float miss) {
      for (const std::uint32_t feature : move.features) {
        move_weights_[feature] += rate * miss * (feature < shape_.moves ? 1 : pattern_rate);
        if (feature >= move_rows_.size()) continue;
        slopes.add(move_rows_[feature], miss * order_share);
        inputs.add_to(move_rows_[feature], rate * miss * order_rate);
      }
    };
    // The best move gains just what the others lose, or all would creep up together.
    float taken = 0;
    for (const RankedMove& move : std::span(moves_).subspan(1)) {
      const float share = move.weight / total;
      if (share < 0.002F) continue;
      pull(move, -share);
      taken += share;
    }
    pull(moves_[0], taken);
  }

  struct RankedMove {
    Indices features;
    float weight;
  };

  Shape shape_;
  Link link_;
  std::vector<std::uint32_t> parts_;
  std::vector<std::uint32_t> part_ends_{0};
  std::vector<Floats> rows_;  // By part.
  std::vector<Layers> heads_;
  std::vector<float> move_weights_;
  std::vector<Floats> move_rows_;
  std::vector<float> frequencies_;  // The mean square of each part's count in a sample.
  std::vector<float> rates_;
  std::vector<float> averages_;
  std::vector<RankedMove> moves_;
};

template <class Net>
std::unique_ptr<AnyFitter> make_fitter(const Shape& shape, const FeatureParts& parts, Link link,
                                       Random random) {
  return std::make_unique<Fitter<Net>>(shape, parts, link, random);
}

}  // namespace damier::detail::learn
