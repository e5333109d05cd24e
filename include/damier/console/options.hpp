// How a console game is set up, and how it shows a game.
#pragma once

#include <array>
#include <damier/console/detail/messages.hpp>
#include <damier/core/detail/grid_text.hpp>
#include <damier/core/notation.hpp>
#include <damier/play/record.hpp>
#include <damier/play/settings.hpp>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace damier {

/// What a `ConsoleSession` needs next.
enum class ConsoleState : std::uint8_t {
  working,     ///< A call of `work`.
  wants_line,  ///< A call of `enter`, or of `end_input`.
  wants_key,   ///< The same, or a call of `press`.
  finished,    ///< Nothing more.
};

/// How a console session runs.
struct ConsoleOptions {
  std::string
      players{};  ///< For each seat `h`, a human, or `o`, the computer. If empty, it is asked.
  bool draw_sides = false;  ///< A human plays the computer, on a side drawn for each game.
  bool assist = false;      ///< Allows `hint`, `undo`, `scores`, and the study of a game.
  bool echo = false;        ///< Repeats each line read, for input that is not a terminal.
  bool colour = false;      ///< Allows escape codes.
  bool one_game = false;    ///< Does not offer another game.
  Language language = Language::english;  ///< See `Language`.
  Settings computer{};                    ///< The computer's strength and seed.
  /// Hears the fraction done, if the computer solves the whole game before it plays.
  std::function<void(double)> progress{};
  /// Reads one key from a terminal, for a game that is played by keys. Nothing means the end.
  /// The arrows are `up`, `down`, `left` and `right`; Home is `up-left`, and so on round a keypad.
  std::function<std::optional<std::string>()> read_key{};
  bool ponder = false;  ///< The computer thinks while a human does.
  /// In a game played by keys, it waits before each move between two computers, so that people can
  /// watch. It returns false to end the game.
  std::function<bool()> pause{};
  int random_opening = 0;  ///< Each game from the usual start opens with an `even_opening` so long.
  bool real_dice = false;  ///< A person rolls the dice, and enters each roll.
};

/// What the console shows and reads of a game. Any function left empty has a default, from the
/// game's notation.
template <class G>
struct ConsoleView {
  using Position = PositionOf<G>;
  using Move = MoveOf<G>;

  /// The first two players' names. Any other goes by its number.
  std::array<std::string, 2> sides{"1", "2"};
  /// How to enter a move.
  std::string help{};
  /// The move that is played unasked and unwritten, if the game has one.
  std::optional<Move> pass{};
  /// Whether each character of the input is a move.
  bool by_keys = false;
  /// Draws a position, given the move that led to it.
  std::function<std::string(const Position&, std::optional<Move>)> draw{};
  /// Writes a move as it would be typed.
  std::function<std::string(const Position&, Move)> write{};
  /// Reads a typed move. Throws `InputError` unless it is legal.
  std::function<Move(const Position&, std::string_view)> read{};
  /// Says more of a finished game than who won.
  std::function<std::string(const Position&)> summary{};
  /// The first game goes on from here, and later ones begin at its start.
  std::optional<PlayedGame<G>> resume{};
  /// Hears of the game, and of its number from 1, whenever it changes.
  std::function<void(const PlayedGame<G>&, int)> save{};
  /// What follows "You play", if that is more than the side's name.
  std::array<std::string, 2> colours{};
  /// Reads a pasted position or game. Throws `InputError`.
  std::function<PlayedGame<G>(std::string_view)> load{};
};

namespace detail {

template <class G>
struct Convert<ConsoleView<AnyGame>, ConsoleView<G>> {
  using View = ConsoleView<AnyGame>;

  static View from(const ConsoleView<G>& view) {
    return {view.sides,
            view.help,
            convert<decltype(View::pass)>(view.pass),
            view.by_keys,
            convert<decltype(View::draw)>(view.draw),
            convert<decltype(View::write)>(view.write),
            convert<decltype(View::read)>(view.read),
            convert<decltype(View::summary)>(view.summary),
            convert<decltype(View::resume)>(view.resume),
            convert<decltype(View::save)>(view.save),
            view.colours,
            convert<decltype(View::load)>(view.load)};
  }
};

// What `read_key` calls the arrows, and the four keys between them on a keypad.
inline constexpr std::array<std::string_view, 8> arrow_keys{
    "up-left", "up", "up-right", "left", "right", "down-left", "down", "down-right"};

inline std::string paint(std::string_view text, std::string_view style, bool colour) {
  if (!colour) return std::string(text);
  return std::string("\x1b[").append(style).append("m").append(text).append("\x1b[0m");
}

// Red for the first player and blue for the second; then green, yellow and so on.
constexpr std::string_view style_of(Player player) {
  constexpr std::array<std::string_view, max_seats> styles{"1;31", "1;34", "1;32", "1;33",
                                                           "1;35", "1;36", "7;31", "7;34"};
  return styles[static_cast<std::size_t>(player)];
}

// A piece, shown as `letter` in its owner's colour.
inline std::string paint_piece(std::optional<Player> owner, char letter, bool colour) {
  return paint(printable({&letter, 1}), style_of(owner.value_or(Player::first)), colour && owner);
}

inline std::string seat_name(const ConsoleView<AnyGame>& view, std::size_t seat) {
  return seat < view.sides.size() ? view.sides[seat] : std::to_string(seat + 1);
}

}  // namespace detail
}  // namespace damier
