// The hooks for a richer notation than `format_move` alone gives, and for pictures.
#pragma once

#include <concepts>
#include <cstdint>
#include <damier/core/cell.hpp>
#include <damier/core/game.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace damier {

/// `std::string format_position(Position)`: a drawing, of any number of lines.
template <class G>
concept HasFormatPosition = requires(const G game, const PositionOf<G> position) {
  { game.format_position(position) } -> std::convertible_to<std::string>;
};

/// `Move parse_move(Position, std::string_view)`: a legal move, or it throws `InputError`. Without
/// it, the text is compared with that of each legal move.
template <class G>
concept HasParseMove = requires(const G game, const PositionOf<G> position, std::string_view text) {
  { game.parse_move(position, text) } -> std::same_as<MoveOf<G>>;
};

/// `std::vector<Move> parse_moves(Position, std::string_view)`: for moves that are written without
/// spaces, or left out.
template <class G>
concept HasParseMoves =
    requires(const G game, const PositionOf<G> position, std::string_view text) {
      { game.parse_moves(position, text) } -> std::same_as<std::vector<MoveOf<G>>>;
    };

/// `Position parse_position(std::string_view)`: for more than a list of moves.
template <class G>
concept HasParsePosition = requires(const G game, std::string_view text) {
  { game.parse_position(text) } -> std::same_as<PositionOf<G>>;
};

/// `std::vector<Move> parse_opening(std::string_view)`: for a line in a file of openings.
template <class G>
concept HasParseOpening = requires(const G game, std::string_view text) {
  { game.parse_opening(text) } -> std::same_as<std::vector<MoveOf<G>>>;
};

/// `std::vector<Cell> winning_line(Position)`: the cells to light up in a game that is over.
template <class G>
concept HasWinningLine = requires(const G game, const PositionOf<G> position) {
  { game.winning_line(position) } -> std::same_as<std::vector<Cell>>;
};

/// The look of a board.
enum class BoardStyle : std::uint8_t {
  squares,   ///< Pieces that move over light and dark squares, as in draughts.
  discs,     ///< Discs that turn over on green, as in Reversi.
  stones,    ///< Stones on the crossings of lines, as in gomoku.
  drop,      ///< Red and yellow in an upright frame, as in Connect Four.
  hexagons,  ///< Each row lies half a cell to the right of the one above, as in Hex.
  points,    ///< Two rows of long triangles with piles on them, as in backgammon.
};

/// `static constexpr BoardStyle board_style`: for pictures. Only hexagons and points need it.
template <class G>
concept HasBoardStyle = std::same_as<decltype(G::board_style), const BoardStyle>;

}  // namespace damier
