// Reversi's move generation with WebAssembly's vectors. They have two lanes and one shift for both,
// so the second lane holds the board upside down: a shift up the one is a shift down the other.
#pragma once

#include <damier/core/detail/processor.hpp>
#include <damier/games/reversi/detail/kernels_portable.hpp>

#ifdef DAMIER_DETAIL_WASM

namespace damier::detail::reversi::wasm {

using Boards [[gnu::vector_size(16)]] = Bitboard;
using Rows [[gnu::vector_size(16)]] = std::uint8_t;

DAMIER_DETAIL_INLINE Boards turn_second(Boards boards) {
  return Boards(__builtin_shufflevector(Rows(boards), Rows(boards), 0, 1, 2, 3, 4, 5, 6, 7, 15, 14,
                                        13, 12, 11, 10, 9, 8));
}
DAMIER_DETAIL_INLINE Boards both_ways(Bitboard board) { return turn_second(Boards{board, board}); }
DAMIER_DETAIL_INLINE Bitboard gather(Boards boards) {
  return turn_second(boards)[0] | turn_second(boards)[1];
}

DAMIER_DETAIL_INLINE Boards past_runs_up(Boards own, Boards other, unsigned step) {
  const Boards pairs = other & (other << step);
  Boards run = other & (own << step);
  run |= other & (run << step);
  run |= pairs & (run << 2 * step);
  return (run | (pairs & (run << 2 * step))) << step;
}

DAMIER_DETAIL_INLINE Bitboard legal_squares(Bitboard own, Bitboard other) {
  const Boards mine = both_ways(own);
  const Boards theirs = both_ways(other);
  const Boards inner = theirs & inner_columns;
  const Bitboard steep = gather(past_runs_up(mine, theirs, 8) | past_runs_up(mine, inner, 9) |
                                past_runs_up(mine, inner, 7));
  // Eastwards, a carry runs along the opponent's discs.
  const Bitboard flat = other & inner_columns;
  const Bitboard pairs = flat & (flat >> 1);
  Bitboard west = flat & (own >> 1);
  west |= flat & (west >> 1);
  west |= pairs & (west >> 2);
  west |= pairs & (west >> 2);
  return (steep | west >> 1 | (flat + (flat & (own << 1)))) & ~(own | other);
}

// For each square, its three rays to higher rows; and beside each, the same on the turned board.
alignas(16) inline constexpr auto steep_rays = [] {
  std::array<std::array<Bitboard, 6>, 64> table{};
  for (std::size_t square = 0; square < 64; ++square) {
    for (std::size_t ray = 0; ray < 6; ++ray)
      table[square][ray] = rays[ray % 2 == 0 ? square : square ^ 56][1 + ray / 2];
  }
  return table;
}();

DAMIER_DETAIL_INLINE Bitboard flips(Bitboard own, Bitboard other, int square) {
  const auto place = static_cast<std::size_t>(square);
  const Boards mine = both_ways(own);
  const Boards theirs = both_ways(other);
  Boards flipped{};
  for (std::size_t pair = 0; pair < 6; pair += 2) {
    const Boards ray{steep_rays[place][pair], steep_rays[place][pair + 1]};
    const Boards above = ray & ~theirs;
    const Boards end = above & -above & mine;
    flipped |= (end - 1) & ray & ~Boards(end == 0);
  }
  return gather(flipped) | portable::flips_along(own, other, place, 0);
}

}  // namespace damier::detail::reversi::wasm

#endif
