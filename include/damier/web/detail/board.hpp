// A game's board as tiles, whether it has a grid, tiles of its own, or neither. Cells are numbered
// row by row.
#pragma once

#include <damier/core/board_style.hpp>
#include <damier/web/detail/seam.hpp>
#include <set>

namespace damier::detail::web {

using Tiles = std::vector<PageTile>;

inline int pieces_of_seat(const PageTile& tile, int seat) {
  return tile.seat == seat ? tile.pieces : 0;
}

// What a move does to the board.
struct Change {
  std::vector<int> left;     // Where the mover has fewer pieces.
  std::vector<int> reached;  // What it fills, or else takes, or else changes.
  bool takes = false;        // Another seat has fewer pieces somewhere.

  Change(const Tiles& before, const Tiles& after, int mover) {
    std::array<std::vector<int>, 4> targets;
    for (int cell = 0; const PageTile& old : before) {
      const PageTile& now = after[static_cast<std::size_t>(cell)];
      const int gain = pieces_of_seat(now, mover) - pieces_of_seat(old, mover);
      const bool filled = old.pieces == 0 && now.pieces > 0;
      const bool kept = old.pieces == 0 || pieces_of_seat(now, old.seat) >= old.pieces;
      if (gain < 0) left.push_back(cell);
      if (gain > 0 && filled) targets[0].push_back(cell);
      if (gain > 0) targets[1].push_back(cell);
      if (filled) targets[2].push_back(cell);
      if (!kept || old.pieces != now.pieces || old.label != now.label) targets[3].push_back(cell);
      takes = takes || (!kept && old.seat != mover);
      ++cell;
    }
    for (std::size_t kind = 0; kind < targets.size() && reached.empty(); ++kind)
      reached = targets[kind];
  }
};

class Board {
 public:
  static constexpr int most_cells = 2500;

  Board(const AnyGame& game, const PageHooks& hooks) : game_(game), hooks_(hooks) {
    if (hooks.tiles != nullptr) {
      const PageTiles first = hooks.tiles(game, game.start());
      rows_ = static_cast<int>(first.size());
      columns_ = first.empty() ? 0 : static_cast<int>(first[0].size());
    } else if (game.hooks().grid) {
      rows_ = game.rows();
      columns_ = game.columns();
    }
    if (size() > most_cells) {
      throw InputError("a board of " + std::to_string(rows_) + "x" + std::to_string(columns_) +
                       " is past the page's limit of 2,500 cells");
    }
    if (hooks.tiles != nullptr || size() == 0) {
      style_ = game.hooks().board_style;
      return;
    }
    style_ = board_style_of(game);
    labels_ = labels_of(game);
    find_plain_pieces();
  }

  const AnyGame& game() const { return game_; }
  const PageHooks& hooks() const { return hooks_; }
  int rows() const { return rows_; }
  int columns() const { return columns_; }
  int size() const { return rows_ * columns_; }
  std::optional<BoardStyle> style() const { return style_; }
  Labels labels() const { return labels_; }

  int number_of(Cell cell) const { return cell.row * columns_ + cell.column; }
  Cell cell_at(int number) const { return {number / columns_, number % columns_}; }

  // From the board's rows to those of the moves' names, or back.
  Cell as_named(Cell cell) const {
    return {labels_ == Labels::from_bottom ? rows_ - 1 - cell.row : cell.row, cell.column};
  }
  std::string name_of(int number) const { return format_cell(as_named(cell_at(number))); }

  Tiles tiles(const AnyPosition& position) const {
    Tiles tiles;
    tiles.reserve(static_cast<std::size_t>(size()));
    if (hooks_.tiles == nullptr) {
      for (int number = 0; number < size(); ++number)
        tiles.push_back(tile_of(game_.piece_at(position, cell_at(number))));
      return tiles;
    }
    for (const Tiles& row : hooks_.tiles(game_, position))
      tiles.insert(tiles.end(), row.begin(), row.end());
    if (std::ssize(tiles) != size())
      throw std::logic_error("page_tiles must always give rows of one length, and as many");
    return tiles;
  }

  Change change(const AnyPosition& position, const AnyMove& move) const {
    return {tiles(position), tiles(game_.apply(position, move)), game_.seat_to_move(position)};
  }

 private:
  PageTile tile_of(char piece) const {
    if (piece == '.' || piece == '#') return {.exists = piece == '.'};
    const std::optional<Player> owner = owner_of(game_, piece);
    const bool plain = owner && (game_.hooks().seats || plain_.find(piece) != std::string::npos);
    return {owner ? static_cast<int>(*owner) : -1, 1, plain ? "" : std::string(1, to_upper(piece))};
  }

  // A side's one kind of piece, at the start of a game, needs no letter on it.
  void find_plain_pieces() {
    std::array<std::set<char>, 2> kinds;
    Random random;
    AnyPosition position = game_.start();
    for (int ply = 0; ply < 4 || (ply < 60 && (kinds[0].empty() || kinds[1].empty())); ++ply) {
      for (int number = 0; number < size(); ++number) {
        const char piece = game_.piece_at(position, cell_at(number));
        if (const auto owner = owner_of(piece))
          kinds[static_cast<std::size_t>(*owner)].insert(piece);
      }
      if (game_.outcome(position)) break;
      position = game_.apply(position, game_.random_move(position, random));
    }
    for (const std::set<char>& side : kinds) {
      if (side.size() == 1) plain_ += *side.begin();
    }
  }

  const AnyGame& game_;
  PageHooks hooks_;
  int rows_ = 0;
  int columns_ = 0;
  std::optional<BoardStyle> style_;
  Labels labels_ = Labels::none;
  std::string plain_;
};

}  // namespace damier::detail::web
