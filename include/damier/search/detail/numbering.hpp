// Numbers every position of a game, and lists each one's parents, for retrograde analysis.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <damier/core/hooks.hpp>
#include <damier/search/detail/table/table.hpp>
#include <stdexcept>
#include <string>
#include <unordered_map>
#include <vector>

namespace damier::detail {

inline void require_room(std::size_t positions, std::size_t most) {
  if (positions <= most) return;
  throw std::length_error("the game has more than " + std::to_string(most) +
                          " positions, the limit of a retrograde table");
}

// By the game's own hooks, which need no memory.
template <class G>
class GivenNumbering {
 public:
  GivenNumbering(const G& game, std::size_t most) { require_room(game.position_count(), most); }

  static std::size_t size(const G& game) { return game.position_count(); }
  static std::size_t index_of(const G& game, const PositionOf<G>& position) {
    return game.index_of(position);
  }
  static PositionOf<G> position_at(const G& game, std::size_t index) {
    return game.position_at(index);
  }

  template <class Visitor>
  static void visit_parents(const G& game, std::size_t index, Visitor visit) {
    for (const PositionOf<G>& parent : game.predecessors(game.position_at(index)))
      visit(game.index_of(parent), parent);
  }
};

// By a walk from the start, which needs only `key`.
template <class G>
class WalkedNumbering {
 public:
  WalkedNumbering(const G& game, std::size_t most) {
    add(game, game.start());
    for (std::size_t index = 0; index < positions_.size(); ++index) {
      const PositionOf<G> position = positions_[index];
      if (game.outcome(position)) continue;
      for (MoveOf<G> move : game.legal_moves(position)) {
        const std::uint32_t child = add(game, game.apply(position, move));
        parents_[child].push_back(static_cast<std::uint32_t>(index));
      }
      require_room(positions_.size(), most / walked_position_cost);
    }
  }

  std::size_t size(const G& /*game*/) const { return positions_.size(); }
  const PositionOf<G>& position_at(const G& /*game*/, std::size_t index) const {
    return positions_[index];
  }

  std::size_t index_of(const G& game, const PositionOf<G>& position) const {
    for (const auto& indices : indices_) {
      if (const auto found = indices.find(game.key(position)); found != indices.end())
        return found->second;
    }
    throw std::invalid_argument("the position cannot be reached from the start");
  }

  template <class Visitor>
  void visit_parents(const G& /*game*/, std::size_t index, Visitor visit) const {
    for (const std::uint32_t parent : parents_[index]) visit(parent, positions_[parent]);
  }

 private:
  using Key = decltype(std::declval<const G&>().key(std::declval<const PositionOf<G>&>()));

  // A stored position takes about this many times the memory of a numbered one.
  static constexpr std::size_t walked_position_cost = 32;

  struct Hash {
    std::size_t operator()(const Key& key) const {
      return static_cast<std::size_t>(signature_of(key)[0]);
    }
  };

  std::uint32_t add(const G& game, const PositionOf<G>& position) {
    const auto [found, fresh] =
        indices_[static_cast<std::size_t>(game.to_move(position))].try_emplace(
            game.key(position), static_cast<std::uint32_t>(positions_.size()));
    if (fresh) {
      positions_.push_back(position);
      parents_.emplace_back();
    }
    return found->second;
  }

  // By side to move. Where both sides play alike they may share a key, and so a value; but a stored
  // position must still tell whether its parent's mover has changed.
  std::array<std::unordered_map<Key, std::uint32_t, Hash>, 2> indices_;
  std::vector<PositionOf<G>> positions_;
  std::vector<std::vector<std::uint32_t>> parents_;
};

}  // namespace damier::detail
