// What a network knows of the pieces around a move's marks: the patterns of the neighbourhoods
// that hold the marked cell. Each pattern has a weight for every kind of mark and way to hold it.
#pragma once

#include <damier/nnue/windows.hpp>

namespace damier::detail::learn {

class Surroundings {
 public:
  // The first weights are for the places of a move's marks together.
  static constexpr int path_bits = 14;

  DAMIER_DETAIL_COLD Surroundings(const Windows& windows, bool hexagons, std::size_t kinds)
      : holders_(windows.start().size()) {
    const std::vector<Cell> steps =
        hexagons ? std::vector<Cell>{{0, 0}, {-1, 0}, {-1, 1}, {0, -1}, {0, 1}, {1, -1}, {1, 0}}
                 : std::vector<Cell>{{0, 0}, {-1, -1}, {-1, 1}, {1, -1}, {1, 1}};
    stride_ = static_cast<std::uint32_t>(kinds * steps.size());
    count_ += (windows.feature_count() - windows.placed_features()) * stride_;
    for (std::uint32_t window = 0; window < windows.count(); ++window) {
      const std::optional<std::size_t> centre = windows[window].centre;
      if (!centre) continue;
      const std::uint32_t first =
          (1U << path_bits) + (windows.firsts()[window] - windows.placed_features()) * stride_;
      for (std::size_t way = 0; way < steps.size(); ++way) {
        if (const std::optional<std::size_t> place = windows.beside(*centre, steps[way]))
          holders_[*place].push_back({window, first + static_cast<std::uint32_t>(way * kinds)});
      }
    }
  }

  std::size_t weight_count() const { return count_; }

  // Calls `visit` with each weight of a mark. `pattern_of` gives that of a window.
  template <class Patterns, class Visitor>
  DAMIER_DETAIL_INLINE void visit_weights(std::size_t place, std::size_t kind, Patterns pattern_of,
                                          Visitor visit) const {
    for (const Holder holder : holders_[place])
      visit(holder.first + pattern_of(holder.window) * stride_ + static_cast<std::uint32_t>(kind));
  }

  static std::uint32_t weight_of_path(std::uint64_t places) {
    return static_cast<std::uint32_t>((places + 1) * 0x9e3779b97f4a7c15 >> (64 - path_bits));
  }

 private:
  struct Holder {
    std::uint32_t window;
    std::uint32_t first;  // The weight for its pattern 0, and the first kind.
  };

  std::vector<std::vector<Holder>> holders_;
  std::uint32_t stride_ = 0;
  std::size_t count_ = std::size_t{1} << path_bits;
};

}  // namespace damier::detail::learn
