// A console game in one call.
#pragma once

#include <damier/console/detail/session.hpp>
#include <damier/console/options.hpp>
#include <iostream>

namespace damier {

/// Plays games between humans and computers, until the user stops or the input ends. A computer's
/// move is a line of its own, and every other line starts with `>`. The game needs `format_move`,
/// and `format_position` to be seen. Throws `std::runtime_error` if the output fails.
template <NotatedGame G>
void play_console(const G& game, const ConsoleOptions& options = {}, ConsoleView<G> view = {},
                  std::istream& input = std::cin, std::ostream& output = std::cout) {
  static_assert(HasFormatPosition<G>,
                "damier: a console needs `std::string format_position(Position) const`");
  if (!options.players.empty() && !detail::is_pairing(options.players)) {
    throw InputError("the players are " + detail::in_quotes(options.players) +
                     ", not hh, ho, oh or oo");
  }
  using Position = PositionOf<G>;
  using Move = MoveOf<G>;
  if (!view.draw)
    view.draw = [&](const Position& position, std::optional<Move>) {
      return game.format_position(position);
    };
  if (!view.write) view.write = [&](const Position&, Move move) { return game.format_move(move); };
  if (!view.read)
    view.read = [&](const Position& position, std::string_view text) {
      return parse_move(game, position, text);
    };
  detail::Session<G>(game, options, view, input, output).run();
}

}  // namespace damier
