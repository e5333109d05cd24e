// Table keys for N-in-a-row: exact for a board of one word, else 128 bits of hash.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <damier/games/in_a_row/detail/board.hpp>
#include <vector>

namespace damier::detail::in_a_row {

// Without gravity, a key is the board read in base 3, and 3^40 is the most that 64 bits hold.
constexpr bool fits_one_word(const InARowRules& rules) {
  return !rules.renju && (rules.rows + 1) * rules.columns <= 64 &&
         (rules.gravity || rules.rows * rules.columns <= 40);
}

template <std::size_t Words>
class Keys {
 public:
  using Cells = Bitboard<Words>;

  explicit Keys(const Geometry<Words>& geometry) {
    if (Words > 1 || geometry.gravity) return;
    base_three_.resize(8);
    std::uint64_t value = 1;
    for (int cell = 0; cell < 64; ++cell) {
      auto& values = base_three_[static_cast<std::size_t>(cell / 8)];
      const std::size_t bit = std::size_t{1} << (cell % 8);
      for (std::size_t lower = 0; lower < bit; ++lower) values[bit + lower] = values[lower] + value;
      if (geometry.board.has(cell)) value *= 3;
    }
  }

  DAMIER_DETAIL_INLINE auto key(const Geometry<Words>& geometry, const Board<Words>& board) const {
    if constexpr (Words > 1) {
      return board.hash;
    } else {
      return exact_key(geometry, board.own, board.other);
    }
  }

  // Mirror images only meet while there are few stones, so later they are not worth looking for.
  DAMIER_DETAIL_INLINE auto canonical_key(const Geometry<Words>& geometry,
                                          const Board<Words>& board) const {
    const int stones = geometry.rows * geometry.columns - board.empties;
    return stones > (geometry.gravity ? 14 : 8) ? key(geometry, board) : least_key(geometry, board);
  }

 private:
  DAMIER_DETAIL_INLINE std::uint64_t exact_key(const Geometry<Words>& geometry, const Cells& own,
                                               const Cells& other) const {
    // A column of height h sums to a number from 2^h - 1 to 2^(h+1) - 2, which tells its stones.
    if (geometry.gravity) return 2 * own.words[0] + other.words[0];
    std::uint64_t key = 0;
    for (std::size_t byte = 0; byte < 8; ++byte) {
      key += 2 * base_three_[byte][(own.words[0] >> (8 * byte)) & 255] +
             base_three_[byte][(other.words[0] >> (8 * byte)) & 255];
    }
    return key;
  }

  auto least_key(const Geometry<Words>& geometry, const Board<Words>& board) const {
    auto least = key(geometry, board);
    if constexpr (Words == 1) {
      if (geometry.gravity) {
        std::uint64_t mirrored = 0;
        const std::uint64_t column = (std::uint64_t{1} << geometry.stride) - 1;
        for (int i = 0; i < geometry.columns; ++i)
          mirrored = mirrored << geometry.stride | ((least >> (i * geometry.stride)) & column);
        return std::min(least, mirrored);
      }
    }
    for (int symmetry = 1; symmetry < geometry.symmetries(); ++symmetry) {
      Cells own;
      Cells other;
      for (const int cell : board.own) own.set(geometry.image_of(cell, symmetry));
      for (const int cell : board.other) other.set(geometry.image_of(cell, symmetry));
      if constexpr (Words > 1) {
        least = std::min(least, hash_of(own, other, board.mover));
      } else {
        least = std::min(least, exact_key(geometry, own, other));
      }
    }
    return least;
  }

  std::vector<std::array<std::uint64_t, 256>> base_three_;  // For each byte of a bitboard.
};

}  // namespace damier::detail::in_a_row
