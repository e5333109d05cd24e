// What the console shows of a game that has no view of its own.
#pragma once

#include <damier/console/options.hpp>
#include <damier/play/game_file.hpp>
#include <string>

namespace damier::detail {

// The game's own drawing; else its grid; else nothing.
inline void complete_drawing(ConsoleView<AnyGame>& view, const AnyGame& game, bool colour) {
  if (view.draw) return;
  if (game.hooks().format_position) {
    view.draw = [game](const AnyPosition& position, const auto&) {
      return game.format_position(position);
    };
  } else if (game.hooks().grid) {
    view.draw = [game, colour, labels = labels_of(game)](const AnyPosition& position, const auto&) {
      return draw_grid(game.rows(), game.columns(), labels, [&](Cell cell) {
        const char piece = game.piece_at(position, cell);
        return ' ' + paint_piece(owner_of(game, piece), piece == '#' ? ' ' : piece, colour) + ' ';
      });
    };
  }
}

// One game as moves, or else a position.
inline PlayedGame<AnyGame> read_pasted(const AnyGame& game, std::string_view text) {
  std::vector<StoredGame<AnyGame>> games;
  read_move_lists<AnyGame>(game, text_of(std::string(text), false), "",
                           [&](const auto& stored) { games.push_back(stored); });
  if (games.size() > 1) throw InputError("there are several games in it");
  if (games[0].played.damage.empty()) return games[0].played;
  if (!game.hooks().parse_position || !games[0].played.moves.empty())
    throw InputError(games[0].played.damage);
  const std::string start = printable(trim(text));
  return {.start = damier::parse_position(game, start), .start_text = start};
}

inline ConsoleView<AnyGame> completed(ConsoleView<AnyGame> view, const AnyGame& game,
                                      const ConsoleOptions& options) {
  complete_drawing(view, game, options.colour);
  if (!view.write)
    view.write = [game](const AnyPosition&, const AnyMove& move) { return game.format_move(move); };
  if (!view.read) {
    view.read = [game](const AnyPosition& position, std::string_view text) {
      return damier::parse_move(game, position, text);
    };
  }
  if (!view.load) view.load = [game](std::string_view text) { return read_pasted(game, text); };
  return view;
}

}  // namespace damier::detail
