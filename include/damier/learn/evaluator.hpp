// Playing by trained weights. It needs nothing of the trainer.
#pragma once

#include <damier/core/checked_game.hpp>
#include <damier/nnue/tracker.hpp>
#include <memory>
#include <optional>
#include <string_view>

namespace damier {

/// An evaluator for `Engine`, `Computer` or `Mcts`, which also orders a search's moves. The game
/// needs a grid, or `features`. Copies share the weights.
///
/// A game with `max_margin` gets its expected margin. In any other, a score `s` expects a result of
/// tanh(s / 250), where a win is 1 and a loss -1. Until training has beaten the game's own
/// evaluation, its weights hold no network, and then this is that evaluation. After that, the
/// network adds a correction to it.
template <detail::learn::Learnable G>
class LearnedEvaluator {
  using Network = detail::learn::NetworkOf<G>;
  using Model = detail::learn::Model<G, Network>;

 public:
  using Position = PositionOf<G>;
  using Move = MoveOf<G>;
  /// Follows a search, and changes only the sums that differ from one position to the next.
  using Tracker = detail::learn::NetworkTracker<G, Network>;

  /// Takes the contents of a weight file. Throws `InputError` if that is damaged, or was trained
  /// for other rules, another size or other features.
  LearnedEvaluator(const G& game, std::string_view weight_file)
      : model_(std::make_shared<const Model>(game, detail::learn::WeightFile(weight_file))) {}

  /// The same game's evaluator for other weights. It is quicker to make than a new one.
  LearnedEvaluator with_weights(std::string_view weight_file) const {
    LearnedEvaluator other = *this;
    other.model_ = std::make_shared<const Model>(
        model_->game(), detail::learn::WeightFile(weight_file), model_->features);
    return other;
  }

  /// Between two players: for the side to move.
  Score operator()(const Position& position) const { return model_->score(position); }

  /// With chance or seats, and a network: what each seat can expect.
  detail::SeatValues<G> payoffs(const Position& position) const {
    return model_->payoffs(position);
  }

  /// See `HasTracker`.
  Tracker tracker() const { return Tracker(*model_); }

  /// See `HasForecast`. The trainer has measured them.
  std::optional<Forecast> forecast(const Position& position, int depth) const {
    if (!has_network()) return std::nullopt;
    return model_->network.forecasts.find(model_->features->phase(position), depth,
                                          detail::moves_left(model_->game(), position));
  }

  /// Whether its weights hold a network.
  bool has_network() const { return model_->has_network(); }

  /// The contents of a weight file for it.
  std::string file() const {
    Network network = model_->network;
    network.shape = model_->features->shape();
    network.shape.game = model_->features->name(detail::learn::weights_version);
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
    trained.learned_ =
        learned_ ? learned_->with_weights(weight_file) : LearnedEvaluator<G>(*this, weight_file);
    if (!trained.learned_->has_network()) trained.learned_.reset();
    return trained;
  }

  /// What its weights give, if it has any.
  const std::optional<LearnedEvaluator<G>>& learned_evaluator() const { return learned_; }

  /// By the weights; else by the game's own evaluation; else 0.
  typename detail::OutcomeOf<G>::value_type evaluate(const PositionOf<G>& position) const {
    if constexpr (HasSeats<G>) {
      if (learned_) return learned_->payoffs(position);
      if constexpr (HasEvaluate<G>) return G::evaluate(position);
      return {};
    } else {
      if (learned_) return (*learned_)(position);
      return detail::resolve_evaluator<G>(*this, DefaultEvaluator{})(position);
    }
  }

 private:
  // For the trainer, whose first champion they are.
  friend std::string weights_of(const Trainable& game) {
    return game.learned_ ? game.learned_->file() : "";
  }

  std::optional<LearnedEvaluator<G>> learned_;
};

}  // namespace damier
