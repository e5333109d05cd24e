// `check`: the game's hooks, and whether they keep their contracts.
#pragma once

#include <damier/app/setup.hpp>
#include <damier/system/environment.hpp>
#include <damier/testing/check_game.hpp>
#include <iostream>

namespace damier::detail::app {

inline void print_hooks(const std::vector<HookInfo>& hooks) {
  std::cout << "Hooks found:";
  std::string_view purpose;
  for (const HookInfo& hook : hooks) {
    if (!hook.found) continue;
    if (std::exchange(purpose, hook.purpose) != hook.purpose)
      std::cout << '\n' << pad_left(hook.purpose, 9) << ':';
    std::cout << ' ' << hook.name;
  }
  std::cout << '\n';
  bool headed = false;
  for (const HookInfo& hook : hooks) {
    if (hook.found || hook.gain.empty()) continue;
    if (!std::exchange(headed, true)) std::cout << "Hooks that would help most:\n";
    std::cout << "  " << hook.name << ", for " << hook.gain << "\n      " << hook.signature << '\n';
  }
  flush_output();
}

inline int run_check(const Setup& setup, const Arguments& arguments) {
  print_hooks(setup.program.code.hooks);
  const auto fault =
      find_fault(setup.game,
                 {.games = arguments.check_games,
                  .seed = arguments.engine.seed.value_or(0),
                  .time = Seconds(arguments.engine.milliseconds.value_or(5000) / 1000)},
                 setup.program.code.check_experts);
  std::cout << (fault ? "Fault in " + printable(fault->message) : "No fault found.") << '\n';
  flush_output();
  return fault ? bad_line_status : 0;
}

}  // namespace damier::detail::app
