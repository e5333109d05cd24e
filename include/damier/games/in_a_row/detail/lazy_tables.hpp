// A game's weights and shape tables. These take milliseconds to make, so they wait for the first
// search.
#pragma once

#include <damier/games/in_a_row/detail/shape_tables.hpp>
#include <damier/games/in_a_row/detail/shipped_weights.hpp>
#include <memory>
#include <mutex>
#include <optional>
#include <utility>

namespace damier::detail::in_a_row {

// Null stands for the shipped weights.
using SharedWeights = std::shared_ptr<const Network>;

class LazyTables {
 public:
  LazyTables(const InARowRules& rules, SharedWeights weights,
             std::unique_ptr<const GridWeights> grid = nullptr)
      : rules_(rules), weights_(std::move(weights)), grid_(std::move(grid)) {}

  const SharedWeights& weights() const { return weights_; }
  const GridWeights* grid() const { return grid_.get(); }

  const ShapeTables& get() {
    const std::scoped_lock lock(mutex_);
    if (tables_) return *tables_;
    return tables_.emplace(rules_,
                           weights_ ? *weights_ : read_weights(from_base64(shipped_weights)));
  }

 private:
  InARowRules rules_;
  SharedWeights weights_;
  std::unique_ptr<const GridWeights> grid_;
  std::mutex mutex_;
  std::optional<ShapeTables> tables_;
};

}  // namespace damier::detail::in_a_row
