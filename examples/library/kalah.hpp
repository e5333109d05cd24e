// Kalah, built up in the steps of docs/adding-a-game.md.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <damier/core/hooks.hpp>
#include <numeric>
#include <string>
#include <utility>

namespace kalah {

using damier::Player;
using damier::Score;

// Step 1: the rules. This is all that the searches need.
struct Rules {
  // Pits 0 to 5 and store 6 are the mover's; 7 to 12 and store 13 its opponent's.
  struct Position {
    std::array<std::uint8_t, 14> pits;
    Player mover;
  };
  using Move = unsigned;

  std::uint8_t seeds = 4;
  bool empty_capture = false;  // A last seed is captured even if the pit opposite is empty.

  Position start() const {
    return {
        {seeds, seeds, seeds, seeds, seeds, seeds, 0, seeds, seeds, seeds, seeds, seeds, seeds, 0},
        Player::first};
  }
  static Player to_move(const Position& p) { return p.mover; }

  static damier::MoveList<Move, 6> legal_moves(const Position& p) {
    damier::MoveList<Move, 6> moves;
    for (Move pit = 0; pit < 6; ++pit) {
      if (p.pits[pit] > 0) moves.push_back(pit);
    }
    return moves;
  }

  Position apply(Position p, Move pit) const {
    for (int hand = std::exchange(p.pits[pit], 0); hand > 0; --hand) ++p.pits[pit = (pit + 1) % 13];
    if (pit == 6) return p;  // The last seed fell in the store: the same side moves again.
    if (pit < 6 && p.pits[pit] == 1 && (p.pits[12 - pit] > 0 || empty_capture)) {
      p.pits[6] = static_cast<std::uint8_t>(p.pits[6] + std::exchange(p.pits[pit], 0) +
                                            std::exchange(p.pits[12 - pit], 0));
    }
    std::swap_ranges(p.pits.begin(), p.pits.begin() + 7, p.pits.begin() + 7);
    return {p.pits, opponent(p.mover)};
  }

  // When either row is empty, each side keeps what is in its own.
  static std::optional<Score> outcome(const Position& p) {
    if (row(p, 0) > 0 && row(p, 7) > 0) return std::nullopt;
    return p.pits[6] + row(p, 0) - p.pits[13] - row(p, 7);
  }

  static int row(const Position& p, int first) {
    return std::accumulate(p.pits.begin() + first, p.pits.begin() + first + 6, 0);
  }
};

// Step 2: a margin, and a guess at it.
struct Scored : Rules {
  Score max_margin() const { return 12 * seeds; }
  static Score evaluate(const Position& p) { return p.pits[6] - p.pits[13]; }
};

// Step 3: a key, which turns the table on.
struct Keyed : Scored {
  static damier::Key128 key(const Position& p) { return damier::hash_fields(p.pits); }
};

// Step 4: an order. Extra turns first, then the moves that store most, then those near the store.
struct Ordered : Keyed {
  static int priority(const Position& p, Move pit, const Position& child) {
    return static_cast<int>(pit) + (child.mover == p.mover ? 1000 : 8 * child.pits[13]);
  }
};

// Step 5: bounds. Seeds in a store stay there.
struct Bounded : Ordered {
  damier::Bounds bounds(const Position& p, Score /*target*/) const {
    return {2 * p.pits[6] - max_margin(), max_margin() - 2 * p.pits[13]};
  }
};

// Step 6: features, to learn from. Each pit and store has one for each number of seeds.
struct Featured : Bounded {
  int feature_count() const { return 14 * (max_margin() + 1); }
  static damier::MoveList<int, 14> features(const Position& p) {
    damier::MoveList<int, 14> features;
    for (int pit = 0; const int count : p.pits) features.push_back(14 * count + pit++);
    return features;
  }
};

// Step 7: notation, for the console.
struct Kalah : Featured {
  static std::string format_move(Move pit) { return std::to_string(pit + 1); }

  // The side to move is at the bottom.
  static std::string format_position(const Position& p) {
    const auto pit = [&](std::size_t index) {
      return std::string(p.pits[index] < 10 ? 2 : 1, ' ').append(std::to_string(p.pits[index]));
    };
    std::string top = pit(13) + " |";
    std::string bottom = "    |";
    for (std::size_t index = 0; index < 6; ++index) {
      top += pit(12 - index);
      bottom += pit(index);
    }
    return top + " |\n" + bottom + " |" + pit(6) + "\npit:   1  2  3  4  5  6\n";
  }
};

}  // namespace kalah
