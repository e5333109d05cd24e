// A whole program for any game: the console, and every subcommand. It needs CLI11.
#pragma once

#include <damier/cli/commands/analyze.hpp>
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
#include <damier/cli/setup.hpp>
#include <damier/protocols/ugi.hpp>

namespace damier {
namespace detail::app {

template <class G>
int run_command(const Program<G>& program, const Arguments& arguments) {
  const std::string& command = arguments.command;
  if (command.empty()) return run_console(program, arguments);
  if (command == "standings") return StandingsCommand(program, arguments).run();
  if (command == "review") return ReviewCommand(program, arguments).run();
  const auto own = std::ranges::find(program.subcommands, command, &Subcommand<G>::name);
  if (own != program.subcommands.end()) {
    const Setup<G> setup = set_up(program, arguments);
    const int status =
        own->run(setup.game, settings_for(Job::play, setup, arguments.engine), arguments.own);
    flush_output();
    return status;
  }
  if (command == "games") return run_games(program, arguments);
  const Setup<G> setup = set_up_at_position(program, arguments);
  if (command == "perft") return run_perft(setup, arguments);
  if (command == "depth") return run_depth(setup, arguments);
  if (command == "analyze") return run_analyze(setup, arguments);
  if (command == "solve") return SolveCommand(setup, arguments).run();
  if (command == "match") return run_match(setup, arguments);
  if (command == "check") return run_check(setup, arguments);
  if (command == "train") return run_train(setup, arguments);
  if (command == "book") return run_book(setup, arguments);
  return run_embed(setup, arguments);
}

}  // namespace detail::app

/// Runs the command line, whose first word is the program's name, and returns the exit status: 0
/// when done, 1 after bad input, 2 for bad usage and 130 after Ctrl-C. It owns the standard streams
/// and the signals, so call it from `main`.
template <class G>
int run_program(Program<G> program, std::vector<std::string> words) {
  if (words.empty()) words.emplace_back("game");
  if (program.name.empty()) program.name = std::filesystem::path(words[0]).stem().string();
  program.subcommands.push_back(protocol_subcommand<G>("ugi", "Speaks UGI, or UCI", speak_ugi<G>));
  detail::app::Usage usage{.name = program.name,
                           .description = program.description,
                           .options = program.options,
                           .language = program.language};
  for (const Subcommand<G>& command : program.subcommands)
    usage.commands.push_back({command.name, command.help, command.options});
  for (const GameFormat<G>& format : program.formats) usage.choices += ", or " + format.name;
  words.erase(words.begin());
  return detail::app::run_with_arguments(usage, std::move(words), [&](const auto& arguments) {
    return detail::app::run_command(program, arguments);
  });
}

/// The same, with the arguments of `main`.
template <class G>
int run_program(Program<G> program, int argc, const char* const* argv) {
  return run_program(std::move(program), std::vector<std::string>(argv, argv + argc));
}

/// The same for a game that adds nothing: `return damier::run_program(MyGame{}, argc, argv);`.
template <class G>
int run_program(const G& game, int argc, const char* const* argv) {
  static_assert(NotatedGame<G>);
  constexpr bool can_wrap =
      detail::learn::Learnable<G> && !HasWithWeights<G> && !std::is_final_v<G>;
  if constexpr (can_wrap) {
    return run_program(Trainable<G>(game), argc, argv);
  } else {
    return run_program(Program<G>{.make = [&](const OptionValues&) { return game; }}, argc, argv);
  }
}

}  // namespace damier
