// N-in-a-row as its users hold it: one type for every size.
#pragma once

#include <damier/games/in_a_row/detail/tier.hpp>
#include <damier/games/in_a_row/detail/weights.hpp>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace damier {

/// Tic-tac-toe, gomoku, Connect Four and their kin: `InARow game({.rows = 6, .columns = 7,
/// .align = 4, .gravity = true});`. It has every member of `Game` and most hooks, from tier.hpp.
///
/// A `Position` is opaque: read it with `stone_at`. A `Move` is a cell's number: see `move_at`.
/// `evaluate` lies within ±999, and changes only its sign with the side to move.
class InARow : public detail::in_a_row::Tier<16> {
 public:
  /// Throws `InputError` for a size past the limit, or a line that cannot fit.
  explicit InARow(const InARowRules& rules = {})
      : InARow(std::make_shared<LazyTables>(rules, nullptr), rules) {}

  /// With the contents of a weight file, in place of the shipped weights. Also throws `InputError`
  /// if that is of another kind or version, or damaged.
  InARow(const InARowRules& rules, std::string_view weight_file)
      : InARow(std::make_shared<LazyTables>(
                   rules,
                   std::make_shared<const Weights>(detail::in_a_row::read_weights(weight_file))),
               rules) {}

  /// Another size or other rules, with the same weights.
  InARow with_rules(const InARowRules& rules) const {
    // The tables know nothing of the size.
    if (rules.align == geometry().align && rules.exact == geometry().exact)
      return {tables(), rules};
    return {std::make_shared<LazyTables>(rules, tables()->weights()), rules};
  }

  /// The size and rules.
  const InARowRules& rules() const { return geometry(); }

  /// The move onto a cell of the board.
  Move move_at(Cell cell) const { return geometry().number_of(cell); }
  /// The cell on which a move puts its stone.
  Cell cell_of(Move move) const { return geometry().cell_of(move); }

  /// Whose stone is on a cell, if any.
  std::optional<Player> stone_at(const Position& position, Cell cell) const {
    if (position.own.has(move_at(cell))) return position.mover;
    if (position.other.has(move_at(cell))) return opponent(position.mover);
    return std::nullopt;
  }

  /// The grid hook: `X` is the first player's stone, and `o` the second's.
  int rows() const { return rules().rows; }
  int columns() const { return rules().columns; }
  char piece_at(const Position& position, Cell cell) const {
    const std::optional<Player> stone = stone_at(position, cell);
    if (!stone) return '.';
    return stone == Player::first ? 'X' : 'o';
  }

  /// A position with any stones. Throws `InputError` for one off the board, on another, or in the
  /// air.
  Position set_up(const std::vector<Cell>& first, const std::vector<Cell>& second,
                  Player mover) const {
    Cells stones;
    const auto gather = [&](const std::vector<Cell>& cells) {
      const Cells before = stones;
      for (const Cell cell : cells) {
        if (!geometry().contains(cell)) {
          throw IllegalMove(std::to_string(cell.row) + "," + std::to_string(cell.column),
                            Refusal::off_board);
        }
        if (stones.has(move_at(cell))) throw IllegalMove(detail::format_cell(cell), Refusal::taken);
        stones.set(move_at(cell));
      }
      return stones - before;
    };
    const Cells own = gather(mover == Player::first ? first : second);
    const Cells other = gather(mover == Player::first ? second : first);
    if (const Cells loose = stones - (stones << 1) - geometry().bottom;
        rules().gravity && !loose.empty()) {
      throw InputError("the stone on " + detail::format_cell(cell_of(loose.front())) +
                       " is in the air");
    }
    return make_board(geometry(), own, other, mover);
  }

  /// The stones of the winning lines. Empty unless the game is won.
  std::vector<Cell> winning_line(const Position& position) const {
    std::vector<Cell> line;
    const Cells& stones = position.verdict > 0 ? position.own : position.other;
    for (const int cell : position.verdict != 0 ? stones : Cells{}) {
      if (winning_step(geometry(), stones, cell) != 0) line.push_back(cell_of(cell));
    }
    return line;
  }

  /// The hook that takes search, solve and perft to the smallest storage that fits.
  template <class Visitor>
  auto specialize(const Position& position, Visitor visit) const {
    if (small_) return visit(*small_, detail::in_a_row::resized<1>(position));
    if (medium_) return visit(*medium_, detail::in_a_row::resized<4>(position));
    return visit(static_cast<const Tier&>(*this), position);
  }

  // The notation: see core/hooks/text.hpp.

  /// `h8`, or with gravity the column's number.
  std::string format_move(Move move) const;
  /// The board, with `X` for the first player and `O` for the second.
  std::string format_position(const Position& position) const;
  /// `h8` or `8 8` (row, column); with gravity, a column's number or letter.
  Move parse_move(const Position& position, std::string_view text) const;
  /// `h8 i9` or `h8i9`; with gravity `4 4 5 3` or, up to nine columns, `4453`.
  std::vector<Move> parse_moves(const Position& position, std::string_view text) const;
  /// The same from the start, or Gomocup's offsets from the centre: `0,0, 1,-1`.
  std::vector<Move> parse_opening(std::string_view text) const;

 private:
  using LazyTables = detail::in_a_row::LazyTables;
  using Weights = detail::in_a_row::Weights;
  using Small = detail::in_a_row::Tier<1>;
  using Medium = detail::in_a_row::Tier<4>;

  InARow(std::shared_ptr<LazyTables> shared_tables, const InARowRules& rules)
      : Tier(detail::in_a_row::validated(rules), std::move(shared_tables)) {
    if (detail::in_a_row::fits_one_word(rules)) {
      small_ = std::make_shared<const Small>(rules, tables());
    } else if ((rules.rows + 1) * rules.columns <= Medium::Cells::capacity) {
      medium_ = std::make_shared<const Medium>(rules, tables());
    }
  }

  std::shared_ptr<const Small> small_;
  std::shared_ptr<const Medium> medium_;
};

}  // namespace damier
