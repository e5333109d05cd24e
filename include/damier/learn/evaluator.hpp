// Playing by trained weights. It needs nothing of the trainer.
#pragma once

#include <damier/core/checked_game.hpp>
#include <damier/core/evaluator.hpp>
#include <damier/nnue/features.hpp>
#include <damier/nnue/weight_file.hpp>
#include <memory>
#include <optional>
#include <string_view>

namespace damier {

/// An evaluator for `Engine`, `Computer` or `Mcts`, which also orders a search's moves. The game
/// needs a grid, or `features`. Copies share the weights.
///
/// A game with `max_margin` gets its expected margin. In any other, a score `s` expects a result of
/// tanh(s / 250), where a win is 1 and a loss -1. Until training has beaten the game's own
/// evaluation, its weights hold no network, and then this is that evaluation.
template <detail::learn::Learnable G>
class LearnedEvaluator {
  using Network = detail::learn::NetworkOf<G>;
  using Sums = typename Network::Sums;

  struct Model {
    Model(const G& game, const detail::learn::WeightFile& file)
        : features(game, file),
          has_network(file.has_network()),
          network(has_network ? file.read<Network>(features.shape()) : Network({})) {
      file.require_game(features.shape());
    }

    Score own_evaluation(const PositionOf<G>& position) const {
      return static_cast<Score>(
          detail::resolve_evaluator(features.game(), DefaultEvaluator{})(position));
    }

    detail::learn::Features<G> features;
    bool has_network;
    Network network;
    Score unit = detail::learn::unit_of(features.game());
  };

 public:
  using Position = PositionOf<G>;
  using Move = MoveOf<G>;

  /// Takes the contents of a weight file. Throws `InputError` if that is damaged, or was trained
  /// for other rules, another size or other features.
  LearnedEvaluator(const G& game, std::string_view weight_file)
      : model_(std::make_shared<const Model>(game, detail::learn::WeightFile(weight_file))) {}

  /// For the side to move.
  Score operator()(const Position& position) const {
    if (!model_->has_network) return model_->own_evaluation(position);
    return detail::learn::score_afresh(model_->features, model_->network, position);
  }

  /// Keeps the last position's sums, and changes only what differs in the next.
  class Tracker {
   public:
    void reset(const Position& /*root*/) { current_ = false; }
    void push(const Position& /*parent*/, Move /*move*/, const Position& /*child*/) {
      current_ = false;
    }
    void pop() { current_ = false; }

    Score evaluate(const Position& position) {
      if (!model_->has_network) [[unlikely]]
        return model_->own_evaluation(position);
      if (!current_) follow(position);
      return score_;
    }

    int priority(const Position& position, Move move)
      requires(detail::learning_of<G>.orders_moves)
    {
      if (!model_->has_network) [[unlikely]]
        return own_priority(position, move);
      const Network& network = model_->network;
      if (HasMoveFeatures<G> && !network.shape.moves_read) {
        int sum = 0;
        list_.clear();
        model_->features.list(position, move, list_);
        for (const std::uint32_t feature : list_) sum += network.move_weights[feature];
        return sum;
      }
      if (!current_) follow(position);
      return network.priority(inputs_, model_->features.slot(position, move));
    }

   private:
    friend LearnedEvaluator;

    explicit Tracker(const Model& model) : model_(&model) {
      if (model.has_network && model.features.windows())
        windows_.emplace(*model.features.windows(), model.network);
    }

    int own_priority([[maybe_unused]] const Position& position, [[maybe_unused]] Move move) const {
      [[maybe_unused]] const G& game = model_->features.game();
      if constexpr (HasPriority<G>)
        return game.priority(position, move, game.apply(position, move));
      return 0;
    }

    void follow(const Position& position) {
      detail::with_kernels([&](auto set) {
        inputs_ = Network::activate(sums_of(position));
        score_ =
            model_->network.score(set, inputs_, model_->features.phase(position), model_->unit);
      });
      current_ = true;
    }

    DAMIER_DETAIL_INLINE Sums sums_of(const Position& position) {
      if constexpr (HasGrid<G>) {
        if (!HasFeatures<G> || windows_) return windows_->follow(model_->features.game(), position);
      }
      list_.clear();
      model_->features.list(position, list_);
      return model_->network.sum_rows(list_);
    }

    Sums inputs_{};
    std::optional<detail::learn::WindowSums<Network>> windows_;
    const Model* model_;
    std::vector<std::uint32_t> list_;
    Score score_ = 0;
    bool current_ = false;
  };

  /// See `HasTracker`.
  Tracker tracker() const { return Tracker(*model_); }

  /// See `HasForecast`. The trainer has measured them.
  std::optional<Forecast> forecast(const Position& position, int depth) const {
    if (!model_->has_network) return std::nullopt;
    return model_->network.forecasts.find(model_->features.phase(position), depth,
                                          detail::moves_left(model_->features.game(), position));
  }

  /// Whether its weights hold a network.
  bool has_network() const { return model_->has_network; }

  /// The contents of a weight file for it.
  std::string file() const {
    Network network = model_->network;
    network.shape = model_->features.shape();
    network.shape.game = model_->features.name(detail::learn::weights_version);
    return has_network() ? write_weights(network) : write_no_network(network.shape);
  }

 private:
  std::shared_ptr<const Model> model_;
};

/// A game that can be given weights. Until then, it plays exactly as `G` does.
template <detail::learn::Learnable G>
class Trainable final : public G {
 public:
  /// By this the searches know to look for weights.
  using UntrainedGame = G;

  /// Without weights.
  Trainable(G game) : G(std::move(game)) {}

  /// With the contents of a weight file: see `LearnedEvaluator`.
  Trainable with_weights(std::string_view weight_file) const {
    Trainable trained = *this;
    if (!trained.learned_.emplace(*this, weight_file).has_network()) trained.learned_.reset();
    return trained;
  }

  /// What its weights give, if it has any.
  const std::optional<LearnedEvaluator<G>>& learned_evaluator() const { return learned_; }

  /// By the weights; else by the game's own evaluation; else 0.
  Score evaluate(const PositionOf<G>& position) const {
    if (learned_) return (*learned_)(position);
    return detail::resolve_evaluator<G>(*this, DefaultEvaluator{})(position);
  }

 private:
  // For the trainer, whose first champion they are.
  friend std::string weights_of(const Trainable& game) {
    return game.learned_ ? game.learned_->file() : "";
  }

  std::optional<LearnedEvaluator<G>> learned_;
};

}  // namespace damier
