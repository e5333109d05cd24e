// A board in a picture, with its coordinates and the numbers of its moves.
#pragma once

#include <damier/core/board_style.hpp>
#include <damier/play/record.hpp>
#include <damier/report/svg.hpp>
#include <map>
#include <set>
#include <string>
#include <vector>

namespace damier::detail::app {

struct PicturedBoard {
  std::vector<std::string> pieces{};  // None, for a game without a grid.
  BoardStyle style = BoardStyle::squares;
  Labels labels = Labels::none;
  std::map<std::pair<int, int>, std::size_t> plies{};  // By row and column: the last to go there.
  bool with_seats = false;
  std::vector<std::string> colours{};  // For a heat map: each cell's, row by row.
};

inline PicturedBoard picture_of(const AnyGame& game, const PlayedGame<AnyGame>& played) {
  if (!game.hooks().grid) return {};
  PicturedBoard board{
      .style = board_style_of(game), .labels = labels_of(game), .with_seats = game.hooks().seats};
  AnyPosition position = played.start;
  for (std::size_t ply = 1; const AnyMove& move : played.moves) {
    const AnyPosition child = game.apply(position, move);
    if (const auto cell = arrival_of(game, position, child))
      board.plies[{cell->row, cell->column}] = ply;
    position = child;
    ++ply;
  }
  board.pieces = pieces_of(game, position);
  return board;
}

class BoardPainter {
 public:
  // The board fills a square of `side`, and its labels lie outside.
  BoardPainter(Svg& svg, const PicturedBoard& board, Point corner, double side)
      : svg_(svg),
        board_(board),
        corner_(corner),
        rows_(static_cast<int>(board.pieces.size())),
        columns_(static_cast<int>(board.pieces.front().size())),
        slant_(slant_of(board)),
        cell_(cell_of(board, side)) {}

  static double height_of(const PicturedBoard& board, double side) {
    const auto rows = static_cast<double>(board.pieces.size());
    return cell_of(board, side) * (1 + (rows - 1) * (slant_of(board) > 0 ? hexagon_rise : 1));
  }

  // Without the pieces.
  void paint_colours() const {
    for (int place = 0; place < rows_ * columns_; ++place) {
      const Cell cell{place / columns_, place % columns_};
      if (piece(cell) != '#') fill(cell, 0.96, board_.colours[static_cast<std::size_t>(place)]);
    }
    paint_labels();
  }

  // The pieces that came by the `marked` plies get a red ring.
  void paint(const std::set<std::size_t>& marked) const {
    paint_ground();
    std::set<char> kinds;  // Letters are only shown where colours do not tell the pieces apart.
    for (const std::string& row : board_.pieces)
      std::ranges::copy_if(row, std::inserter(kinds, kinds.end()), is_letter);
    for (int place = 0; place < rows_ * columns_; ++place)
      paint_cell({place / columns_, place % columns_});
    for (int place = 0; place < rows_ * columns_; ++place)
      paint_piece({place / columns_, place % columns_}, kinds.size() > 2, marked);
    paint_labels();
  }

 private:
  static constexpr double hexagon_rise = 0.866;

  static double slant_of(const PicturedBoard& board) {
    return board.style == BoardStyle::hexagons ? 0.5 : 0;
  }

  static double cell_of(const PicturedBoard& board, double side) {
    const auto rows = static_cast<double>(board.pieces.size());
    return side / std::max(rows, static_cast<double>(board.pieces.front().size()) +
                                     slant_of(board) * (rows - 1));
  }

  char piece(Cell cell) const {
    return board_.pieces[static_cast<std::size_t>(cell.row)][static_cast<std::size_t>(cell.column)];
  }

  Point centre(double row, double column) const {
    return {corner_.x + cell_ * (column + 0.5 + slant_ * row),
            corner_.y + cell_ * (0.5 + row * (slant_ > 0 ? hexagon_rise : 1))};
  }

  void paint_ground() const {
    constexpr std::array colours{"#ead9b9", "#1c4d30", "#e0b866", "#2456b3", "", "#ead9b9"};
    if (board_.style == BoardStyle::hexagons) return;
    svg_.rectangle(corner_, {cell_ * columns_, cell_ * rows_},
                   colours[static_cast<std::size_t>(board_.style)]);
    if (board_.style != BoardStyle::stones) return;
    for (int row = 0; row < rows_; ++row)
      svg_.line({centre(row, 0), centre(row, columns_ - 1)}, "#6b5324");
    for (int column = 0; column < columns_; ++column)
      svg_.line({centre(0, column), centre(rows_ - 1, column)}, "#6b5324");
  }

  void fill(Cell cell, double share, std::string_view colour) const {
    const Point at = centre(cell.row, cell.column);
    const double half = share * cell_ / 2;
    if (board_.style != BoardStyle::hexagons) {
      svg_.rectangle({at.x - half, at.y - half}, {2 * half, 2 * half}, colour);
      return;
    }
    const double rise = 0.577 * half;
    svg_.polygon({{at.x, at.y - 2 * rise},
                  {at.x + half, at.y - rise},
                  {at.x + half, at.y + rise},
                  {at.x, at.y + 2 * rise},
                  {at.x - half, at.y + rise},
                  {at.x - half, at.y - rise}},
                 colour);
  }

  void paint_cell(Cell cell) const {
    if (board_.style == BoardStyle::hexagons) {
      fill(cell, 0.96, piece(cell) == '#' ? "white" : "#e0b866");
    } else if (piece(cell) == '#') {
      fill(cell, 1, "#555");
    } else if (board_.style == BoardStyle::discs) {
      fill(cell, 0.96, "#2f8a55");
    } else if (board_.style == BoardStyle::drop) {
      svg_.circle(centre(cell.row, cell.column), 0.43 * cell_, "white");
    } else if (board_.style == BoardStyle::squares && (cell.row + cell.column) % 2 == 1) {
      fill(cell, 1, "#b08a5e");
    }
  }

  // As at the console. What belongs to nobody is grey.
  static const char* seat_colour(char piece) {
    constexpr std::array colours{"#f08080", "#85b8f5", "#7fd68a", "#f5d033",
                                 "#dd9be8", "#7fe0e0", "#f5a862", "white"};
    return piece >= '1' && piece <= '8' ? colours[static_cast<std::size_t>(piece - '1')] : "#bbb";
  }

  void paint_piece(Cell cell, bool lettered, const std::set<std::size_t>& marked) const {
    const char letter = piece(cell);
    if (board_.with_seats ? letter == '.' || letter == '#' : !owner_of(letter)) return;
    const Point at = centre(cell.row, cell.column);
    const bool first = !board_.with_seats && owner_of(letter) == Player::first;
    const auto found = board_.plies.find({cell.row, cell.column});
    const std::size_t ply = found == board_.plies.end() ? 0 : found->second;
    const bool drop = board_.style == BoardStyle::drop;
    constexpr std::array<std::array<const char*, 2>, 2> colours{
        {{"white", "black"}, {"#f5d033", "#c9302c"}}};
    const char* const ring = drop ? "white" : "#e01010";
    svg_.circle(at, (marked.contains(ply) ? 0.49 : 0.42) * cell_,
                marked.contains(ply) ? ring : "#333");
    svg_.circle(at, 0.39 * cell_,
                board_.with_seats ? seat_colour(letter) : colours[drop ? 1 : 0][first ? 1 : 0]);
    const bool shows_letter = board_.with_seats ? !is_digit(letter) : lettered;
    const std::string text =
        (shows_letter ? printable({&letter, 1}) : "") + (ply > 0 ? std::to_string(ply) : "");
    const double size = std::min(cell_ * (text.size() > 2 ? 0.36 : 0.46), 17.0);
    if (!text.empty())
      svg_.text({at.x, at.y + 0.36 * size}, text, "middle", first ? "white" : "black", size);
  }

  void paint_labels() const {
    if (board_.labels == Labels::none) return;
    const bool numbered = board_.labels == Labels::columns;
    const double size = std::min(0.6 * cell_, 13.0);
    for (int column = 0; column < columns_; ++column) {
      svg_.text({centre(0, column).x, corner_.y - 7},
                numbered ? std::to_string(column + 1) : column_name(column), "middle", "#222",
                size);
    }
    for (int row = 0; row < rows_ && !numbered; ++row) {
      const Point at = centre(row, -0.5);
      svg_.text({at.x - 5, at.y + 0.36 * size},
                std::to_string(board_.labels == Labels::from_bottom ? rows_ - row : row + 1), "end",
                "#222", size);
    }
  }

  Svg& svg_;
  const PicturedBoard& board_;
  Point corner_;
  int rows_;
  int columns_;
  double slant_;
  double cell_;
};

}  // namespace damier::detail::app
