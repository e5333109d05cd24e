// Follows who is ahead in one game, by the searches of its own players.
#pragma once

#include <algorithm>
#include <damier/play/played_game.hpp>
#include <damier/search/any_engine.hpp>
#include <optional>

namespace damier::detail::balancing {

// The seat that a search puts ahead of all others by more than `margin`.
inline std::optional<std::size_t> leader_in(const AnyResult& result, std::size_t mover,
                                            double margin) {
  if (result.payoffs.empty()) {
    if (std::abs(result.score) <= (result.exact ? 0 : margin)) return std::nullopt;
    return result.score > 0 ? mover : 1 - mover;
  }
  Payoffs payoffs = result.payoffs;
  const auto best = std::ranges::max_element(payoffs);
  const auto seat = static_cast<std::size_t>(best - payoffs.begin());
  *best -= margin;
  return sole_winner(payoffs) == seat ? std::optional(seat) : std::nullopt;
}

// Many evaluations favour whoever has just moved, so a lead counts once two searches running see
// it.
class Lead {
 public:
  void note(std::optional<std::size_t> seen, std::size_t ply) {
    const bool agreed = has_views_ && seen == last_seen_;
    if (agreed && seen != leader_) {
      leader_ = seen;
      since_ = last_ply_;
    }
    if (agreed && seen)
      changes_ += std::exchange(last_leader_, seen).value_or(*seen) != *seen ? 1 : 0;
    has_views_ = true;
    last_seen_ = seen;
    last_ply_ = ply;
  }

  bool has_views() const { return has_views_; }
  int changes() const { return changes_; }

  // The share of the game after which the winner stayed ahead.
  double decided(std::size_t winner, std::size_t plies) const {
    return leader_ == winner ? static_cast<double>(since_) / static_cast<double>(plies) : 1;
  }

 private:
  bool has_views_ = false;
  std::optional<std::size_t> last_seen_;
  std::size_t last_ply_ = 0;
  std::optional<std::size_t> leader_;
  std::size_t since_ = 0;
  std::optional<std::size_t> last_leader_;  // It outlasts a level stretch.
  int changes_ = 0;
};

}  // namespace damier::detail::balancing
