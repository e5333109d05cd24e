// A console game in one call.
#pragma once

#include <damier/console/session.hpp>
#include <damier/core/lines.hpp>
#include <iostream>
#include <stdexcept>
#include <string>
#include <utility>

namespace damier {

/// Runs a `ConsoleSession` on two streams, until the user stops or the input ends. The game needs
/// `format_move`; and to be seen, the grid hook or `format_position`. Throws `std::runtime_error`
/// if the output fails.
template <NotatedGame G>
void play_console(const G& game, const ConsoleOptions& options = {},
                  const ConsoleView<G>& view = {}, std::istream& input = std::cin,
                  std::ostream& output = std::cout) {
  detail::AnySession session(with_searches(game), options,
                             detail::convert<ConsoleView<AnyGame>>(view));
  detail::LineReader reader(input);
  while (session.state() != ConsoleState::finished) {
    const ConsoleState state = session.state();
    bool needs_a_reader = true;
    if (state == ConsoleState::working) {
      output << session.work();
    } else if (state == ConsoleState::wants_key && options.read_key) {
      const auto key = options.read_key();
      output << (key ? session.press(*key) : session.end_input());
    } else if (const auto line = reader.next_or_too_long()) {
      const std::size_t played = session.played().moves.size();
      const std::string text = session.enter(*line);
      output << text;
      // A program wired to this one may leave as soon as it has made its last moves.
      needs_a_reader = !options.one_game || !options.echo ||
                       (!text.empty() && session.played().moves.size() == played &&
                        session.state() != ConsoleState::finished);
    } else {
      output << session.end_input();
    }
    if (!output.flush() && needs_a_reader) throw std::runtime_error("cannot write the output");
  }
}

}  // namespace damier
