// A program that holds a round robin between outside programs. It needs CLI11 and POSIX.
#pragma once

#include <damier/cli/detail/entry.hpp>
#include <damier/referee/line_check.hpp>
#include <damier/referee/tournament.hpp>

namespace damier {

/// Runs the referee's command line for any of the games, which `--game` chooses by name. Engines
/// may speak UGI, UCI, the line protocol, or one of the program's `protocols`.
template <class... Games>
int run_referee(int argc, const char* const* argv, const Program<Games>&... programs) {
  using namespace detail::app;
  Usage usage{.kind = Usage::Kind::referee,
              .name = "referee",
              .description = "A round robin between outside programs."};
  const auto offer = [&](const auto& program) {
    usage.choices.append(usage.choices.empty() ? "" : "|").append(program.name);
    for (const ProgramOption& option : program.options) {
      if (std::ranges::count(usage.options, option.name, &ProgramOption::name) == 0)
        usage.options.push_back(option);
    }
  };
  (offer(programs), ...);
  return run_with_arguments(
      usage, {argv + std::min(argc, 1), argv + argc}, [&](const Arguments& arguments) {
        std::optional<int> status;
        const auto run_if_chosen = [&](const auto& program) {
          if (status || (!arguments.game.empty() && arguments.game != program.name)) return;
          const auto setup = set_up(program, arguments);
          status = arguments.match.check.empty() ? Tournament(setup, arguments).run()
                                                 : LineCheck(setup, arguments).run();
        };
        (run_if_chosen(programs), ...);
        if (!status)
          throw InputError("--game: " + detail::in_quotes(arguments.game) + " is not one of " +
                           usage.choices);
        return *status;
      });
}

}  // namespace damier
