// A position as the page needs it, so that the page knows no rule. Cells are numbered row by row.
#pragma once

#include <damier/console/detail/messages.hpp>
#include <damier/core/board_style.hpp>
#include <damier/core/detail/json.hpp>
#include <damier/core/repetition.hpp>
#include <damier/play/record.hpp>
#include <set>

namespace damier::detail::web {

class Scenes {
 public:
  static constexpr int most_cells = 2500;

  explicit Scenes(const AnyGame& game) : game_(game), rows_(game.rows()), columns_(game.columns()) {
    if (rows_ * columns_ > most_cells)
      throw InputError("a board of " + std::to_string(rows_) + "x" + std::to_string(columns_) +
                       " is past the page's limit of 2,500 cells");
    style_ = board_style_of(game);
    labels_ = labels_of(game);
  }

  Json board() const {
    constexpr std::array styles{"squares", "discs", "stones", "drop", "hexagons"};
    std::vector<std::string> rows;
    std::vector<std::string> columns;
    std::vector<std::string> names;
    for (int row = 0; row < rows_; ++row) {
      rows.push_back(labels_ == Labels::columns ? "" : name_of({row, 0}).substr(1));
      for (int column = 0; column < columns_; ++column) names.push_back(name_of({row, column}));
    }
    columns.reserve(static_cast<std::size_t>(columns_));
    for (int column = 0; column < columns_; ++column)
      columns.push_back(labels_ == Labels::columns ? std::to_string(column + 1)
                                                   : column_name(column));
    return Json::object({{"style", styles[static_cast<std::size_t>(style_)]},
                         {"rows", rows},
                         {"columns", columns},
                         {"names", names},
                         {"plain", plain_pieces()}});
  }

  // After all of the game's moves.
  Json scene(const PlayedGame<AnyGame>& played, Language language) const {
    AnyPosition position = played.start;
    Json last;
    for (std::size_t left = played.moves.size(); const AnyMove& move : played.moves) {
      if (--left < 2 && !changed_cells(game_, position, game_.apply(position, move)).empty())
        last = gesture(position, move);
      position = game_.apply(position, move);
    }
    const auto outcome = earlier_in(game_, played).outcome(game_, position);
    std::vector<Json> moves;
    if (!outcome) {
      for (const AnyMove& move : game_.legal_moves(position))
        moves.push_back(gesture(position, move));
    }
    std::string grid;
    for (const std::string& row : pieces_of(game_, position)) grid += row;
    return Json::object(
        {{"grid", grid},
         {"mover", static_cast<int>(game_.to_move(position))},
         {"moves", moves},
         {"last", last},
         {"forbidden", outcome ? std::vector<Json>{} : forbidden(position, language)},
         {"result", outcome ? result(position, *outcome) : Json()}});
  }

 private:
  int number_of(Cell cell) const { return cell.row * columns_ + cell.column; }

  std::string name_of(Cell cell) const {
    return format_cell(
        {labels_ == Labels::from_bottom ? rows_ - 1 - cell.row : cell.row, cell.column});
  }

  // A side's one kind of piece, at the start of a game, needs no letter on it.
  std::string plain_pieces() const {
    std::array<std::set<char>, 2> kinds;
    AnyPosition position = game_.start();
    for (int ply = 0; ply < 4; ++ply) {
      for (const std::string& row : pieces_of(game_, position)) {
        for (const char piece : row) {
          if (const auto owner = owner_of(piece))
            kinds[static_cast<std::size_t>(*owner)].insert(piece);
        }
      }
      if (game_.outcome(position)) break;
      position = game_.apply(position, *game_.legal_moves(position).begin());
    }
    std::string plain;
    for (const std::set<char>& side : kinds) {
      if (side.size() == 1) plain += *side.begin();
    }
    return plain;
  }

  // What to click for a move, from the grids before and after it: the cell that its piece leaves,
  // if any; and those that it fills, or else takes, or else changes. A pass has none.
  Json gesture(const AnyPosition& position, const AnyMove& move) const {
    const AnyPosition child = game_.apply(position, move);
    const Player mover = game_.to_move(position);
    std::optional<int> from;
    std::array<std::vector<int>, 3> targets;
    for (const Cell cell : changed_cells(game_, position, child)) {
      const auto before = owner_of(game_.piece_at(position, cell));
      const auto after = owner_of(game_.piece_at(child, cell));
      if (before == mover && after != mover && !from) from = number_of(cell);
      if (after && !before) targets[0].push_back(number_of(cell));
      if (after == mover) targets[1].push_back(number_of(cell));
      targets[2].push_back(number_of(cell));
    }
    const std::vector<int>& cells = targets[targets[0].empty() ? 1 : 0];
    return Json::object({{"name", game_.format_move(move)},
                         {"from", cells.empty() ? std::nullopt : from},
                         {"cells", cells.empty() ? targets[2] : cells}});
  }

  // Where stones go on empty cells: those that the game refuses, each with its reason.
  std::vector<Json> forbidden(const AnyPosition& position, Language language) const {
    std::vector<Json> cells;
    if (style_ != BoardStyle::stones || !game_.hooks().parse_move || labels_ == Labels::none)
      return cells;
    for (int number = 0; number < rows_ * columns_; ++number) {
      const Cell cell{number / columns_, number % columns_};
      try {
        if (game_.piece_at(position, cell) == '.')
          damier::parse_move(game_, position, name_of(cell));
      } catch (const InputError& error) {
        cells.push_back(Json::object(
            {{"cell", number}, {"why", explain_refusal(language, name_of(cell), error)}}));
      }
    }
    return cells;
  }

  Json result(const AnyPosition& position, Score outcome) const {
    std::vector<int> line;
    for (const Cell cell : game_.winning_line(position)) line.push_back(number_of(cell));
    const Player winner = outcome > 0 ? game_.to_move(position) : opponent(game_.to_move(position));
    return Json::object(
        {{"winner", outcome == 0 ? Json() : Json(static_cast<int>(winner))}, {"line", line}});
  }

  const AnyGame& game_;
  int rows_;
  int columns_;
  BoardStyle style_{};
  Labels labels_{};
};

}  // namespace damier::detail::web
