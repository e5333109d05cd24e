// Every parser and protocol loop, as a function of any bytes. Only `InputError` may come out of
// them, and a result must be usable.
#pragma once

#include <damier/console/console.hpp>
#include <damier/console/in_a_row.hpp>
#include <damier/console/pursuit.hpp>
#include <damier/console/reversi.hpp>
#include <damier/games/reversi/weights.hpp>
#include <damier/play/openings.hpp>
#include <damier/protocols/gomocup.hpp>
#include <damier/protocols/gtp.hpp>
#include <damier/protocols/nboard.hpp>
#include <damier/search/perft.hpp>
#include <sstream>

#include "common/games.hpp"
#include "common/position_lines.hpp"
#include "common/standings.hpp"

namespace fuzz {

using namespace damier;

template <class Task>
void attempt(const std::string& bytes, Task task) {
  std::istringstream input(bytes);
  try {
    task(input);
  } catch (const InputError& error) {
    if (*error.what() == '\0') throw;
  }
}

template <class Task>
void for_each_game(const std::string& bytes, Task task) {
  static const std::tuple games{Reversi(), InARow({9, 9, 4}), InARow({4, 12, 4, true}),
                                Pursuit(Maze::random(4, 4, 1), 20)};
  std::apply(
      [&](const auto&... game) {
        (attempt(bytes, [&](std::istream& input) { task(game, input); }), ...);
      },
      games);
}

inline Settings quick() {
  return {.limits = {.nodes = 30},
          .options = {.table_megabytes = 0, .pruning = Pruning::selective}};
}

// Positions, files of them, openings and mazes.
inline void positions(const std::string& bytes) {
  for_each_game(
      bytes, [&](const auto& game, std::istream&) { perft(game, parse_position(game, bytes), 1); });
  for_each_game(bytes, [](const auto& game, std::istream& input) { read_openings(game, input); });
  attempt(bytes, [](std::istream& input) {
    app::PositionLines lines(input, 7);
    while (const auto line = lines.next()) lines.position_in(line->text);
  });
  attempt(bytes, [](std::istream& input) {
    const Pursuit game(Maze::read(input));
    perft(game, game.start(), 2);
  });
}

// Records with their rules, GGF, match results and weights.
inline void files(const std::string& bytes) {
  for_each_game(bytes,
                [](const auto& game, std::istream& input) { replay(game, read_record(input)); });
  attempt(bytes, [](std::istream& input) {
    detail::in_a_row::validated(app::in_a_row_rules({.recorded = read_record(input).rules}));
  });
  attempt(bytes, [](std::istream& input) {
    app::make_pursuit({.recorded = read_record(input).rules}, 0);
  });
  attempt(bytes, [](std::istream& input) {
    split_ggf(input,
              [](std::string_view game, std::size_t) { format_ggf(parse_ggf(game).played); });
  });
  attempt(bytes, [](std::istream& input) { app::Standings().read(input); });
  attempt(bytes, [&](std::istream&) { detail::in_a_row::read_weights(bytes); });
  attempt(bytes, [&](std::istream&) {
    detail::in_a_row::read_weights(detail::seal(detail::in_a_row::weights_kind, 1, bytes));
  });
}

inline void console(const std::string& bytes) {
  for_each_game(bytes, [](const auto& game, std::istream& input) {
    std::ostringstream output;
    ConsoleOptions options{
        .assist = true, .echo = true, .language = Language::french, .computer = quick()};
    play_console(game, options, console_view(game, options), input, output);
  });
}

// A controller may lift the limits, so its searches are stopped from the start.
template <class G, class Speaker>
void converse(const G& game, Speaker speak, const std::string& bytes) {
  std::stop_source source;  // NOLINT(misc-const-correctness): some libraries need it mutable.
  source.request_stop();
  Settings settings = quick();
  settings.limits.stop = source.get_token();
  std::ostringstream output;
  attempt(bytes, [&](std::istream& input) { speak(game, settings, input, output); });
}

struct Target {
  std::string_view name;
  void (*run)(const std::string&);
};

inline constexpr std::array<Target, 6> targets{{
    {"positions", positions},
    {"files", files},
    {"console", console},
    {"gtp", [](const std::string& bytes) { converse(Reversi(), speak_gtp<Reversi>, bytes); }},
    {"nboard", [](const std::string& bytes) { converse(Reversi(), speak_nboard<Reversi>, bytes); }},
    {"gomocup", [](const std::string& bytes) { converse(InARow(), speak_gomocup, bytes); }},
}};

}  // namespace fuzz
