// Reversi with a trained pattern evaluation. The shipped weights are in trained.hpp.
#pragma once

#include <algorithm>
#include <damier/core/evaluator.hpp>
#include <damier/games/reversi.hpp>
#include <damier/games/reversi/detail/weights.hpp>
#include <memory>
#include <optional>
#include <string_view>
#include <utility>

namespace damier {
namespace detail::reversi {

// The depth that stands in for `depth`. It keeps the parity, since the last mover looks better off.
constexpr int forecast_depth(int depth, bool to_the_end) {
  return 2 * (to_the_end ? depth / 6 : (depth - 1) / 5 + (depth > 9 ? 1 : 0)) + depth % 2;
}

class PatternEvaluator {
 public:
  using Position = Reversi::Position;

  class Tracker {
   public:
    explicit Tracker(const Weights& weights) : weights_(&weights) {}

    void reset(const Position& root) {
      top_ = 0;
      stack_[0] = Views::of(root.own(), root.other());
    }
    DAMIER_DETAIL_INLINE void push(const Position& parent, Reversi::Move move,
                                   const Position& child) {
      DAMIER_DETAIL_ASSERT(top_ + 1 < stack_.size());
      stack_[top_ + 1].follow(stack_[top_], move, parent.other() ^ child.own());
      ++top_;
    }
    void pop() {
      DAMIER_DETAIL_ASSERT(top_ > 0);
      --top_;
    }
    Score evaluate(const Position& position) const {
      return judge(*weights_, stack_[top_].mover, position);
    }

   private:
    const Weights* weights_;
    std::size_t top_ = 0;
    std::array<Views, 130> stack_;  // Room for a pass before every move.
  };

  explicit PatternEvaluator(const Weights& weights) : weights_(&weights) {}

  Score operator()(const Position& position) const {
    return judge(*weights_, Views::of(position.own(), position.other()).mover, position);
  }

  Tracker tracker() const { return Tracker(*weights_); }

  std::optional<Forecast> forecast(const Position& position, int depth) const {
    const int empties = Reversi::moves_left(position);
    const bool to_the_end = depth >= empties;
    const auto measured = [](int value, int most) {
      return static_cast<std::size_t>(value <= most ? value : most - (value - most) % 2);
    };
    const int error =
        to_the_end ? weights_->ending_errors[measured(empties, most_empties_measured)]
                   : weights_->search_errors[phase_of(empties)][measured(depth, deepest_measured)];
    if (error <= 0) return std::nullopt;
    return Forecast{forecast_depth(std::min(depth, empties), to_the_end),
                    static_cast<float>(error) / units_per_disc};
  }

 private:
  static Score judge(const Weights& weights, const Indices& indices, const Position& position) {
    const Features features =
        features_of(indices, position.own(), position.other(), position.legal_squares());
    const int output = kernels::run_network(
        weights.rows.data(), weights.heads[phase_of(Reversi::moves_left(position))], features);
    return (output + (output < 0 ? -output_per_disc : output_per_disc) / 2) / output_per_disc;
  }

  const Weights* weights_;
};

}  // namespace detail::reversi

/// `Reversi`, with the same positions and moves, evaluated by patterns. Copies share the weights.
class PatternReversi : public Reversi {
 public:
  /// Takes the contents of a weight file. Throws `InputError` if it is of another kind or version,
  /// or damaged.
  explicit PatternReversi(std::string_view weight_file)
      : weights_(std::make_shared<const detail::reversi::Weights>(
            detail::reversi::read_weights(weight_file))) {}

  // The hooks: see core/hooks.hpp.

  /// The expected final margin, in discs.
  Score evaluate(const Position& position) const { return evaluator()(position); }
  /// Follows the patterns from move to move, and forecasts for a selective search.
  detail::reversi::PatternEvaluator evaluator() const {
    return detail::reversi::PatternEvaluator(*weights_);
  }

 private:
  std::shared_ptr<const detail::reversi::Weights> weights_;
};

}  // namespace damier
