// The common half of every program, for a build that does not use CMake's `damier::cli`. Define
// DAMIER_CLI_COMPILED in every unit, and include this in exactly one. The others then compile only
// their games. For the quick build, define DAMIER_QUICK too.
#pragma once

#include <damier/cli/commands/table.hpp>
#include <damier/cli/detail/dispatch.hpp>
#include <damier/cli/detail/learning.hpp>
#include <damier/cli/detail/parser.hpp>
#include <damier/cli/detail/referee_main.hpp>
#include <damier/cli/detail/trainer_main.hpp>

#ifdef DAMIER_QUICK
#include <damier/cli/detail/quick.hpp>
#endif
