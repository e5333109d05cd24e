// The common half of `run_referee`.
#pragma once

#include <damier/cli/detail/entry.hpp>
#include <damier/cli/detail/linkage.hpp>
#include <damier/referee/line_check.hpp>
#include <damier/referee/tournament.hpp>

namespace damier::detail::app {

// NOLINTNEXTLINE(misc-definitions-in-headers): one unit includes it, or else it is inline.
DAMIER_DETAIL_CLI_LINKAGE int run_any_referee(const std::vector<AnyProgram>& programs,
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
      refuse_payoffs(setup.game, "the referee",
                     "its line protocol has no rolls and no third seat; `match` takes UGI engines");
      return arguments.match.check.empty() ? Tournament(setup, arguments).run()
                                           : LineCheck(setup, arguments).run();
    }
    throw InputError("--game: " + in_quotes(arguments.game) + " is not one of " + usage.choices);
  });
}

}  // namespace damier::detail::app
