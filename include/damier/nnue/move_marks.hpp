// What a network knows of a move on a grid: the cells that it leaves and enters, and the pieces
// around those.
#pragma once

#include <cstring>
#include <damier/core/detail/defaults.hpp>
#include <damier/core/detail/move_slot.hpp>
#include <damier/core/detail/seats.hpp>
#include <damier/nnue/board.hpp>
#include <damier/nnue/outlook.hpp>

namespace damier::detail::learn {

// By role: the cell that a piece leaves, the one that it enters, and a second one that is entered.
inline constexpr std::size_t mark_roles = 3;
inline constexpr std::uint16_t no_mark = UINT16_MAX;
using Marks = std::array<std::uint16_t, mark_roles>;

inline bool is_empty(char piece) { return piece == '.' || piece == open_cell; }

inline bool belongs_to(char piece, std::size_t seat) {
  const char first_letter = seat == 0 ? 'A' : 'a';
  return piece >= first_letter && piece < first_letter + 26;
}

// Pieces that are only turned or taken on the way leave no mark, so that a move has the same marks
// in every position.
inline Marks find_marks(const Board& before, const Board& after, std::size_t mover) {
  Marks marks{no_mark, no_mark, no_mark};
  std::uint16_t replaced = no_mark;
  before.compare(after, [&](std::size_t cell) {
    const auto mark = static_cast<std::uint16_t>(cell);
    if (is_empty(before[cell])) {
      if (after[cell] == '.') return;
      marks[belongs_to(after[cell], mover) && marks[1] == no_mark ? 1 : 2] = mark;
    } else if (belongs_to(before[cell], mover)) {
      marks[0] = mark;
    } else if (belongs_to(after[cell], mover)) {
      replaced = mark;
    }
  });
  if (marks[1] == no_mark) marks[1] = replaced;
  return marks;
}

// To find a move's marks takes a look at the whole child, so those of random games are kept. They
// may depend on the position, as when a disc falls down a column. If no move changes more than one
// cell, it is then enough to look where that move has landed before.
template <class G>
class MarkTable {
 public:
  DAMIER_DETAIL_COLD MarkTable(const G& game, const Board& start)
      : entries_(size), landings_(move_slots) {
    Random random;
    Board board = start;
    Board child = start;
    PositionOf<G> position = game.start();
    int checks = 0;
    int conflicts = 0;
    for (int work = 0; work < 200'000 && !game.outcome(position); work += 20) {
      board.scan(game, position);
      const std::size_t mover = seat_to_move(game, position);
      for (MoveOf<G> move : game.legal_moves(position)) {
        const std::uint64_t key = key_of(mover, move);
        Entry& entry = entries_[key >> shift];
        if (++work % 61 != 0 && entry.key != 0) continue;
        child.scan(game, game.apply(position, move));
        const Marks marks = find_marks(board, child, mover);
        checks += entry.key == key ? 1 : 0;
        conflicts += entry.key == key && entry.marks != marks ? 1 : 0;
        if (entry.key == 0) entry = {key, marks};
        note_landing(slot_of(move), board, child);
      }
      position = game.apply(position, random_move(game, position, random));
      if (game.outcome(position)) position = game.start();
    }
    if (50 * conflicts > checks) entries_.assign(size, {});
  }

  // `board` is that of the position, and `spare` any other.
  DAMIER_DETAIL_INLINE Marks find(const G& game, const PositionOf<G>& position,
                                  const MoveOf<G>& move, const Board& board, Board& spare) const {
    const std::uint64_t key = key_of(seat_to_move(game, position), move);
    const Entry& entry = entries_[key >> shift];
    return entry.key == key ? entry.marks : look(game, position, move, board, spare);
  }

  DAMIER_DETAIL_APART void show_open_cells(const G& game, const PositionOf<G>& position,
                                           Board& board, Board& spare) const {
    if (game.outcome(position)) return;
    for (const MoveOf<G>& move : game.legal_moves(position)) {
      for (const std::uint16_t cell : find(game, position, move, board, spare)) {
        if (cell != no_mark && board[cell] == '.') board.set(cell, open_cell);
      }
    }
  }

 private:
  static constexpr int shift = 50;
  static constexpr std::size_t size = std::size_t{1} << (64 - shift);

  struct Entry {
    std::uint64_t key = 0;
    Marks marks{};
  };

  // Fibonacci hashing, which seldom gives two small numbers one entry.
  static std::uint64_t key_of(std::size_t mover, const MoveOf<G>& move) {
    return (2 * hash_value(move) + mover % 2 + 1) * 0x9e3779b97f4a7c15;
  }

  void note_landing(std::size_t slot, const Board& board, const Board& child) {
    int changes = 0;
    board.compare(child, [&](std::size_t cell) {
      if (++changes > 1 || board[cell] != '.') landings_.clear();
      if (!landings_.empty() && !contains(landings_[slot], static_cast<std::uint16_t>(cell)))
        landings_[slot].push_back(static_cast<std::uint16_t>(cell));
    });
  }

  DAMIER_DETAIL_APART Marks look(const G& game, const PositionOf<G>& position,
                                 const MoveOf<G>& move, const Board& board, Board& spare) const {
    const PositionOf<G> child = game.apply(position, move);
    const std::size_t mover = seat_to_move(game, position);
    if (!landings_.empty()) {
      const auto columns = static_cast<int>(game.columns());
      for (const std::uint16_t cell : landings_[slot_of(move)]) {
        if (!is_empty(board[cell])) continue;
        const char piece = game.piece_at(child, Cell{cell / columns, cell % columns});
        if (piece == '.') continue;
        return belongs_to(piece, mover) ? Marks{no_mark, cell, no_mark}
                                        : Marks{no_mark, no_mark, cell};
      }
    }
    spare.scan(game, child);
    return find_marks(board, spare, mover);
  }

  std::vector<Entry> entries_;
  std::vector<std::vector<std::uint16_t>> landings_;  // By the move's slot.
};

// A board in one view, with a margin, from which the patterns around a cell are read. Each pattern
// is hashed to one of `pattern_count` weights, the same for every cell.
class Surroundings {
 public:
  static constexpr int pattern_bits = 18;
  static constexpr std::size_t pattern_count = std::size_t{1} << pattern_bits;

  Surroundings() = default;

  // `start` has `#` where there is no cell.
  Surroundings(int rows, int columns, std::string_view start)
      : stride_(static_cast<std::size_t>(columns) + reach),
        bytes_((static_cast<std::size_t>(rows) + 2 * reach) * stride_ + 16),
        corners_(start.size()),
        masks_(start.size()) {
    for (std::size_t cell = 0; cell < start.size(); ++cell) {
      corners_[cell] = static_cast<std::uint16_t>(cell + cell / (stride_ - reach) * reach);
      masks_[cell] = start[cell] == '#' ? 0 : UINT8_MAX;
    }
  }

  DAMIER_DETAIL_INLINE void draw(const Board& board, const View& view) {
    std::uint8_t* __restrict const centre = bytes_.data() + reach * stride_ + reach;
    for (std::size_t cell = 0, cells = masks_.size(); cell < cells; ++cell) {
      centre[corners_[view.places[cell]]] =
          static_cast<std::uint8_t>((view.digit(board[cell]) + 1) & masks_[cell]);
    }
  }

  // Calls `visit` with each pattern of a place. Marks of another `kind` have other weights.
  template <class Visitor>
  DAMIER_DETAIL_INLINE void visit_patterns(std::size_t place, std::size_t kind,
                                           Visitor visit) const {
    std::array<std::uint64_t, 2 * reach + 1> lines{};
    for (std::size_t line = 0; line < lines.size(); ++line)
      lines[line] = read_line(bytes_.data() + corners_[place] + line * stride_);
    DAMIER_DETAIL_UNROLL
    for (std::size_t shape = 0; shape < shapes.size(); ++shape) {
      std::uint64_t hash = scramble(shape + 1) * (2 * kind + 1);
      DAMIER_DETAIL_UNROLL
      for (std::size_t line = 0; line < lines.size(); ++line)
        hash += (lines[line] & shapes[shape][line]) * (scramble(8 * shape + line + 99) | 1);
      visit(static_cast<std::uint32_t>(hash >> (64 - pattern_bits)));
    }
  }

  // One more weight, for the places of a move's marks together.
  static std::uint32_t pattern_of(std::uint64_t places) {
    return static_cast<std::uint32_t>((places + 1) * 0x9e3779b97f4a7c15 >> (64 - pattern_bits));
  }

 private:
  static constexpr std::size_t reach = 2;

  // The cells of each pattern, as five lines of five bytes: the square of nine around the place,
  // and the four that have it in a corner.
  static constexpr std::array<std::array<std::uint64_t, 2 * reach + 1>, 5> shapes{
      {{0, 0xffffff00, 0xffffff00, 0xffffff00, 0},
       {0xffffff, 0xffffff, 0xffffff, 0, 0},
       {0xffffff0000, 0xffffff0000, 0xffffff0000, 0, 0},
       {0, 0, 0xffffff, 0xffffff, 0xffffff},
       {0, 0, 0xffffff0000, 0xffffff0000, 0xffffff0000}}};

  static std::uint64_t read_line(const std::uint8_t* bytes) {
    std::uint64_t line = 0;
    if constexpr (std::endian::native == std::endian::little) {
      std::memcpy(&line, bytes, sizeof(line));
    } else {
      for (std::size_t byte = 0; byte < sizeof(line); ++byte)
        line |= std::uint64_t{bytes[byte]} << (8 * byte);
    }
    return line;
  }

  std::size_t stride_ = 0;
  std::vector<std::uint8_t> bytes_;  // 0 off the board, and else a digit plus 1.
  std::vector<std::uint16_t>
      corners_;  // For each place, the byte two lines up and two to the left.
  std::vector<std::uint8_t> masks_;
};

}  // namespace damier::detail::learn
