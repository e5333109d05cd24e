// Optional, for a project with several programs: define DAMIER_CLI_COMPILED in every unit, and
// include this in exactly one. The others are then spared CLI11.
#pragma once

#include <damier/cli/detail/parser.hpp>
