// A grid's cells as characters, and the way in which a seat sees them.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <damier/core/detail/defaults.hpp>
#include <numeric>
#include <string>
#include <string_view>
#include <vector>

namespace damier::detail::learn {

inline constexpr int most_cells = 1024;

inline bool belongs_to(char piece, std::size_t seat) {
  const char first_letter = seat == 0 ? 'A' : 'a';
  return piece >= first_letter && piece < first_letter + 26;
}

// A bit for each byte that is not zero, in the order of memory.
inline std::uint64_t nonzero_bytes(std::uint64_t word) {
  constexpr std::uint64_t low = 0x7f7f7f7f7f7f7f7f;
  constexpr std::uint64_t gather =
      std::endian::native == std::endian::little ? 0x0102040810204080 : 0x8040201008040201;
  return (((((word & low) + low) | word) & ~low) >> 7) * gather >> 56;
}

// A character for each cell, row by row.
class Board {
 public:
  explicit Board(std::string_view cells = {}) : words_((cells.size() + 7) / 8) {
    std::ranges::copy(cells, data());
  }

  template <HasGrid G>
  DAMIER_DETAIL_INLINE void scan(const G& game, const PositionOf<G>& position) {
    scan_cells(game, position, data());
  }

  char operator[](std::size_t cell) const {
    return reinterpret_cast<const char*>(words_.data())[cell];
  }

  void set(std::size_t cell, char piece) { data()[cell] = piece; }

  // Calls `visit` with each cell that differs, comparing eight at a time.
  template <class Visitor>
  DAMIER_DETAIL_INLINE void compare(const Board& other, Visitor visit) const {
    for (std::size_t first = 0; first < words_.size(); first += 8) {
      std::uint64_t changed = 0;
      for (std::size_t word = first; word < std::min(first + 8, words_.size()); ++word)
        changed |= nonzero_bytes(words_[word] ^ other.words_[word]) << (8 * (word - first));
      for (; changed != 0; changed &= changed - 1)
        visit(8 * first + static_cast<std::size_t>(std::countr_zero(changed)));
    }
  }

  friend bool operator==(const Board&, const Board&) = default;

 private:
  char* data() { return reinterpret_cast<char*>(words_.data()); }

  std::vector<std::uint64_t> words_;
};

// Where each cell appears, and as what digit each character.
struct View {
  std::vector<std::uint16_t> places;
  std::array<std::uint8_t, 256> digits{};

  // The grid as it is. A character that is not among `pieces` reads as the first.
  DAMIER_DETAIL_COLD View(std::size_t cells, std::string_view pieces) : places(cells) {
    std::iota(places.begin(), places.end(), std::uint16_t{0});
    for (std::size_t place = 0; place < pieces.size(); ++place)
      digits[static_cast<unsigned char>(pieces[place])] = static_cast<std::uint8_t>(place);
  }

  std::uint32_t digit(char piece) const { return digits[static_cast<unsigned char>(piece)]; }

  // This view of the grid's mirror image: see `Symmetry` for the ways.
  DAMIER_DETAIL_COLD View of_image(int way, int rows, int columns) const {
    View image = *this;
    for (int cell = 0; cell < rows * columns; ++cell) {
      const int row = (way & 1) != 0 ? rows - 1 - cell / columns : cell / columns;
      const int column = (way & 2) != 0 ? columns - 1 - cell % columns : cell % columns;
      const int place = (way & 4) != 0 ? column * columns + row : row * columns + column;
      image.places[static_cast<std::size_t>(cell)] = places[static_cast<std::size_t>(place)];
    }
    return image;
  }

  // This view, after each seat has handed its pieces to the one before it. Those of seats are
  // numbers. Of two players', the capitals and the small letters pair off in the order of `pieces`,
  // and one without a partner is lost.
  DAMIER_DETAIL_COLD View with_pieces_handed_on(std::string_view pieces, bool numbered,
                                                int seats) const {
    View handed = *this;
    const auto give = [&](int from, int to) {
      handed.digits[static_cast<std::size_t>(from)] = digits[static_cast<std::size_t>(to)];
    };
    for (int seat = 0; numbered && seat < seats; ++seat) give('1' + (seat + 1) % seats, '1' + seat);
    std::array<std::string, 2> letters;
    for (const char piece : numbered ? "" : pieces) {
      if (piece >= 'A' && piece <= 'Z') letters[0] += piece;
      if (piece >= 'a' && piece <= 'z') letters[1] += piece;
    }
    for (std::size_t side = 0; side < 2; ++side) {
      for (std::size_t place = 0; place < letters[side].size(); ++place)
        give(letters[side][place],
             place < letters[1 - side].size() ? letters[1 - side][place] : '.');
    }
    return handed;
  }
};

}  // namespace damier::detail::learn
