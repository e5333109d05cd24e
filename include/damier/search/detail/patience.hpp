// Spends the clock where it matters: less on an obvious move, and more on a close call.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <utility>

namespace damier::detail {

// The nodes of one depth: those under the move that was best before it, and the rest.
struct RootEffort {
  std::uint64_t on_first = 0;
  std::uint64_t on_others = 0;
};

// Bad moves are refuted in a few nodes, so the first move's share tells how far it stands out. That
// share also falls when another move takes its place.
class Patience {
 public:
  // The factor for the soft time, by the last two depths.
  double after(RootEffort effort) {
    const double share = (static_cast<double>(effort.on_first) + 0.5) /
                         static_cast<double>(effort.on_first + effort.on_others + 1);
    const double mean = (share + std::exchange(last_share_, share)) / 2;
    return std::min(std::exp(4 * (usual_share - mean)), 3.0);
  }

 private:
  static constexpr double usual_share = 0.6;

  double last_share_ = usual_share;
};

}  // namespace damier::detail
