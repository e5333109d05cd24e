// A grid's features: each small square of cells, and each line of four, is a window. That is read
// as a number, with one digit for each cell.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <damier/core/errors.hpp>
#include <damier/nnue/network.hpp>
#include <map>
#include <span>
#include <string>
#include <vector>

namespace damier::detail::learn {

inline constexpr int most_cells = 1024;

// A character for each cell, row by row.
class Board {
 public:
  explicit Board(std::string_view cells) : words_((cells.size() + 7) / 8) {
    std::ranges::copy(cells, data());
  }

  template <HasGrid G>
  DAMIER_DETAIL_INLINE void scan(const G& game, const PositionOf<G>& position) {
    char* __restrict cell = data();
    const auto rows = static_cast<int>(game.rows());
    const auto columns = static_cast<int>(game.columns());
    for (int row = 0; row < rows; ++row) {
      DAMIER_DETAIL_UNROLL_8
      for (int column = 0; column < columns; ++column)
        *cell++ = game.piece_at(position, Cell{row, column});
    }
  }

  char operator[](std::size_t cell) const {
    return reinterpret_cast<const char*>(words_.data())[cell];
  }

  // Calls `visit` with each cell that differs, comparing eight at a time.
  template <class Visitor>
  DAMIER_DETAIL_INLINE void compare(const Board& other, Visitor visit) const {
    for (std::size_t first = 0; first < words_.size(); first += 8) {
      std::uint64_t changed = 0;
      for (std::size_t word = first; word < std::min(first + 8, words_.size()); ++word)
        changed |= differing_bytes(words_[word] ^ other.words_[word]) << (8 * (word - first));
      for (; changed != 0; changed &= changed - 1)
        visit(8 * first + static_cast<std::size_t>(std::countr_zero(changed)));
    }
  }

  friend bool operator==(const Board&, const Board&) = default;

 private:
  char* data() { return reinterpret_cast<char*>(words_.data()); }

  // A bit for each byte that is not zero, in the order of memory.
  static std::uint64_t differing_bytes(std::uint64_t word) {
    constexpr std::uint64_t low = 0x7f7f7f7f7f7f7f7f;
    constexpr std::uint64_t gather =
        std::endian::native == std::endian::little ? 0x0102040810204080 : 0x8040201008040201;
    return (((((word & low) + low) | word) & ~low) >> 7) * gather >> 56;
  }

  std::vector<std::uint64_t> words_;
};

class Windows {
 public:
  // What a cell's digit adds to one window's feature.
  struct Use {
    std::uint32_t window;
    std::uint32_t weight;
  };

  // `start` has the cells at the start of the game, where `#` is none. `pieces` is every character
  // that the others can show. Any other reads as the first.
  DAMIER_DETAIL_COLD Windows(int rows, int columns, std::string start, std::string_view pieces)
      : rows_(rows),
        columns_(columns),
        start_(std::move(start)),
        base_(pieces.size()),
        uses_(start_.size()) {
    for (std::size_t digit = 0; digit < base_; ++digit)
      digits_[static_cast<unsigned char>(pieces[digit])] = static_cast<std::uint8_t>(digit);
    // Where only every other cell is used, as in draughts, a window must be wider to hold as many.
    const bool sparse = 5 * std::ranges::count(start_, '#') > 2 * std::ssize(start_);
    const int side = sparse ? 3 : 2;
    add_windows(side, side, {1, 0}, {0, 1});
    for (const Cell step : {Cell{0, 1}, Cell{1, 0}, Cell{1, 1}, Cell{1, -1}})
      add_windows(1, 4, {}, step);
    for (std::size_t cell = 0; cell < start_.size(); ++cell) {
      if (start_[cell] != '#' && uses_[cell].empty()) add_window({cell});
    }
  }

  std::size_t feature_count() const { return features_; }
  const std::string& start() const { return start_; }
  std::span<const Use> uses(std::size_t cell) const { return uses_[cell]; }
  std::uint32_t digit(char piece) const { return digits_[static_cast<unsigned char>(piece)]; }

  // Appends one feature for each window.
  void list(const Board& board, std::vector<std::uint32_t>& features) const {
    features.insert(features.end(), firsts_.begin(), firsts_.end());
    std::uint32_t* const found = features.data() + features.size() - firsts_.size();
    for (std::size_t cell = 0; cell < uses_.size(); ++cell) {
      const std::uint32_t value = digit(board[cell]);
      for (const Use use : uses_[cell]) found[use.window] += value * use.weight;
    }
  }

  // A feature's own part, and one that it shares with the same pattern anywhere on the board.
  std::vector<std::uint32_t> parts(std::uint32_t feature) const {
    const auto window =
        static_cast<std::size_t>(std::ranges::upper_bound(firsts_, feature) - firsts_.begin() - 1);
    return {feature, features_ + shared_firsts_[window] + feature - firsts_[window]};
  }

 private:
  DAMIER_DETAIL_COLD void add_windows(int height, int width, Cell down, Cell across) {
    for (int place = 0; place < rows_ * columns_; ++place) {
      std::vector<std::size_t> cells;
      bool inside = true;
      for (int k = 0; k < height * width; ++k) {
        const int row = place / columns_ + k / width * down.row + k % width * across.row;
        const int column = place % columns_ + k / width * down.column + k % width * across.column;
        inside = inside && row < rows_ && column >= 0 && column < columns_;
        const int cell = row * columns_ + column;
        if (inside && start_[static_cast<std::size_t>(cell)] != '#')
          cells.push_back(static_cast<std::size_t>(cell));
      }
      if (inside && cells.size() > 1) add_window(cells);
    }
  }

  // One with too many patterns to learn, or to store, is split.
  DAMIER_DETAIL_COLD void add_window(const std::vector<std::size_t>& cells) {
    const std::size_t most_patterns =
        std::min<std::size_t>(3200, (std::size_t{1} << 18) / start_.size());
    std::size_t patterns = 1;
    for (std::size_t k = 0; k < cells.size() && patterns <= most_patterns; ++k) patterns *= base_;
    if (patterns > most_patterns && cells.size() > 1) {
      const auto middle = cells.begin() + std::ssize(cells) / 2;
      add_window({cells.begin(), middle});
      add_window({middle, cells.end()});
      return;
    }
    std::string form;
    std::uint32_t weight = 1;
    for (const std::size_t cell : cells) {
      uses_[cell].push_back({static_cast<std::uint32_t>(firsts_.size()), weight});
      weight *= static_cast<std::uint32_t>(base_);
      form += std::to_string(cell - cells[0]) + ' ';
    }
    const auto [shared, fresh] = forms_.try_emplace(form, shared_);
    if (fresh) shared_ += weight;
    shared_firsts_.push_back(shared->second);
    firsts_.push_back(std::exchange(features_, features_ + weight));
  }

  int rows_;
  int columns_;
  std::string start_;
  std::size_t base_;
  std::array<std::uint8_t, 256> digits_{};
  std::vector<std::vector<Use>> uses_;
  std::vector<std::uint32_t> firsts_;         // Each window's first feature,
  std::vector<std::uint32_t> shared_firsts_;  // and its first shared part.
  std::map<std::string, std::uint32_t> forms_;
  std::uint32_t features_ = 0;
  std::uint32_t shared_ = 0;
};

// A network's sums for the last board that it was shown. The next one of a search differs in a few
// cells, and comparing the two finds them without any help from the game.
template <class Net>
class WindowSums {
 public:
  WindowSums(const Windows& windows, const Net& network)
      : windows_(&windows), network_(&network), board_(windows.start()), next_(board_) {
    windows.list(board_, features_);
    sums_ = network.sum_rows(features_);
  }

  template <class G>
  DAMIER_DETAIL_INLINE const typename Net::Sums& follow(const G& game,
                                                        const PositionOf<G>& position) {
    next_.scan(game, position);
    typename Net::Sums sums = sums_;  // A copy can stay in vector registers.
    const auto* const rows = network_->rows.data();
    next_.compare(board_, [&](std::size_t cell) {
      const std::uint32_t change = windows_->digit(next_[cell]) - windows_->digit(board_[cell]);
      for (const Windows::Use use : windows_->uses(cell)) {
        const std::uint32_t lost = features_[use.window];
        replace_row(sums, rows[lost], rows[features_[use.window] += change * use.weight]);
      }
    });
    std::swap(board_, next_);
    return sums_ = sums;
  }

 private:
  typename Net::Sums sums_;
  const Windows* windows_;
  const Net* network_;
  Board board_;
  Board next_;
  std::vector<std::uint32_t> features_;
};

}  // namespace damier::detail::learn
