// A grid's features: each small square of cells, and each short line, is a window. That is read
// as a number, with one digit for each cell.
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
  // What a cell's digit adds to one window's feature.
  struct Use {
    std::uint32_t window;
    std::uint32_t weight;
  };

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
    for (const Cell step : {Cell{0, 1}, Cell{1, 0}, Cell{1, 1}, Cell{1, -1}})
      add_windows(1, outlook.layout == Layout::squares_and_fours ? 4 : 3, {}, step);
    // Among hexagons a square is a rhombus, and there are two more, turned by a third.
    if (outlook.layout == Layout::rhombi_and_threes) {
      add_windows(2, 2, {1, -1}, {0, 1});
      add_windows(2, 2, {1, -1}, {1, 0});
    }
    for (std::size_t cell = 0; cell < start_.size(); ++cell) {
      if (start_[cell] != '#' && uses_[cell].empty()) add_window({cell});
    }
    for (int way = 0; outlook.layout == Layout::threes && way < (rows_ == columns_ ? 8 : 4); ++way)
      mirrors_.push_back(View(start_.size(), "").of_image(way, rows_, columns_));
  }

  std::size_t feature_count() const { return features_; }
  const std::string& start() const { return start_; }
  std::span<const Use> uses(std::size_t cell) const { return uses_[cell]; }
  std::size_t count() const { return firsts_.size(); }

  // Appends one feature for each window.
  void list(const Board& board, const View& view, std::vector<std::uint32_t>& features) const {
    features.insert(features.end(), firsts_.begin(), firsts_.end());
    std::uint32_t* const found = features.data() + features.size() - firsts_.size();
    for (std::size_t cell = 0; cell < uses_.size(); ++cell) {
      const std::uint32_t value = view.digit(board[cell]);
      if (value == 0) continue;
      for (const Use use : uses_[view.places[cell]]) found[use.window] += value * use.weight;
    }
  }

  // A feature's own part, and one that it shares with the same pattern anywhere on the board.
  //
  // Among many seats the start is seldom its own mirror image, so no game can be learnt in those.
  // The rules often are symmetrical all the same, and a third part is shared by a feature's images.
  std::vector<std::uint32_t> parts(std::uint32_t feature) const {
    const auto window =
        static_cast<std::size_t>(std::ranges::upper_bound(firsts_, feature) - firsts_.begin() - 1);
    const std::uint32_t pattern = feature - firsts_[window];
    std::vector<std::uint32_t> parts{feature, features_ + shared_firsts_[window] + pattern};
    if (!mirrors_.empty()) parts.push_back(features_ + shared_ + least_image(window, pattern));
    return parts;
  }

 private:
  std::uint32_t least_image(std::size_t window, std::uint32_t pattern) const {
    std::uint32_t least = UINT32_MAX;
    for (const View& mirror : mirrors_) {
      std::map<std::size_t, std::size_t> digits;
      for (std::size_t rest = pattern; const std::size_t cell : cells_[window])
        digits[mirror.places[cell]] = std::exchange(rest, rest / base_) % base_;
      for (const Use use : uses_[digits.begin()->first]) {
        const std::vector<std::size_t>& cells = cells_[use.window];
        if (!std::ranges::equal(cells, digits, {}, {}, [](auto digit) { return digit.first; }))
          continue;
        std::size_t image = 0;
        for (std::size_t weight = 1; const auto& digit : digits)
          image += digit.second * std::exchange(weight, weight * base_);
        least = std::min(least, firsts_[use.window] + static_cast<std::uint32_t>(image));
      }
    }
    return least;
  }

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
    cells_.push_back(cells);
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
  std::vector<std::vector<Use>> uses_;
  std::vector<std::vector<std::size_t>> cells_;  // Of each window, in rising order.
  std::vector<View> mirrors_;
  std::vector<std::uint32_t> firsts_;         // Each window's first feature,
  std::vector<std::uint32_t> shared_firsts_;  // and its first shared part.
  std::map<std::string, std::uint32_t> forms_;
  std::uint32_t features_ = 0;
  std::uint32_t shared_ = 0;
};

// A board with its features in one view, and a network's sums for those. The next position of a
// search differs in a few cells, and comparing the two finds them without any help from the game.
template <class Net>
struct WindowSums {
  typename Net::Sums sums{};
  Board board;
  std::vector<std::uint32_t> features;

  WindowSums() = default;
  explicit WindowSums(const Windows& windows) : board(windows.start()), features(windows.count()) {}

  // These two bring the rest into line with `board`.
  void start_afresh(const Windows& windows, const View& view, const Net& network) {
    features.clear();
    windows.list(board, view, features);
    sums = network.sum_rows(features);
  }

  // `touched` is room for one more than the number of windows.
  DAMIER_DETAIL_INLINE void follow(const WindowSums& before, const Windows& windows,
                                   const View& view, const Net& network,
                                   std::uint32_t* __restrict touched) {
    const std::uint32_t* __restrict const lost = before.features.data();
    std::uint32_t* __restrict const gained = features.data();
    std::copy_n(lost, features.size(), gained);
    // Cells that change together share windows, and each of those changes its row only once.
    std::size_t count = 0;
    board.compare(before.board, [&](std::size_t cell) {
      const std::uint32_t change = view.digit(board[cell]) - view.digit(before.board[cell]);
      if (change == 0) return;
      for (const Windows::Use use : windows.uses(view.places[cell])) {
        touched[count] = use.window;
        count += gained[use.window] == lost[use.window] ? 1 : 0;
        gained[use.window] += change * use.weight;
      }
    });
    typename Net::Sums changed = before.sums;  // A copy can stay in vector registers.
    const auto* const rows = network.rows.data();
    // GCC would merge two rounds of a counted loop, and then fail to vectorise them.
    for (touched[count] = UINT32_MAX; *touched != UINT32_MAX; ++touched)
      replace_row(changed, rows[lost[*touched]], rows[gained[*touched]]);
    sums = changed;
  }
};

}  // namespace damier::detail::learn
