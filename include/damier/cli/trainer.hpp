// A program that trains several games, and keeps the weights of every generation. It needs CLI11.
#pragma once

#include <damier/cli/detail/game_code.hpp>
#include <damier/cli/setup.hpp>

#ifndef DAMIER_CLI_COMPILED
#include <damier/cli/detail/trainer_main.hpp>
#endif

namespace damier {

#ifdef DAMIER_CLI_COMPILED
namespace detail::app {
int run_any_trainer(const std::vector<AnyProgram>& programs, std::vector<std::string> words);
}  // namespace detail::app
#endif

/// Runs the command line `train GAME FOLDER`, where GAME is a program's name. The folder gets
/// `GAME-N.weights` for each generation, and the best as a header in the form that damier ships.
template <HasWithWeights... Games>
int run_trainer(int argc, const char* const* argv, const Program<Games>&... programs) {
  using namespace detail::app;
  return run_any_trainer({erase_program(programs, code_for<Games>())...},
                         {argv + std::min(argc, 1), argv + argc});
}

}  // namespace damier
