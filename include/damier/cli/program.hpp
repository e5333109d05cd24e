// A whole program for any game: the console, and every subcommand. It needs CLI11.
#pragma once

#include <damier/cli/detail/game_code.hpp>
#include <damier/cli/setup.hpp>
#include <damier/learn/embed.hpp>

#ifndef DAMIER_CLI_COMPILED
#include <damier/cli/detail/dispatch.hpp>
#endif

namespace damier {

#ifdef DAMIER_CLI_COMPILED
namespace detail::app {
int run_any_program(AnyProgram program, std::vector<std::string> words);
int run_any_game(const AnyGame& game, GameCode code, int argc, const char* const* argv);
}  // namespace detail::app
#endif

/// Runs the command line, whose first word is the program's name, and returns the exit status: 0
/// when done, 1 after bad input, 2 for bad usage and 130 after Ctrl-C. It owns the standard streams
/// and the signals, so call it from `main`.
template <class G>
int run_program(const Program<G>& program, std::vector<std::string> words) {
  using namespace detail::app;
  return run_any_program(erase_program(program, code_for<G>()), std::move(words));
}

/// The same, with the arguments of `main`.
template <class G>
int run_program(const Program<G>& program, int argc, const char* const* argv) {
  return run_program(program, std::vector<std::string>(argv, argv + argc));
}

/// The same for a game that adds nothing: `return damier::run_program(MyGame{}, argc, argv);`.
template <class G>
int run_program(const G& game, int argc, const char* const* argv) {
  static_assert(NotatedGame<G>);
  using namespace detail::app;
  constexpr bool can_learn =
      detail::learn::Learnable<G> && !HasWithWeights<G> && !std::is_final_v<G>;
  if constexpr (can_learn && (!is_quick_build || HasLearning<G>)) {
    return run_any_game(Trainable<G>(game), code_for<Trainable<G>>(), argc, argv);
  } else {
    return run_any_game(game, code_for<G, can_learn>(), argc, argv);
  }
}

}  // namespace damier
