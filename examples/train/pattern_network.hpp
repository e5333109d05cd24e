// Reversi's network in floating point, for fitting: see games/reversi/network.hpp.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <damier/games/reversi.hpp>
#include <damier/games/reversi/detail/weights.hpp>
#include <vector>

#include "train/linear_model.hpp"

namespace app {

namespace patterns = damier::detail::reversi;

struct BoardSample {
  damier::Reversi::Squares own;
  damier::Reversi::Squares other;
  float label;  // In discs.

  damier::Reversi::Position position() const { return {own, other, damier::Player::first}; }
  int empties() const { return std::popcount(~(own | other)); }
};

class PatternNetwork {
 public:
  // Units that started alike would stay alike. Patterns start at zero, so that one never seen
  // counts for nothing.
  explicit PatternNetwork(damier::Random& random) {
    const auto scatter = [&](Row& row, float most) {
      for (float& weight : row) weight = most * (static_cast<float>(random.below(2001)) / 1000 - 1);
    };
    for (std::size_t row = patterns::layout.pattern_rows; row < rows_.size(); ++row)
      scatter(rows_[row], 0.1F);
    Head head;
    for (std::size_t unit = 0; unit < width; ++unit) {
      scatter(head.to_hidden[unit], 0.35F);
      head.from_hidden[unit] = unit % 2 == 0 ? 0.25F : -0.25F;
    }
    head.from_sums[0] = 1;
    heads_.fill(head);
  }

  void fit(std::vector<BoardSample>& samples, int epochs, damier::Random& random) {
    descend(samples, epochs, 0.005F, random,
            [&](const BoardSample& sample, float rate) { learn(sample, rate); });
  }

  patterns::Weights weights() const {
    patterns::Weights weights;
    for (std::size_t row = 0; row < rows_.size(); ++row)
      round_all(rows_[twins_[row]], weights.rows[row].of, patterns::row_scale, INT8_MAX);
    for (std::size_t phase = 0; phase < heads_.size(); ++phase)
      weights.heads[phase] = rounded(heads_[phase]);
    return weights;
  }

 private:
  static constexpr std::size_t width = patterns::network_width;
  using Row = std::array<float, width>;

  struct Head {
    std::array<Row, width> to_hidden{};  // By hidden unit.
    Row hidden_bias{};
    Row from_hidden{};
    Row from_sums{};
    float bias = 0;
  };

  static void add(Row& sum, Row row, float times) {
    for (std::size_t i = 0; i < width; ++i) sum[i] += times * row[i];
  }

  // Folded in halves, since a compiler may not reorder a sum of floats.
  static float dot(const Row& one, const Row& other) {
    std::array<float, 4> parts{};
    for (std::size_t i = 0; i < 4; ++i) {
      parts[i] = (one[i] * other[i] + one[i + 4] * other[i + 4]) +
                 (one[i + 8] * other[i + 8] + one[i + 12] * other[i + 12]);
    }
    return (parts[0] + parts[2]) + (parts[1] + parts[3]);
  }

  // One step down the gradient of the squared miss. A wild miss counts as a large one.
  void learn(const BoardSample& sample, float rate) {
    std::array<Row*, patterns::feature_count> used{};
    std::ranges::transform(
        patterns::features_of(patterns::Views::of(sample.own, sample.other).mover, sample.own,
                              sample.other, sample.position().legal_squares()),
        used.begin(), [&](std::uint32_t row) { return &rows_[twins_[row]]; });
    Row sums{};
    for (const Row* row : used) add(sums, *row, 1);
    Head& head = heads_[patterns::phase_of(sample.empties())];
    Row hidden{};
    for (std::size_t unit = 0; unit < width; ++unit)
      hidden[unit] = std::max(head.hidden_bias[unit] + dot(head.to_hidden[unit], sums), 0.0F);
    const float output = head.bias + dot(hidden, head.from_hidden) + dot(sums, head.from_sums);

    const float step =
        rate * std::clamp(sample.label / patterns::discs_in_one - output, -1.5F, 1.5F);

    Row slopes = head.from_sums;
    for (std::size_t unit = 0; unit < width; ++unit) {
      const float slope = hidden[unit] > 0 ? head.from_hidden[unit] : 0;
      add(slopes, head.to_hidden[unit], slope);
      add(head.to_hidden[unit], sums, step * slope);
      head.hidden_bias[unit] += step * slope;
    }
    add(head.from_hidden, hidden, step);
    add(head.from_sums, sums, step);
    head.bias += step;
    constexpr float most = static_cast<float>(INT8_MAX) / patterns::row_scale;
    for (Row* row : used) {
      Row moved = *row;
      add(moved, slopes, step);
      for (float& weight : moved) weight = std::min(std::max(weight, -most), most);
      *row = moved;
    }
  }

  static int round_within(float value, int scale, int most) {
    return std::clamp(static_cast<int>(std::lround(value * static_cast<float>(scale))), -most,
                      most);
  }

  template <class Number>
  static void round_all(const Row& from, std::array<Number, width>& to, int scale, int most) {
    for (std::size_t i = 0; i < width; ++i)
      to[i] = static_cast<Number>(round_within(from[i], scale, most));
  }

  static patterns::Head rounded(const Head& head) {
    constexpr int scale = 1 << patterns::head_shift;
    constexpr int most = patterns::largest_head_weight;
    patterns::Head whole{};
    for (std::size_t unit = 0; unit < width; ++unit) {
      for (std::size_t sum = 0; sum < width; ++sum) {
        whole.to_hidden[patterns::Head::place(sum, unit)] =
            static_cast<std::int16_t>(round_within(head.to_hidden[unit][sum], scale, most));
      }
    }
    round_all(head.from_hidden, whole.from_hidden, scale, most);
    round_all(head.from_sums, whole.from_sums, scale, most);
    round_all(head.hidden_bias, whole.hidden_bias, scale * patterns::row_scale,
              most * patterns::row_scale);
    whole.bias = round_within(head.bias, scale * patterns::row_scale, most * patterns::row_scale);
    return whole;
  }

  std::vector<std::uint32_t> twins_ = patterns::first_twins();
  std::vector<Row> rows_ = std::vector<Row>(patterns::row_count);
  std::array<Head, patterns::phase_count> heads_;
};

}  // namespace app
