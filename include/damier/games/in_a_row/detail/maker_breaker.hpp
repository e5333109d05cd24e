// N-in-a-row as a Maker-Breaker game: only one side's lines count. If that side cannot win here, it
// cannot win the real game either; and with half of the lines gone, far more cells are plainly
// useless, and far more positions are the same.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <damier/core/hooks.hpp>
#include <damier/games/in_a_row/detail/board.hpp>
#include <optional>
#include <vector>

namespace damier::detail::in_a_row {

// The maker is `Player::first`. The cells are those of the real board, numbered afresh.
class MakerBreaker {
 public:
  using Cells = Bitboard<1>;
  using Lines = Bitboard<2>;
  using Move = int;

  struct Position {
    Lines live;   // Those that the maker may still fill.
    Cells free;   // Their empty cells.
    Cells moves;  // Those of them that are worth playing.
    Player mover = Player::first;
    int potential = 0;
    Score verdict = 0;        // For the maker: 1 or -1, once it is plain.
    unsigned symmetries = 0;  // A bit for each that leaves the position as it is.
  };

  // Gives nothing if the lines or their empty cells are too many.
  template <std::size_t Words>
  static std::optional<MakerBreaker> of(const Geometry<Words>& geometry,
                                        const std::vector<Bitboard<Words>>& lines,
                                        const Bitboard<Words>& maker,
                                        const Bitboard<Words>& breaker, bool maker_moves) {
    const Bitboard<Words> empty = geometry.board - maker - breaker;
    if (lines.empty() || lines.size() > Lines::capacity || empty.count() > Cells::capacity)
      return std::nullopt;
    const std::vector<int> cells(empty.begin(), empty.end());
    const auto place_of = [&](int cell) {
      return static_cast<int>(std::ranges::find(cells, cell) - cells.begin());
    };
    MakerBreaker game;
    for (int number = 0; const Bitboard<Words>& line : lines) {
      // A full line is part of an overline, under rules where that does not win.
      const Bitboard<Words> gap = line & empty;
      if (!(line & breaker).empty() || gap.empty()) continue;
      for (const int cell : gap) {
        at(game.cells_of_, number).set(place_of(cell));
        at(game.through_, place_of(cell)).set(number);
        game.start_.free.set(place_of(cell));
      }
      game.start_.live.set(number++);
    }
    for (int symmetry = 1; symmetry < geometry.symmetries(); ++symmetry) {
      const auto keeps = [&](const Bitboard<Words>& stones) {
        return std::all_of(stones.begin(), stones.end(),
                           [&](int cell) { return stones.has(geometry.image_of(cell, symmetry)); });
      };
      if (!keeps(maker) || !keeps(breaker)) continue;
      game.start_.symmetries |= 1U << symmetry;
      for (const int cell : cells) {
        const int image = geometry.image_of(cell, symmetry);
        if (image == cell) at(game.unmoved_by_, place_of(cell)) |= 1U << symmetry;
        if (image < cell) at(game.later_images_, symmetry).set(place_of(cell));
      }
    }
    game.start_.mover = maker_moves ? Player::first : Player::second;
    game.simplify(game.start_);
    return game;
  }

  // The rules and hooks: see core/hooks.hpp.

  Position start() const { return start_; }
  static Player to_move(const Position& position) { return position.mover; }
  static Cells legal_moves(const Position& position) { return position.moves; }

  Position apply(Position position, Move cell) const {
    position.free.reset(cell);
    if (position.mover == Player::second) position.live = position.live - at(through_, cell);
    position.mover = opponent(position.mover);
    position.symmetries &= at(unmoved_by_, cell);
    simplify(position);
    return position;
  }

  static std::optional<Score> outcome(const Position& position) {
    if (position.verdict == 0) return std::nullopt;
    return position.mover == Player::first ? position.verdict : -position.verdict;
  }

  static constexpr Score max_margin() { return 1; }
  static int moves_left(const Position& position) { return position.free.count(); }
  static Key128 key(const Position& position) {
    return hash_fields(position.live.words[0], position.live.words[1], position.free.words[0],
                       position.mover);
  }
  static int priority(const Position& position, Move /*cell*/, const Position& child) {
    return position.mover == Player::first ? child.potential : -child.potential;
  }

  // A breaker who answers one cell of a pair with the other stops every line that holds both. The
  // pairs are chosen greedily, first in the line with least choice.
  Bounds bounds(const Position& position, Score /*target*/) const {
    if (position.mover != Player::first) return {-1, 1};
    Cells free = position.free;
    for (Lines live = position.live; !live.empty();) {
      Cells tightest = free;
      for (const int line : live) {
        const Cells gap = at(cells_of_, line) & free;
        if (gap.count() < tightest.count()) tightest = gap;
      }
      if (tightest.count() < 2) return {-1, 1};
      const auto [one, other] = best_pair(tightest, live);
      live = live - (at(through_, one) & at(through_, other));
      free = free - Cells::of(one) - Cells::of(other);
    }
    return {-1, -1};
  }

 private:
  static constexpr int full_line = 1 << 16;  // The weight of a line halves with each empty cell.

  // What one pass over the live lines shows.
  struct Survey {
    std::array<Cells, Cells::capacity> beside;  // The cells on all of a cell's lines.
    std::array<int, Cells::capacity> weights{};
    Cells cells;
    Cells wins;
    int potential = 0;
  };

  template <class Array>
  static auto at(Array& array, int index) -> decltype(array[0]) {
    return array[static_cast<std::size_t>(index)];
  }

  // The pair that stops most lines, and is in the way of fewest.
  std::array<int, 2> best_pair(const Cells& cells, const Lines& live) const {
    std::array<int, 2> best{};
    int highest = INT32_MIN;
    for (auto one = cells.begin(); one != cells.end(); ++one) {
      for (auto other = std::next(one); other != cells.end(); ++other) {
        const int worth = 3 * (at(through_, *one) & at(through_, *other) & live).count() -
                          ((at(through_, *one) | at(through_, *other)) & live).count();
        if (worth > highest) best = {*one, *other};
        highest = std::max(highest, worth);
      }
    }
    return best;
  }

  Survey survey(const Position& position) const {
    Survey found;
    found.beside.fill(position.free);
    for (const int line : position.live) {
      const Cells gap = at(cells_of_, line) & position.free;
      const int weight = full_line >> gap.count();
      for (const int cell : gap) {
        at(found.beside, cell) = at(found.beside, cell) & gap;
        at(found.weights, cell) += weight;
      }
      found.potential += weight;
      found.cells = found.cells | gap;
      if (gap.count() == 1) found.wins = found.wins | gap;
    }
    return found;
  }

  void simplify(Position& position) const {
    for (;;) {
      const Survey found = survey(position);
      position.free = position.moves = found.cells;
      position.potential = found.potential;
      const Lines before = position.live;
      for (const int cell : found.cells) {
        const Cells better = at(found.beside, cell) - Cells::of(cell);
        if (better.empty()) continue;
        // Domination: another cell does all that this one does.
        position.moves.reset(cell);
        // Partial pairing: if the two are alike, the breaker answers one with the other.
        for (const int other : better) {
          if (at(found.beside, other).has(cell)) position.live = position.live - at(through_, cell);
        }
      }
      if (position.live == before) {
        judge(position, found);
        return;
      }
    }
  }

  void judge(Position& position, const Survey& found) const {
    const bool maker_moves = position.mover == Player::first;
    if (found.wins.count() > (maker_moves ? 0 : 1)) {
      position.verdict = 1;
      return;
    }
    // Erdős and Selfridge: by taking the heaviest cell, the breaker keeps the potential down.
    int heaviest = 0;
    for (const int weight : found.weights) heaviest = std::max(heaviest, weight);
    if (found.potential + (maker_moves ? heaviest : 0) < full_line) position.verdict = -1;
    for (int symmetry = 1; position.symmetries >> symmetry != 0; ++symmetry) {
      if ((position.symmetries >> symmetry & 1) != 0)
        position.moves = position.moves - at(later_images_, symmetry);
    }
    if (!found.wins.empty()) position.moves = found.wins;
  }

  std::array<Cells, Lines::capacity> cells_of_{};
  std::array<Lines, Cells::capacity> through_{};
  std::array<unsigned, Cells::capacity> unmoved_by_{};  // The symmetries that keep a cell in place.
  std::array<Cells, 8> later_images_{};  // The cells that a symmetry takes to earlier ones.
  Position start_;
};

}  // namespace damier::detail::in_a_row
