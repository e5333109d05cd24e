// A program that holds a round robin between outside programs. It needs CLI11 and POSIX.
#pragma once

#include <damier/app/any_program.hpp>
#include <damier/cli/setup.hpp>

#ifndef DAMIER_CLI_COMPILED
#include <damier/cli/detail/referee_main.hpp>
#endif

namespace damier {

#ifdef DAMIER_CLI_COMPILED
namespace detail::app {
int run_any_referee(const std::vector<AnyProgram>& programs, std::vector<std::string> words);
}  // namespace detail::app
#endif

/// Runs the referee's command line for any of the games, which `--game` chooses by name. Engines
/// may speak UGI, UCI, the line protocol, or one of the program's `protocols`.
template <class... Games>
int run_referee(int argc, const char* const* argv, const Program<Games>&... programs) {
  return detail::app::run_any_referee({detail::app::erase_program(programs, {})...},
                                      {argv + std::min(argc, 1), argv + argc});
}

}  // namespace damier
