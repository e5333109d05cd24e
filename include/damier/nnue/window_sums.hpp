// A network's sums for a grid, as they follow a search. The next position differs in a few cells,
// and comparing the two finds them without any help from the game.
#pragma once

#include <damier/nnue/windows.hpp>

namespace damier::detail::learn {

// The patterns of so many windows change together, in vectors.
inline constexpr std::size_t block_size = 32;
using Block = Row<block_size, std::uint16_t>;

// A bit for each pattern that differs.
inline std::uint32_t differences(Portable /*set*/, const Block& one, const Block& other) {
  std::array<std::uint8_t, block_size> differ{};
  for (std::size_t i = 0; i < block_size; ++i) differ[i] = one.of[i] != other.of[i] ? 1 : 0;
  std::uint64_t bits = 0;
  for (int shift = 0; const auto word : std::bit_cast<std::array<std::uint64_t, 4>>(differ))
    bits |= nonzero_bytes(word) << std::exchange(shift, shift + 8);
  return static_cast<std::uint32_t>(bits);
}

#ifdef DAMIER_DETAIL_X86
[[DAMIER_DETAIL_FOR_AVX2]] inline std::uint32_t differences(Avx2 /*set*/, const Block& one,
                                                            const Block& other) {
  const auto* const left = reinterpret_cast<const __m256i*>(&one);
  const auto* const right = reinterpret_cast<const __m256i*>(&other);
  const __m256i same = _mm256_packs_epi16(_mm256_cmpeq_epi16(left[0], right[0]),
                                          _mm256_cmpeq_epi16(left[1], right[1]));
  return ~static_cast<std::uint32_t>(_mm256_movemask_epi8(_mm256_permute4x64_epi64(same, 0xd8)));
}
#endif

// `Windows::uses`, gathered by block. Every cell has equally many, so that no branch depends on it.
class BlockUses {
 public:
  DAMIER_DETAIL_COLD explicit BlockUses(const Windows& windows) {
    std::vector<std::map<std::uint32_t, Block>> by_cell(windows.start().size());
    for (std::size_t cell = 0; cell < by_cell.size(); ++cell) {
      for (const Windows::Use use : windows.uses(cell)) {
        const std::uint32_t target = use.window / std::uint32_t{block_size} * 2;
        by_cell[cell][target + (use.reads_side ? 1 : 0)].of[use.window % block_size] = use.weight;
      }
      for_one_cell_ = std::max(for_one_cell_, by_cell[cell].size());
    }
    for (const std::map<std::uint32_t, Block>& uses : by_cell) {
      const std::size_t end = targets_.size() + for_one_cell_;
      for (const auto& [target, weights] : uses) {
        targets_.push_back(target);
        weights_.push_back(weights);
      }
      targets_.resize(end);
      weights_.resize(end);
    }
  }

  // `steps` tells how the cell's digit has changed, and how its side has.
  DAMIER_DETAIL_INLINE void change(Block* blocks, std::size_t place,
                                   std::array<std::uint32_t, 2> steps) const {
    const std::uint32_t* target = targets_.data() + place * for_one_cell_;
    for (const Block& weights : std::span(weights_.data() + place * for_one_cell_, for_one_cell_)) {
      add_times(blocks[*target / 2], weights, static_cast<std::uint16_t>(steps[*target % 2]));
      ++target;
    }
  }

 private:
  DAMIER_DETAIL_INLINE static void add_times(Block& __restrict block,
                                             const Block& __restrict weights, std::uint16_t times) {
    DAMIER_DETAIL_KEEP_LOOP
    for (std::size_t i = 0; i < block_size; ++i)
      block.of[i] = static_cast<std::uint16_t>(block.of[i] + weights.of[i] * times);
  }

  std::size_t for_one_cell_ = 0;
  std::vector<std::uint32_t> targets_;  // Twice the block, plus 1 if the weights read sides.
  std::vector<Block> weights_;
};

// A board, its windows' patterns in one view, and a network's sums for those.
template <class Net>
struct WindowSums {
  typename Net::Sums sums{};
  Board board;
  std::vector<Block> blocks;

  WindowSums() = default;

  // An empty board, which is the same in every view.
  WindowSums(const Windows& windows, const Net& network)
      : sums(network.sum_rows(windows.firsts())),
        board(std::string(windows.start().size(), '.')),
        blocks((windows.count() + block_size - 1) / block_size) {}

  std::uint32_t pattern(std::size_t window) const {
    return blocks[window / block_size].of[window % block_size];
  }

  // Brings the rest into line with `board`. Cells that change together share windows, and each of
  // those changes its row only once.
  template <class Set>
  DAMIER_DETAIL_INLINE void follow(Set set, const WindowSums& before, const Windows& windows,
                                   const BlockUses& uses, const View& view, const Net& network) {
    const std::span<const Block> lost = before.blocks;
    Block* const gained = blocks.data();
    std::ranges::copy(lost, gained);
    board.compare(before.board, [&](std::size_t cell) {
      const std::uint32_t from = view.digit(before.board[cell]);
      const std::uint32_t to = view.digit(board[cell]);
      uses.change(gained, view.places[cell],
                  {to - from, windows.side_of(to) - windows.side_of(from)});
    });
    typename Net::Sums changed = before.sums;  // A copy can stay in vector registers.
    for (std::size_t block = 0; block < lost.size(); ++block) {
      const std::uint32_t* const firsts = windows.firsts().data() + block * block_size;
      for (auto bits = differences(set, lost[block], gained[block]); bits != 0; bits &= bits - 1) {
        const auto lane = static_cast<std::size_t>(std::countr_zero(bits));
        const auto* const rows = network.rows.data() + firsts[lane];
        replace_row(changed, rows[lost[block].of[lane]], rows[gained[block].of[lane]]);
      }
    }
    sums = changed;
  }
};

}  // namespace damier::detail::learn
