// A program that holds a round robin between outside programs. It needs CLI11 and POSIX.
#pragma once

#include <damier/cli/detail/entry.hpp>
#include <damier/cli/setup.hpp>
#include <damier/referee/line_check.hpp>
#include <damier/referee/tournament.hpp>

namespace damier {

namespace detail::app {

inline int run_any_referee(const std::vector<AnyProgram>& programs,
                           std::vector<std::string> words) {
  Usage usage{.kind = Usage::Kind::referee,
              .name = "referee",
              .description = "A round robin between outside programs."};
  for (const AnyProgram& program : programs) {
    usage.choices.append(usage.choices.empty() ? "" : "|").append(program.name);
    for (const ProgramOption& option : program.options) {
      if (std::ranges::count(usage.options, option.name, &ProgramOption::name) == 0)
        usage.options.push_back(option);
    }
  }
  return run_with_arguments(usage, std::move(words), [&](const Arguments& arguments) {
    for (const AnyProgram& program : programs) {
      if (!arguments.game.empty() && arguments.game != program.name) continue;
      const Setup setup = set_up(program, arguments);
      return arguments.match.check.empty() ? Tournament(setup, arguments).run()
                                           : LineCheck(setup, arguments).run();
    }
    throw InputError("--game: " + in_quotes(arguments.game) + " is not one of " + usage.choices);
  });
}

}  // namespace detail::app

/// Runs the referee's command line for any of the games, which `--game` chooses by name. Engines
/// may speak UGI, UCI, the line protocol, or one of the program's `protocols`.
template <class... Games>
int run_referee(int argc, const char* const* argv, const Program<Games>&... programs) {
  return detail::app::run_any_referee({detail::app::erase_program(programs, {})...},
                                      {argv + std::min(argc, 1), argv + argc});
}

}  // namespace damier
