// Reversi with its weights, its book and its players' files, for its own program and for the page.
#pragma once

#include <damier/cli/setup.hpp>
#include <damier/games/reversi/book.hpp>
#include <damier/games/reversi/trained.hpp>
#include <damier/protocols/reversi_files.hpp>

inline damier::Program<damier::PatternReversi> reversi_program() {
  return {.name = "reversi",
          .description = "Reversi.",
          .make = [](const damier::OptionValues&) { return damier::trained_reversi(); },
          .language = damier::Language::french,
          .mistake = 6,
          .formats = damier::reversi_formats<damier::PatternReversi>(),
          .book = [](const auto&) { return damier::reversi_book(); }};
}
