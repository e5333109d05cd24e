// Draughts with the index hooks, for a table of its endings. The board is turned so that the side
// to move plays up it, and so each placing of the pieces has one number.
#pragma once

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "draughts.hpp"

namespace draughts {

// A bit for each of the 32 dark squares, from the mover's back rank on.
using Squares = std::uint32_t;

inline constexpr auto binomials = [] {
  std::array<std::array<std::size_t, 33>, 8> table{};
  for (std::size_t n = 0; n <= 32; ++n) {
    table[0][n] = 1;
    for (std::size_t k = 1; k < table.size() && n > 0; ++k)
      table[k][n] = table[k][n - 1] + table[k - 1][n - 1];
  }
  return table;
}();

inline std::size_t choices(int among, int chosen) {
  return binomials[static_cast<std::size_t>(chosen)][static_cast<std::size_t>(among)];
}

// The number of a set of squares, among all sets of its size within `free`;
inline std::size_t rank_of(Squares set, Squares free) {
  std::size_t rank = 0;
  for (int count = 1; set != 0; set &= set - 1)
    rank += choices(std::popcount(free & ~set & (set - 1)), count++);
  return rank;
}

// and the set of that number.
inline Squares set_at(std::size_t rank, int count, Squares free) {
  Squares set = 0;
  for (int below = std::popcount(free) - 1; count > 0; --below) {
    const Squares highest = std::bit_floor(free);
    free ^= highest;
    if (choices(below, count) > rank) continue;
    rank -= choices(below, count--);
    set |= highest;
  }
  return set;
}

// Pieces are placed in five groups: the mover's men on its back rank, its other men, the opponent's
// men, the mover's kings and the opponent's. No man stands on the rank where it is crowned.
inline constexpr std::array<Squares, 5> allowed{0xf, 0x0ffffff0, 0xfffffff0, 0xffffffff,
                                                0xffffffff};
using Counts = std::array<int, 5>;

// All placings with so many in each group.
struct Slice {
  Counts counts;
  std::size_t first_index = 0;

  int own() const { return counts[0] + counts[1] + counts[3]; }
  int other() const { return counts[2] + counts[4]; }
  std::pair<int, int> place() const { return {own() + other(), std::min(own(), other())}; }

  // The ways to place a group, once those before it stand.
  std::size_t ways(std::size_t group) const {
    const int men = counts[0] + counts[1] + counts[2];
    return choices(Counts{4, 24, 28 - counts[1], 32 - men, 32 - men - counts[3]}[group],
                   counts[group]);
  }
};

}  // namespace draughts

class DraughtsEndings : public Draughts {
 public:
  static constexpr int most_pieces = sizeof(std::size_t) > 4 ? 7 : 5;

  DraughtsEndings() {
    for (int code = 1; code < 1 << 15; ++code) {
      const Slice slice{{code & 7, code >> 3 & 7, code >> 6 & 7, code >> 9 & 7, code >> 12}};
      if (slice.own() + slice.other() <= most_pieces && slice.counts[0] <= 4)
        slices_.push_back(slice);
    }
    std::ranges::sort(slices_, {}, [](const Slice& slice) {
      return std::pair(slice.place(), code_of(slice.counts));
    });
    for (Slice& slice : slices_) {
      first_index_[code_of(slice.counts)] = slice.first_index = count_;
      count_ += slice.ways(0) * slice.ways(1) * slice.ways(2) * slice.ways(3) * slice.ways(4);
    }
  }

  static int tier(const Position& p) { return std::popcount(p.own | p.other); }
  static int part(const Position& p) {
    return std::min(std::popcount(p.own), std::popcount(p.other));
  }

  std::size_t position_count() const { return count_; }

  std::size_t index_of(const Position& p) const {
    const Squares own = turned(p, p.own);
    const Squares other = turned(p, p.other);
    const Squares kings = turned(p, p.kings);
    const std::array groups{own & ~kings & 0xf, own & ~kings & ~0xfU, other & ~kings, own & kings,
                            other & kings};
    Slice slice{};
    std::ranges::transform(groups, slice.counts.begin(),
                           [](Squares set) { return std::popcount(set); });
    std::size_t index = 0;
    Squares taken = 0;
    for (std::size_t group = 0; group < 5; taken |= groups[group++])
      index = index * slice.ways(group) +
              draughts::rank_of(groups[group], draughts::allowed[group] & ~taken);
    return first_index_[code_of(slice.counts)] + index;
  }

  Position position_at(std::size_t index) const {
    const Slice& slice = std::ranges::upper_bound(slices_, index, {}, &Slice::first_index)[-1];
    index -= slice.first_index;
    std::array<std::size_t, 5> ranks{};
    for (std::size_t group = 5; group-- > 0; index /= slice.ways(group))
      ranks[group] = index % slice.ways(group);
    std::array<std::uint64_t, 5> groups{};
    for (Squares group = 0, taken = 0; group < 5; ++group) {
      Squares set =
          draughts::set_at(ranks[group], slice.counts[group], draughts::allowed[group] & ~taken);
      for (taken |= set; set != 0; set &= set - 1) {
        const int square = std::countr_zero(set);
        groups[group] |= bit(2 * square + square / 4 % 2);
      }
    }
    return {groups[0] | groups[1] | groups[3], groups[2] | groups[4], groups[3] | groups[4],
            damier::Player::first};
  }

 private:
  using Squares = draughts::Squares;
  using Slice = draughts::Slice;

  static std::size_t code_of(const draughts::Counts& counts) {
    return static_cast<std::size_t>(counts[0] | counts[1] << 3 | counts[2] << 6 | counts[3] << 9 |
                                    counts[4] << 12);
  }

  static Squares turned(const Position& p, std::uint64_t pieces) {
    Squares set = 0;
    for (; pieces != 0; pieces &= pieces - 1)
      set |= Squares{1} << ((std::countr_zero(pieces) / 2) ^
                            (p.mover == damier::Player::first ? 0 : 31));
    return set;
  }

  std::vector<Slice> slices_;  // In the order of their numbers.
  std::vector<std::size_t> first_index_ = std::vector<std::size_t>(1 << 15);  // By `code_of`.
  std::size_t count_ = 0;
};
