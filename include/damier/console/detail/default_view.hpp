// What the console shows of a game that has no view of its own.
#pragma once

#include <damier/console/options.hpp>
#include <damier/play/game_file.hpp>
#include <string>

namespace damier::detail {

// The game's own drawing; else its grid; else nothing.
template <class G>
void complete_drawing(ConsoleView<G>& view, const G& game, [[maybe_unused]] bool colour) {
  if (view.draw) return;
  if constexpr (HasFormatPosition<G>) {
    view.draw = [game](const PositionOf<G>& position, auto) {
      return game.format_position(position);
    };
  } else if constexpr (HasGrid<G>) {
    view.draw = [game, colour, labels = labels_of(game)](const PositionOf<G>& position, auto) {
      return draw_grid(static_cast<int>(game.rows()), static_cast<int>(game.columns()), labels,
                       [&](Cell cell) {
                         const char piece = game.piece_at(position, cell);
                         return ' ' + paint_piece(piece, piece == '#' ? ' ' : piece, colour) + ' ';
                       });
    };
  }
}

// One game as moves, or else a position.
template <class G>
PlayedGame<G> read_pasted(const G& game, std::string_view text) {
  std::vector<StoredGame<G>> games;
  read_move_lists<G>(game, text_of(std::string(text), false), "",
                     [&](const auto& stored) { games.push_back(stored); });
  if (games.size() > 1) throw InputError("there are several games in it");
  if (games[0].played.damage.empty()) return games[0].played;
  if (!HasParsePosition<G> || !games[0].played.moves.empty())
    throw InputError(games[0].played.damage);
  const std::string start = printable(trim(text));
  return {.start = damier::parse_position(game, start), .start_text = start};
}

template <class G>
ConsoleView<G> completed(ConsoleView<G> view, const G& game, const ConsoleOptions& options) {
  complete_drawing(view, game, options.colour);
  if (!view.write)
    view.write = [game](const PositionOf<G>&, MoveOf<G> move) { return game.format_move(move); };
  if (!view.read) {
    view.read = [game](const PositionOf<G>& position, std::string_view text) {
      return damier::parse_move(game, position, text);
    };
  }
  if (!view.load) view.load = [game](std::string_view text) { return read_pasted(game, text); };
  return view;
}

}  // namespace damier::detail
