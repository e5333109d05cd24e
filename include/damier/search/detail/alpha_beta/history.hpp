// The killer and history heuristics: a move that cut off in one position often does in the next.
#pragma once

#include <algorithm>
#include <array>
#include <damier/core/score.hpp>
#include <damier/search/limits.hpp>
#include <optional>
#include <type_traits>

namespace damier::detail {

template <class Move>
class History {
 public:
  // A priority for a move that nothing else ranks.
  int merit(Player player, Move move, int ply) const {
    int merit = move == killers_[static_cast<std::size_t>(ply)] ? 2 * most : 0;
    if constexpr (numbered) merit += merits_[slot(player, move)];
    return merit;
  }

  void note_cut_off(Player player, Move move, int ply) {
    killers_[static_cast<std::size_t>(ply)] = move;
    lean(player, move, most);
  }

  void note_failure(Player player, Move move) { lean(player, move, -most); }

 private:
  static constexpr bool numbered = std::is_integral_v<Move> || std::is_enum_v<Move>;
  static constexpr int most = 1 << 14;
  static constexpr std::size_t slots = numbered ? 2048 : 1;

  static std::size_t slot(Player player, Move move) {
    return (2 * static_cast<std::size_t>(move) + static_cast<std::size_t>(player)) % slots;
  }

  // A running mean, so that old results fade.
  void lean([[maybe_unused]] Player player, [[maybe_unused]] Move move,
            [[maybe_unused]] int towards) {
    if constexpr (numbered) {
      std::int16_t& merit = merits_[slot(player, move)];
      merit = static_cast<std::int16_t>(merit + (towards - merit) / 16);
    }
  }

  std::array<std::optional<Move>, max_depth + 1> killers_{};  // The last cut-off at each ply.
  std::array<std::int16_t, slots> merits_{};
};

}  // namespace damier::detail
