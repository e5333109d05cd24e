// The common half of every game's program: it reads the command line, and runs the command.
#pragma once

#include <damier/cli/commands/analyze.hpp>
#include <damier/cli/commands/balance.hpp>
#include <damier/cli/commands/book.hpp>
#include <damier/cli/commands/check.hpp>
#include <damier/cli/commands/games.hpp>
#include <damier/cli/commands/match.hpp>
#include <damier/cli/commands/measure.hpp>
#include <damier/cli/commands/play.hpp>
#include <damier/cli/commands/review.hpp>
#include <damier/cli/commands/solve.hpp>
#include <damier/cli/commands/standings.hpp>
#include <damier/cli/commands/train.hpp>
#include <damier/cli/detail/entry.hpp>
#include <damier/cli/detail/linkage.hpp>
#include <damier/cli/setup.hpp>
#include <damier/protocols/ugi.hpp>

#ifndef DAMIER_CLI_COMPILED
#include <damier/cli/commands/table.hpp>
#endif

namespace damier::detail::app {

#ifdef DAMIER_CLI_COMPILED
int run_table(const Setup& setup, const Arguments& arguments);
#endif

inline int run_command(const AnyProgram& program, const Arguments& arguments) {
  const std::string& command = arguments.command;
  if (command.empty()) return run_console(program, arguments);
  if (command == "standings") return StandingsCommand(program, arguments).run();
  if (command == "review") return ReviewCommand(program, arguments).run();
  const auto own = std::ranges::find(program.subcommands, command, &Subcommand<AnyGame>::name);
  if (own != program.subcommands.end()) {
    const Setup setup = set_up(program, arguments);
    const int status =
        own->run(setup.game, settings_for(Job::play, setup, arguments.engine), arguments.own);
    flush_output();
    return status;
  }
  if (command == "balance") return BalanceCommand(program, arguments).run();
  if (command == "games") return run_games(program, arguments);
  const Setup setup = set_up_at_position(program, arguments);
  // These use no table, but must not pass over a bad one.
  if (command == "perft" || command == "depth" || command == "check")
    open_table(setup, arguments.engine.table);
  if (command == "perft") return run_perft(setup, arguments);
  if (command == "depth") return run_depth(setup, arguments);
  if (command == "analyze") return run_analyze(setup, arguments);
  if (command == "solve") return SolveCommand(setup, arguments).run();
  if (command == "match") return run_match(setup, arguments);
  if (command == "check") return run_check(setup, arguments);
  if (command == "train") return run_train(setup, arguments);
  if (command == "book") return run_book(setup, arguments);
  if (command == "table") return run_table(setup, arguments);
  return run_embed(setup, arguments);
}

// NOLINTNEXTLINE(misc-definitions-in-headers): one unit includes it, or else it is inline.
DAMIER_DETAIL_CLI_LINKAGE int run_any_program(AnyProgram program, std::vector<std::string> words) {
  if (words.empty()) words.emplace_back("game");
  if (program.name.empty()) program.name = std::filesystem::path(words[0]).stem().string();
  program.subcommands.push_back(
      protocol_subcommand<AnyGame>("ugi", "Speaks UGI, or UCI", speak_ugi<AnyGame>));
  Usage usage{.name = program.name,
              .description = program.description,
              .options = program.options,
              .language = program.language};
  for (const Subcommand<AnyGame>& command : program.subcommands)
    usage.commands.push_back({command.name, command.help, command.options});
  for (const GameFormat<AnyGame>& format : program.formats) usage.choices += ", or " + format.name;
  words.erase(words.begin());
  return run_with_arguments(usage, std::move(words),
                            [&](const auto& arguments) { return run_command(program, arguments); });
}

// NOLINTNEXTLINE(misc-definitions-in-headers)
DAMIER_DETAIL_CLI_LINKAGE int run_any_game(const AnyGame& game, GameCode code, int argc,
                                           const char* const* argv) {
  return run_any_program({{.make = [&](const OptionValues&) { return game; }}, std::move(code)},
                         {argv, argv + argc});
}

}  // namespace damier::detail::app
