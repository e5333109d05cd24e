// What a main needs to describe its `Program`.
#pragma once

#include <damier/app/program.hpp>
#include <iostream>

namespace damier {

/// A subcommand that runs a function such as `speak_gtp` on standard input and output.
template <class G>
Subcommand<G> protocol_subcommand(std::string name, std::string help,
                                  void (*speak)(const G&, const Settings&, std::istream&,
                                                std::ostream&)) {
  return {std::move(name), std::move(help),
          [speak](const G& game, const Settings& settings, const OptionValues&) {
            speak(game, settings, std::cin, std::cout);
            return 0;
          }};
}

}  // namespace damier
