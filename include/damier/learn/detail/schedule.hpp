// How much each generation plays and fits. bench/learning measures any change here.
#pragma once

#include <algorithm>
#include <cmath>
#include <damier/core/any_game.hpp>
#include <damier/learn/options.hpp>

namespace damier::detail::learn {

// The search for a move of self-play, or of a match.
struct Effort {
  std::uint64_t nodes;
  std::optional<int> depth{};
  // However wide the game, every move gets a look; unless a network tells which ones deserve it.
  bool trusts_order = false;

  Limits limits(std::size_t moves, const StopToken& stop) const {
    return {.depth = depth,
            .nodes = trusts_order ? nodes + moves / 8 : std::max<std::uint64_t>(nodes, 2 * moves),
            .stop = stop};
  }

  Options options(const Tablebase* tablebase = nullptr) const {
    return {.table_megabytes = depth == 1 ? 0U : 1U,
            .pruning = Pruning::selective,
            .tablebase = tablebase};
  }
};

class Schedule {
 public:
  static constexpr std::size_t most_batches = 4000;

  Schedule(const Hooks& hooks, const TrainOptions& options)
      : hooks_(hooks), scale_(options.scale), nodes_(options.nodes) {
    if (!nodes_ && hooks.learning.nodes > 0) nodes_ = hooks.learning.nodes;
  }

  bool has_set_nodes() const { return nodes_.has_value(); }

  // A deeper search only pays once the network knows something. Where each ply multiplies the work
  // by the rolls, or where no move can be cut off, more games always teach more.
  Effort effort(int generation) const {
    if (nodes_) return {*nodes_};
    if (hooks_.payoffs()) return {64, 1};
    return {.nodes = static_cast<std::uint64_t>(30 + 0.6 * std::min(generation, 2000)),
            .trusts_order = hooks_.learning.orders_moves};
  }

  // Early networks are soon outgrown, so generations start short.
  std::size_t batches(int generation) const {
    const double batches = scale_ * std::min(hooks_.learning.scale * (4 + generation / 2.0),
                                             std::pow(2.0, generation));
    return static_cast<std::size_t>(std::clamp<double>(batches, 1, most_batches));
  }

  // Longer batches save on files, and on all that is done once a generation.
  std::size_t moves_in_batch(int generation) const {
    const double growth = std::clamp((generation - 12) / (20 * hooks_.learning.scale), 1.0, 20.0);
    return static_cast<std::size_t>(growth * (effort(generation).depth ? 1500 : 500));
  }

  // With more, the network learns its games by heart. About half of the moves with dice are rolls.
  float samples(int generation) const {
    return static_cast<float>(batches(generation) * moves_in_batch(generation)) *
           (hooks_.chance ? 1.5F : 3);
  }

  // At the start of a generation's fit.
  static float rate(int generation) {
    return 0.045F / (1 + 0.03F * static_cast<float>(generation));
  }

  // That of its weights in the running mean.
  static float share(int generation) { return std::min(20 / static_cast<float>(generation), 1.0F); }

 private:
  Hooks hooks_;
  double scale_;
  std::optional<std::uint64_t> nodes_;
};

}  // namespace damier::detail::learn
