// The exceptions for bad input.
#pragma once

#include <array>
#include <cstdint>
#include <damier/core/text.hpp>
#include <stdexcept>
#include <string>
#include <string_view>

namespace damier {

/// Text or a file that cannot be used. The message names the cause and the place.
class InputError : public std::invalid_argument {
 public:
  using std::invalid_argument::invalid_argument;
};

/// Why a move is refused.
enum class Refusal : std::uint8_t {
  unreadable,
  not_legal,
  game_over,
  off_board,
  taken,
  flips_nothing,
  cannot_pass,
  column_full,
  wall,
  not_adjacent,
};

/// A move that cannot be read or played.
class IllegalMove : public InputError {
 public:
  IllegalMove(std::string_view text, Refusal reason)
      : InputError(detail::in_quotes(text) + " " + explanations[static_cast<std::size_t>(reason)]),
        reason_(reason) {}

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
                                           "is not one step away"};

  Refusal reason_;
};

}  // namespace damier
