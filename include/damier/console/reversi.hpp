// Reversi at the console, as the line protocol has it.
#pragma once

#include <bit>
#include <damier/console/options.hpp>
#include <damier/games/reversi.hpp>
#include <string>

namespace damier {
namespace detail::reversi {

// Only here is black `O`.
inline std::string draw_board(const Reversi::Position& position, bool colour) {
  std::string text = "    1 2 3 4 5 6 7 8\n    _______________\n";
  for (int square = 0; square < 64; ++square) {
    if (square % 8 == 0) text += {' ', static_cast<char>('1' + square / 8), ' '};
    const char piece = Reversi::piece_at(position, {square / 8, square % 8});
    const std::string disc =
        paint_piece(owner_of(piece), "OX."[std::string_view("Xo.").find(piece)], colour);
    text.append(" ").append(disc).append(square % 8 == 7 ? "\n" : "");
  }
  return text + "    ---------------\n";
}

}  // namespace detail::reversi

/// The view of `Reversi` or `PatternReversi` for `play_console`.
template <std::derived_from<Reversi> G>
ConsoleView<G> console_view(const G& /*game*/, const ConsoleOptions& options) {
  using Position = Reversi::Position;
  const auto count = [](const Position& position) {
    return "O: " + std::to_string(std::popcount(position.discs(Player::first))) +
           ", X: " + std::to_string(std::popcount(position.discs(Player::second))) + ".";
  };
  return {
      .sides = {"O", "X"},
      .help = detail::messages::reversi_help.in(options.language),
      .pass = Reversi::pass,
      .draw = [colour = options.colour](
                  const Position& position,
                  auto) { return detail::reversi::draw_board(position, colour); },
      .write = [](const Position&, int move) { return detail::reversi::format_row_column(move); },
      .summary = count,
      .colours = {detail::messages::black.in(options.language),
                  detail::messages::white.in(options.language)}};
}

}  // namespace damier
