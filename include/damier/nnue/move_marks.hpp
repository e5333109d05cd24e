// What a network knows of a move on a grid: the cells that it leaves and enters.
#pragma once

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
  DAMIER_DETAIL_INLINE Marks find(const G& game, const PositionOf<G>& position, std::size_t mover,
                                  const MoveOf<G>& move, const Board& board, Board& spare) const {
    const std::uint64_t key = key_of(mover, move);
    const Entry& entry = entries_[key >> shift];
    return entry.key == key ? entry.marks : look(game, position, mover, move, board, spare);
  }

  DAMIER_DETAIL_APART void show_open_cells(const G& game, const PositionOf<G>& position,
                                           Board& board, Board& spare) const {
    if (game.outcome(position)) return;
    const std::size_t mover = seat_to_move(game, position);
    for (const MoveOf<G>& move : game.legal_moves(position)) {
      for (const std::uint16_t cell : find(game, position, mover, move, board, spare)) {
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

  DAMIER_DETAIL_APART Marks look(const G& game, const PositionOf<G>& position, std::size_t mover,
                                 const MoveOf<G>& move, const Board& board, Board& spare) const {
    const PositionOf<G> child = game.apply(position, move);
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

}  // namespace damier::detail::learn
