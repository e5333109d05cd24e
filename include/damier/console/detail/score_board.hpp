// Each legal move's score, on the board and as a list.
#pragma once

#include <damier/console/options.hpp>
#include <damier/search/any_engine.hpp>
#include <map>
#include <string>
#include <vector>

namespace damier::detail {

// `+12`, `W7`, `L36` or `0.25`, after `=` if it is exact.
inline std::string short_score(const AnyGame& game, const AnyResult& result) {
  const std::string mark = result.exact ? "=" : "";
  if (game.hooks().payoffs())
    return mark + format_value(result.value, std::abs(result.value) < 10 ? 3 : 1);
  if (!is_distance(game, result.score)) return mark + format_signed(result.score);
  return mark + (result.score > 0 ? 'W' : 'L') + std::to_string(plies_to_end(result.score));
}

// A cell that several moves go to shows the best of them. `sides` name the pieces, where each side
// has one kind and a name of one letter.
inline std::string draw_scores(const AnyGame& game, const AnyPosition& position,
                               const std::vector<AnyResult>& best_first,
                               const std::array<std::string, 2>& sides, bool colour) {
  std::map<std::pair<int, int>, std::string> scores;
  std::size_t width = 3;
  for (const AnyResult& result : best_first) {
    if (const auto cell = arrival_of(game, position, game.apply(position, result.line.front()))) {
      const auto shown = scores.try_emplace({cell->row, cell->column}, short_score(game, result));
      width = std::max(width, shown.first->second.size() + 1);
    }
  }
  const auto draw_cell = [&](Cell cell) {
    if (const auto score = scores.find({cell.row, cell.column}); score != scores.end())
      return pad_left(score->second, width - 1) + ' ';
    const char piece = game.piece_at(position, cell);
    const std::string& side = sides[piece == 'X' ? 0 : 1];
    const bool named = !game.hooks().seats && (piece == 'X' || piece == 'o') && side.size() == 1 &&
                       is_letter(side[0]);
    return std::string(width - 2, ' ') +
           paint_piece(owner_of(game, piece), named ? side[0] : piece, colour) + ' ';
  };
  return draw_grid(game.rows(), game.columns(), labels_of(game), draw_cell, width);
}

// At most so many, in lines that fit a terminal.
inline std::string list_scores(const AnyGame& game, const std::vector<AnyResult>& best_first,
                               std::size_t most) {
  std::string text;
  for (std::size_t rank = 0; rank < std::min(best_first.size(), most); ++rank) {
    if (rank > 0) text += rank % 6 == 0 ? ",\n" : ", ";
    text.append(game.format_move(best_first[rank].line.front())).append(" ");
    text += short_score(game, best_first[rank]);
  }
  return text;
}

}  // namespace damier::detail
