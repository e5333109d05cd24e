// Pursuit's options, for its own program and for the referee.
#pragma once

#include <damier/cli/setup.hpp>
#include <damier/console/pursuit.hpp>
#include <damier/learn/evaluator.hpp>
#include <sstream>

// A record keeps the maze itself, with `/` between its rows.
inline damier::Maze maze_of(const damier::OptionValues& values) {
  if (values.from_record && values.has("--maze")) {
    std::string rows = values.text("--maze");
    std::ranges::replace(rows, '/', '\n');
    std::istringstream file(rows);
    return damier::Maze::read(file);
  }
  if (values.has("--maze")) return values.read("--maze", damier::Maze::read);
  const auto [rows, columns] = values.size("--size", "10");
  return values.has("--random-maze") ? damier::Maze::random(rows, columns, values.seed)
                                     : damier::Maze::open(rows, columns);
}

// The web page takes no weights, and is smaller with the plain game.
template <class Game = damier::Trainable<damier::Pursuit>>
damier::Program<Game> pursuit_program() {
  using damier::Pursuit;
  const auto make = [](const damier::OptionValues& values) {
    return Pursuit(maze_of(values), values.number("--limit", 0, Pursuit::max_limit));
  };
  const auto view = [](const auto& game, const auto& options, const damier::OptionValues& values) {
    return console_view(game, options, values.text("--keys", "AZEQDWXC"));
  };
  return {.name = "pursuit",
          .description = "The thief and the smuggler.",
          .options = {{"--size", "N|RxC", "Rows and columns"},
                      {"--maze", "FILE", "A maze: # a wall, X and O the starts", "--size"},
                      {"--random-maze", "", "A maze from --seed and --size", "--maze"},
                      {"--limit", "N", "Moves until a draw (default: 10 for each row and column)"},
                      {"--keys", "AZEQDWXC", "The eight keys, from up-left to down-right"}},
          .make = make,
          .describe = &Pursuit::describe_rules,
          .view = view,
          .language = damier::Language::french,
          .mistake = 100};
}
