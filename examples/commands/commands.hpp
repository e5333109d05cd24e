// The subcommands, once for any game.
#pragma once

#include "commands/analyze.hpp"
#include "commands/match.hpp"
#include "commands/measure.hpp"
#include "commands/play.hpp"
#include "commands/review.hpp"
#include "commands/solve.hpp"

namespace app {

template <class G>
int run_game(ProgramKind kind, const std::string& name, SetupMaker<G> make,
             std::vector<std::string> words) {
  return run_program(kind, std::move(words), [&](Arguments& arguments) {
    arguments.game = name;
    const std::string& command = arguments.command;
    if (command.empty()) return run_console(make, arguments);
    if (command == "standings") return run_standings(arguments);
    if (command == "match") return run_match(make, arguments);
    if (command == "review") return ReviewCommand(make, arguments).run();
    const Setup<G> setup = make(arguments);
    if (command == "perft") return run_perft(setup, arguments);
    if (command == "depth") return run_depth(setup, arguments);
    if (command == "analyze") return run_analyze(setup, arguments);
    if (command == "solve") return SolveCommand(setup, arguments).run();
    setup.speak(settings_for(Job::play, arguments.engine));
    return 0;
  });
}

}  // namespace app
