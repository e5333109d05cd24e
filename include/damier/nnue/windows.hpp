// A grid's features: each small square of cells, each short line, and each cell with its
// neighbours is a window. That is read as a number, its pattern, with one digit for each cell.
#pragma once

#include <damier/nnue/board.hpp>
#include <damier/nnue/outlook.hpp>
#include <map>
#include <span>
#include <string>
#include <vector>

namespace damier::detail::learn {

class Windows {
 public:
  // A neighbourhood has too many patterns for a row at every place. So all of one form have the
  // same features, and they read only whose each piece is: see `side_of`.
  struct Window {
    std::vector<std::size_t> cells;  // In rising order, which is that of the digits.
    std::uint32_t patterns;
    std::optional<std::size_t> centre;  // Of a neighbourhood.

    // The same for two that differ only in their place.
    std::vector<std::size_t> form() const {
      std::vector<std::size_t> steps = cells;
      for (std::size_t& step : steps) step -= centre.value_or(cells[0]);
      return steps;
    }
  };

  // What a cell's digit adds to one window's pattern.
  struct Use {
    std::uint32_t window;
    std::uint16_t weight;
    bool reads_side;
  };

  static constexpr std::uint32_t sides = 3;

  // `start` has the cells at the start of the game, where `#` is none.
  DAMIER_DETAIL_COLD Windows(const Outlook& outlook, std::string start)
      : rows_(outlook.rows),
        columns_(outlook.columns),
        start_(std::move(start)),
        base_(outlook.symbols().size()),
        uses_(start_.size()) {
    // Where only every other cell is used, as in draughts, a window must be wider to hold as many.
    const bool sparse = 5 * std::ranges::count(start_, '#') > 2 * std::ssize(start_);
    const int side = sparse ? 3 : 2;
    if (outlook.layout != Layout::threes) add_windows(side, side, {1, 0}, {0, 1});
    for (const Cell step : {Cell{0, 1}, Cell{1, 0}, Cell{1, 1}, Cell{1, -1}}) {
      if (outlook.layout != Layout::squares)
        add_windows(1, outlook.layout == Layout::squares_and_fours ? 4 : 3, {}, step);
    }
    // Among hexagons a square is a rhombus, and there are two more, turned by a third.
    if (outlook.has_hexagons()) {
      add_windows(2, 2, {1, -1}, {0, 1});
      add_windows(2, 2, {1, -1}, {1, 0});
    }
    for (std::size_t cell = 0; cell < start_.size(); ++cell) {
      if (start_[cell] != '#' && uses_[cell].empty()) add_window({cell});
    }
    placed_features_ = features_;
    if (outlook.reads_neighbourhoods) add_neighbourhoods(outlook);
  }

  std::size_t feature_count() const { return features_; }
  // Those of neighbourhoods come after them.
  std::uint32_t placed_features() const { return placed_features_; }
  const std::string& start() const { return start_; }
  std::size_t count() const { return windows_.size(); }
  const Window& operator[](std::size_t window) const { return windows_[window]; }
  // The feature of each window's pattern 0.
  std::span<const std::uint32_t> firsts() const { return firsts_; }
  std::span<const Use> uses(std::size_t cell) const { return uses_[cell]; }

  // 0 for an empty cell, 1 for a piece of the seat whose view it is, and 2 for any other.
  std::uint32_t side_of(std::uint32_t digit) const { return sides_[digit]; }

  // The cell so far from another, if there is one.
  std::optional<std::size_t> beside(std::size_t cell, Cell step) const {
    const int row = static_cast<int>(cell) / columns_ + step.row;
    const int column = static_cast<int>(cell) % columns_ + step.column;
    if (row < 0 || row >= rows_ || column < 0 || column >= columns_) return std::nullopt;
    const int found = row * columns_ + column;
    if (start_[static_cast<std::size_t>(found)] == '#') return std::nullopt;
    return static_cast<std::size_t>(found);
  }

  // Appends one feature for each window.
  void list(const Board& board, const View& view, std::vector<std::uint32_t>& features) const {
    features.insert(features.end(), firsts_.begin(), firsts_.end());
    std::uint32_t* const found = features.data() + features.size() - firsts_.size();
    for (std::size_t cell = 0; cell < uses_.size(); ++cell) {
      const std::uint32_t digit = view.digit(board[cell]);
      if (digit == 0) continue;
      const std::array<std::uint32_t, 2> values{digit, side_of(digit)};
      for (const Use use : uses_[view.places[cell]])
        found[use.window] += values[use.reads_side ? 1 : 0] * use.weight;
    }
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
    firsts_.push_back(std::exchange(features_, features_ + add(cells, std::nullopt).patterns));
  }

  DAMIER_DETAIL_COLD void add_neighbourhoods(const Outlook& outlook) {
    for (std::size_t digit = 1; digit < outlook.pieces.size(); ++digit) {
      // Two kinds of piece are told apart whatever their letters.
      const bool is_own =
          outlook.pieces.size() <= sides ? digit == 1 : belongs_to(outlook.pieces[digit], 0);
      sides_[digit] = is_own ? 1 : 2;
    }
    std::map<std::vector<std::size_t>, std::uint32_t> forms;
    for (std::size_t centre = 0; centre < start_.size(); ++centre) {
      if (start_[centre] == '#') continue;
      std::vector<std::size_t> cells;
      for (int k = 0; k < 9; ++k) {
        const std::optional<std::size_t> cell = beside(centre, {k / 3 - 1, k % 3 - 1});
        if (cell && (k % 8 != 0 || !outlook.has_hexagons())) cells.push_back(*cell);
      }
      const Window& window = add(cells, centre);
      const auto [form, is_new] = forms.try_emplace(window.form(), features_);
      features_ += is_new ? window.patterns : 0;
      firsts_.push_back(form->second);
    }
  }

  const Window& add(const std::vector<std::size_t>& cells, std::optional<std::size_t> centre) {
    std::uint32_t weight = 1;
    for (const std::size_t cell : cells) {
      uses_[cell].push_back({static_cast<std::uint32_t>(windows_.size()),
                             static_cast<std::uint16_t>(weight), centre.has_value()});
      weight *= centre ? sides : static_cast<std::uint32_t>(base_);
    }
    return windows_.emplace_back(Window{cells, weight, centre});
  }

  int rows_;
  int columns_;
  std::string start_;
  std::size_t base_;
  std::array<std::uint8_t, 256> sides_{};
  std::vector<std::vector<Use>> uses_;
  std::vector<Window> windows_;
  std::vector<std::uint32_t> firsts_;
  std::uint32_t features_ = 0;
  std::uint32_t placed_features_ = 0;
};

}  // namespace damier::detail::learn
