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

class PatternEvaluator {
 public:
  using Position = Reversi::Position;

  class Tracker {
   public:
    explicit Tracker(const Network& weights) : weights_(&weights) {}

    void reset(const Position& root) {
      top_ = 0;
      stack_[0] = Views::of(root.own(), root.other());
      scores_[0].reset();
    }
    DAMIER_DETAIL_INLINE void push(const Position& parent, Reversi::Move move,
                                   const Position& child) {
      DAMIER_DETAIL_ASSERT(top_ + 1 < stack_.size());
      stack_[top_ + 1].follow(stack_[top_], move, parent.other() ^ child.own());
      scores_[++top_].reset();
    }
    void pop() {
      DAMIER_DETAIL_ASSERT(top_ > 0);
      --top_;
    }
    // ProbCut asks about one position several times.
    Score evaluate(const Position& position) {
      std::optional<Score>& score = scores_[top_];
      if (!score) score = judge(*weights_, stack_[top_].mover, position);
      return *score;
    }

   private:
    const Network* weights_;
    std::size_t top_ = 0;
    std::array<Views, 130> stack_;  // Room for a pass before every move.
    std::array<std::optional<Score>, 130> scores_;
  };

  explicit PatternEvaluator(const Network& weights) : weights_(&weights) {}

  Score operator()(const Position& position) const {
    return judge(*weights_, Views::of(position.own(), position.other()).mover, position);
  }

  Tracker tracker() const { return Tracker(*weights_); }

  std::optional<Forecast> forecast(const Position& position, int depth) const {
    const int empties = Reversi::moves_left(position);
    return weights_->forecasts.find(phase_of(empties), depth, empties);
  }

 private:
  static Score judge(const Network& weights, const Indices& indices, const Position& position) {
    return with_kernels([&](auto set) {
      const Features features =
          features_of(indices, position.own(), position.other(), position.legal_squares());
      return weights.score(set, learn::sum_bytes(set, weights.rows.data(), features),
                           phase_of(Reversi::moves_left(position)), learn::unit_of(Reversi{}));
    });
  }

  const Network* weights_;
};

}  // namespace detail::reversi

/// `Reversi`, with the same positions and moves, evaluated by patterns. Copies share the weights.
class PatternReversi : public Reversi {
 public:
  /// Takes the contents of a weight file. Throws `InputError` if it is for something else, or
  /// damaged.
  explicit PatternReversi(std::string_view weight_file)
      : weights_(std::make_shared<const detail::reversi::Network>(
            detail::reversi::read_weights(weight_file))) {}

  // The hooks: see core/hooks.hpp.

  /// The expected final margin, in discs.
  Score evaluate(const Position& position) const { return evaluator()(position); }
  /// Follows the patterns from move to move, and forecasts for a selective search.
  detail::reversi::PatternEvaluator evaluator() const {
    return detail::reversi::PatternEvaluator(*weights_);
  }

  /// What `train` needs: the patterns, mobility and the quadrants; a pattern learns with its
  /// mirror image.
  static constexpr Learning learning = detail::reversi::learning;
  static PatternReversi with_weights(std::string_view weight_file) {
    return PatternReversi(weight_file);
  }
  static int feature_count() { return detail::reversi::row_count; }
  static auto features(const Position& position) {
    using detail::reversi::Views;
    return features_of(Views::of(position.own(), position.other()).mover, position.own(),
                       position.other(), position.legal_squares());
  }
  static std::array<std::uint32_t, 1> feature_parts(int feature) {
    static const std::vector<std::uint32_t> first_mirrors = detail::reversi::first_mirror_rows();
    return {first_mirrors.at(static_cast<std::size_t>(feature))};
  }
  static int phase(const Position& position) {
    return static_cast<int>(detail::reversi::phase_of(moves_left(position)));
  }

 private:
  // For the trainer, which knows only the current version.
  friend std::string upgrade_weights(const PatternReversi& /*game*/, std::string_view file) {
    return write_weights(detail::reversi::read_weights(file));
  }

  // For the trainer too, whose first champion they are.
  friend std::string weights_of(const PatternReversi& game) {
    return write_weights(*game.weights_);
  }

  std::shared_ptr<const detail::reversi::Network> weights_;
};

}  // namespace damier
