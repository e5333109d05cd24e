// The exceptions for bad input.
#pragma once

#include <array>
#include <cstdint>
#include <damier/core/detail/text.hpp>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace damier {

/// Text or a file that cannot be used. The message names the cause and the place.
class InputError : public std::invalid_argument {
 public:
  using std::invalid_argument::invalid_argument;
};

/// Why a move is refused.
enum class Refusal : std::uint8_t {
  unreadable,       ///< Not the notation of any move.
  not_legal,        ///< Not among the legal moves, for no more precise reason.
  game_over,        ///< The game has ended.
  off_board,        ///< No such cell or column.
  taken,            ///< The cell is not empty.
  flips_nothing,    ///< Reversi: no disc is turned.
  cannot_pass,      ///< Reversi: there is a move to play.
  column_full,      ///< N-in-a-row with gravity.
  wall,             ///< Pursuit: the cell is a wall.
  not_adjacent,     ///< Pursuit: the cell is not one step away.
  overline,         ///< Renju: black would have six or more in a row.
  double_four,      ///< Renju: black would make two fours.
  double_three,     ///< Renju: black would make two open threes.
  impossible_roll,  ///< The dice cannot show it.
};

/// A move that cannot be read or played.
class IllegalMove : public InputError {
 public:
  /// `text` is the move as it was given, and `offers` the legal ones that it may have meant.
  IllegalMove(std::string_view text, Refusal reason, const std::vector<std::string>& offers = {})
      : InputError(detail::in_quotes(text) + " " + explanations[static_cast<std::size_t>(reason)] +
                   detail::list_choices(": choose ", offers, " or ")),
        reason_(reason),
        offers_(offers) {}

  /// The legal moves that may have been meant.
  const std::vector<std::string>& offers() const { return offers_; }

  /// The cause, for a program that words its own messages.
  Refusal reason() const { return reason_; }

 private:
  static constexpr std::array explanations{"is not a move",
                                           "is not a legal move",
                                           "comes after the end of the game",
                                           "is off the board",
                                           "is already taken",
                                           "flips no disc",
                                           "is refused: a move is possible",
                                           "is a full column",
                                           "is a wall",
                                           "is not one step away",
                                           "is forbidden to black: it makes six or more in a row",
                                           "is forbidden to black: it makes two fours",
                                           "is forbidden to black: it makes two open threes",
                                           "is not a possible roll"};

  Refusal reason_;
  std::vector<std::string> offers_;
};

namespace detail {

[[noreturn]] DAMIER_DETAIL_COLD inline void fail_range(const char* name, long long value,
                                                       long long least, long long most) {
  throw std::invalid_argument(std::string(name) + " is " + std::to_string(value) +
                              ", but must be from " + std::to_string(least) + " to " +
                              std::to_string(most));
}

inline void require_range(const char* name, long long value, long long least, long long most) {
  if (value < least || value > most) fail_range(name, value, least, most);
}

}  // namespace detail
}  // namespace damier
