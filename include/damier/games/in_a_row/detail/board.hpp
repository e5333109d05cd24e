// An N-in-a-row position, and the search for cells that complete a line.
#pragma once

#include <array>
#include <cstdint>
#include <damier/core/detail/processor.hpp>
#include <damier/core/key.hpp>
#include <damier/core/score.hpp>
#include <damier/games/in_a_row/geometry.hpp>
#include <type_traits>

namespace damier::detail::in_a_row {

struct NoHash {
  friend constexpr bool operator==(NoHash, NoHash) = default;
};

template <std::size_t Words>
struct Board {
  Bitboard<Words> own;  // The stones of the side to move.
  Bitboard<Words> other;
  // The empty cells where each side would complete a line. The outcome, the forced moves, the
  // bounds and the move order all read them.
  Bitboard<Words> own_wins;
  Bitboard<Words> other_wins;
  std::int16_t empties = 0;
  std::int16_t verdict = 0;  // +1 if the side to move has a line, -1 if its opponent has.
  Player mover = Player::first;
  // A board of one word has an exact key instead.
  [[no_unique_address]] std::conditional_t<Words == 1, NoHash, Key128> hash{};

  friend constexpr bool operator==(const Board&, const Board&) = default;
};

// The stones in an unbroken run from the neighbour of `cell` onwards.
template <std::size_t Words>
constexpr int run_from(const Bitboard<Words>& stones, int cell, int step) {
  int run = 0;
  for (cell += step; stones.has(cell); cell += step) ++run;
  return run;
}

// The direction in which a stone on `cell` is part of a winning line, or 0.
template <std::size_t Words>
int winning_step(const Geometry<Words>& geometry, const Bitboard<Words>& stones, int cell,
                 Player player) {
  for (const int step : geometry.steps) {
    if (geometry.wins(run_from(stones, cell, step) + 1 + run_from(stones, cell, -step), player))
      return step;
  }
  return 0;
}

// The union of `along(step)` over the four directions. As a loop, it becomes one vector.
template <class Along>
DAMIER_DETAIL_INLINE std::uint64_t in_any_direction(const Shifts& shifts, Along along) {
  std::uint64_t cells = 0;
  DAMIER_DETAIL_KEEP_LOOP
  for (const std::uint64_t step : shifts) cells |= along(step);
  return cells;
}

// For four in a row: the cells, empty or not, with three stones in line.
DAMIER_DETAIL_INLINE std::uint64_t cells_completing_four(std::uint64_t stones,
                                                         const Shifts& shifts) {
  return in_any_direction(shifts, [stones](std::uint64_t step) {
    const std::uint64_t one_below = stones << step;
    const std::uint64_t one_above = stones >> step;
    const std::uint64_t two_below = one_below & (one_below << step);
    const std::uint64_t two_above = one_above & (one_above >> step);
    return (two_below & ((two_below << step) | one_above)) |
           (two_above & ((two_above >> step) | one_below));
  });
}

// The empty cells of the lines of four that hold two stones or more, and no others.
DAMIER_DETAIL_INLINE std::uint64_t half_made_fours(std::uint64_t stones, std::uint64_t empty,
                                                   const Shifts& shifts) {
  return empty &
         in_any_direction(shifts, [stones, empty](std::uint64_t step) DAMIER_DETAIL_INLINE_LAMBDA {
           const auto twice = [step](std::uint64_t bits) { return bits >> step >> step; };
           const std::uint64_t room = (stones | empty) & (stones | empty) >> step;
           const std::uint64_t either = stones | stones >> step;
           const std::uint64_t both = stones & stones >> step;
           std::uint64_t fours =
               room & twice(room) & ((either & twice(either)) | both | twice(both));
           fours |= fours << step;
           return fours | fours << step << step;
         });
}

// As `cells_completing_four`, for any rules. `below[k]` are the cells with at least k stones in a
// run below them.
inline std::uint64_t cells_completing_line(const InARowRules& rules, std::uint64_t stones,
                                           int step) {
  const auto align = static_cast<std::size_t>(rules.align);
  std::array<std::uint64_t, InARowRules::max_side + 1> below;
  std::array<std::uint64_t, InARowRules::max_side + 1> above;
  below[0] = above[0] = ~std::uint64_t{0};
  for (std::size_t run = 1; run <= align; ++run) {
    below[run] = (below[run - 1] & stones) << step;
    above[run] = (above[run - 1] & stones) >> step;
  }
  std::uint64_t cells = 0;
  for (std::size_t run = 0; run < align; ++run) {
    const std::uint64_t too_long = rules.exact ? below[run + 1] | above[align - run] : 0;
    cells |= below[run] & above[align - 1 - run] & ~too_long;
  }
  return cells;
}

// One side's winning cells after it has played on `cell`, given those from before.
template <std::size_t Words>
DAMIER_DETAIL_INLINE Bitboard<Words> wins_after(const Geometry<Words>& geometry,
                                                const Bitboard<Words>& stones,
                                                const Bitboard<Words>& empty, Bitboard<Words> wins,
                                                int cell, [[maybe_unused]] Player player) {
  if constexpr (Words == 1) {
    std::uint64_t cells = 0;
    if (geometry.align == 4 && !geometry.exact) {
      cells = cells_completing_four(stones.words[0], geometry.shifts);
    } else {
      for (const int step : geometry.steps)
        cells |= cells_completing_line(geometry, stones.words[0], step);
    }
    return {{cells & empty.words[0]}};
  } else {
    // Only the two ends of each run through the new stone can have changed.
    wins.reset(cell);
    for (const int step : geometry.steps) {
      const int up = run_from(stones, cell, step);
      const int down = run_from(stones, cell, -step);
      for (const auto& [end, onward] :
           {std::pair{cell + (up + 1) * step, step}, std::pair{cell - (down + 1) * step, -step}}) {
        if (!empty.has(end)) continue;
        if (geometry.wins(up + down + 2 + run_from(stones, end, onward), player)) {
          wins.set(end);
        } else if (wins.has(end) && is_exact_for(geometry, player) &&
                   winning_step(geometry, stones, end, player) == 0) {
          wins.reset(end);
        }
      }
    }
    return wins;
  }
}

// Each stone, and the second player's turn, has a random code. A board's hash is their exclusive
// or.
constexpr void toggle(Key128& hash, std::uint64_t feature) {
  hash[0] ^= scramble(feature + 0x6a09e667f3bcc908);
  hash[1] ^= scramble(feature + 0xbb67ae8584caa73b);
}
constexpr void toggle_stone(Key128& hash, int cell, Player player) {
  toggle(hash, 2 * static_cast<std::uint64_t>(cell) + static_cast<std::uint64_t>(player));
}
constexpr void toggle_turn(Key128& hash) { toggle(hash, 1 << 20); }

template <std::size_t Words>
Key128 hash_of(const Bitboard<Words>& own, const Bitboard<Words>& other, Player mover) {
  Key128 hash{};
  for (const int cell : own) toggle_stone(hash, cell, mover);
  for (const int cell : other) toggle_stone(hash, cell, opponent(mover));
  if (mover == Player::second) toggle_turn(hash);
  return hash;
}

// A board with any stones on it, worked out from nothing.
template <std::size_t Words>
Board<Words> make_board(const Geometry<Words>& geometry, const Bitboard<Words>& own,
                        const Bitboard<Words>& other, Player mover) {
  assert((own & other).empty() && ((own | other) - geometry.board).empty());
  const Bitboard<Words> empty = geometry.board - own - other;
  Board<Words> board{own, other, {}, {}, static_cast<std::int16_t>(empty.count()), 0, mover};
  for (const int cell : empty) {
    if (winning_step(geometry, own, cell, mover) != 0) board.own_wins.set(cell);
    if (winning_step(geometry, other, cell, opponent(mover)) != 0) board.other_wins.set(cell);
  }
  for (const int cell : own)
    board.verdict = winning_step(geometry, own, cell, mover) != 0 ? std::int16_t{1} : board.verdict;
  for (const int cell : other)
    board.verdict = winning_step(geometry, other, cell, opponent(mover)) != 0 ? std::int16_t{-1}
                                                                              : board.verdict;
  if constexpr (Words > 1) board.hash = hash_of(own, other, mover);
  return board;
}

// The same position in other storage.
template <std::size_t Words, std::size_t Others>
Board<Words> resized(const Board<Others>& board) {
  using Cells = Bitboard<Words>;
  Board<Words> copy{Cells::resized(board.own),
                    Cells::resized(board.other),
                    Cells::resized(board.own_wins),
                    Cells::resized(board.other_wins),
                    board.empties,
                    board.verdict,
                    board.mover};
  if constexpr (Words > 1) copy.hash = board.hash;
  return copy;
}

}  // namespace damier::detail::in_a_row
