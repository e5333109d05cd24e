// The console as a state machine, from a line to text. It reads and writes nothing itself, so a
// window or a web page can drive it.
#pragma once

#include <damier/console/detail/any_session.hpp>
#include <damier/play/computer.hpp>

namespace damier {

/// Games between humans and computers. Each call returns the text to show: a computer's move is a
/// line of its own, and every other line starts with `>`. A call out of its state throws
/// `std::logic_error`.
template <NotatedGame G>
class ConsoleSession {
 public:
  using Position = PositionOf<G>;
  using Move = MoveOf<G>;
  using HeldGame = G;

  /// Throws `InputError` for unknown `players`.
  explicit ConsoleSession(const G& game, ConsoleOptions options = {},
                          const ConsoleView<G>& view = {})
      : any_(with_searches(game), std::move(options), detail::convert<ConsoleView<AnyGame>>(view)) {
  }

  /// See `ConsoleState`.
  ConsoleState state() const { return any_.state(); }
  /// The game so far,
  PlayedGame<G> played() const { return detail::convert<PlayedGame<G>>(any_.played()); }
  /// and where it stands.
  const Position& position() const { return detail::convert<Position>(any_.position()); }

  /// Goes on until the next question, or the computer's next thought.
  std::string work() { return any_.work(); }
  /// Answers the question with a line. In a game played by keys, it may hold several.
  std::string enter(std::string_view line) { return any_.enter(line); }
  /// Answers it with a key that the terminal has not shown.
  std::string press(std::string_view key) { return any_.press(key); }
  /// Says that no answer will come.
  std::string end_input() { return any_.end_input(); }

 private:
  detail::AnySession any_;
};

}  // namespace damier
