// Random games with tiers, parts and cycles, and their values by the plainest means.
#pragma once

#include <set>

#include "graph_game.hpp"

namespace reference {

// Each run of `width` nodes is a part, and two parts are a tier. The start is the last node.
struct Layers : Graph {
  std::size_t width = 0;

  static Layers random(std::uint64_t seed, std::size_t width, std::size_t tiers, double dice,
                       int seats = 2) {
    damier::Random random(seed);
    Layers graph{{std::vector<Node>(2 * width * tiers)}, width};
    const bool cycles = seed % 4 != 0;
    for (std::size_t index = 0; index < graph.nodes.size(); ++index) {
      Node& node = graph.nodes[index];
      node.seat = static_cast<int>(random.below(static_cast<std::size_t>(seats)));
      for (double& payoff : node.payoffs) payoff = static_cast<double>(random.below(7)) - 3;
      if (index % width == 0 || (index + 1 < graph.nodes.size() && random.chance(0.06))) continue;
      node.rolls = random.chance(dice);
      const std::size_t lower = index / (2 * width) * 2 * width;
      for (std::size_t edges = 1 + random.below(4); edges > 0; --edges) {
        const std::size_t own =
            index / width * width + random.below(cycles ? width : index % width);
        node.children.push_back(lower > 0 && random.chance(0.15) ? random.below(lower) : own);
      }
      node.shares.assign(node.children.size(), 1 / static_cast<double>(node.children.size()));
    }
    return graph;
  }

  Position start() const { return nodes.size() - 1; }

  std::set<Position> reach(Position from) const {
    std::set<Position> seen{from};
    for (std::vector<Position> open{from}; !open.empty();) {
      const Position position = open.back();
      open.pop_back();
      for (const Position child : nodes[position].children) {
        if (seen.insert(child).second) open.push_back(child);
      }
    }
    return seen;
  }
};

// Two players without dice. `Layers` is held, and not a base, so that it has no `is_chance`.
struct Contest {
  using Position = std::size_t;
  using Move = std::size_t;

  Layers graph;

  Position start() const { return graph.start(); }
  damier::Player to_move(Position p) const {
    return static_cast<damier::Player>(graph.nodes[p].seat);
  }
  std::vector<Move> legal_moves(Position p) const { return graph.legal_moves(p); }
  Position apply(Position p, Move move) const { return graph.apply(p, move); }
  std::optional<damier::Score> outcome(Position p) const {
    if (!graph.nodes[p].children.empty()) return std::nullopt;
    return static_cast<damier::Score>(graph.nodes[p].payoffs[0]);
  }
  static std::uint64_t key(Position p) { return p; }
};

struct MarginContest : Contest {
  static damier::Score max_margin() { return 3; }
};

struct DiceContest : MarginContest {
  bool is_chance(Position p) const { return graph.is_chance(p); }
};

template <class G>
struct Tiered : G {
  int tier(std::size_t p) const { return static_cast<int>(p / this->graph.width / 2); }
  int part(std::size_t p) const { return static_cast<int>(p / this->graph.width % 2); }
};

template <class G>
struct Indexed : Tiered<G> {
  std::size_t position_count() const { return this->graph.nodes.size(); }
  static std::size_t index_of(std::size_t p) { return p; }
  static std::size_t position_at(std::size_t index) { return index; }
};

// Minimax to ever greater depths, with a draw at the horizon, until nothing changes. The `drawn`
// positions end the game.
inline std::vector<damier::Score> plain_scores(const Contest& game, bool margins,
                                               const std::set<std::size_t>& drawn = {}) {
  std::vector<damier::Score> values(game.graph.nodes.size());
  for (std::vector<damier::Score> before; before != values;) {
    before = values;
    for (std::size_t node = 0; node < values.size(); ++node) {
      damier::Score best = -damier::infinite_score;
      for (const std::size_t child : game.graph.nodes[node].children) {
        const damier::Score score =
            game.to_move(child) == game.to_move(node) ? before[child] : -before[child];
        best = std::max(best, margins ? score : score - damier::detail::sign(score));
      }
      if (const auto end = game.outcome(node))
        best = margins ? *end : damier::detail::sign(*end) * damier::win;
      values[node] = drawn.contains(node) ? damier::draw : best;
    }
  }
  return values;
}

}  // namespace reference
