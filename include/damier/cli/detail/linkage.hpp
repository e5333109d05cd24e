// The few functions through which a main enters the common half of its program.
#pragma once

#include <damier/core/detail/compiler.hpp>

// With DAMIER_CLI_COMPILED, they are defined in units of their own, and a main only declares them.
#ifdef DAMIER_CLI_COMPILED
#define DAMIER_DETAIL_CLI_LINKAGE
#else
#define DAMIER_DETAIL_CLI_LINKAGE inline
#endif
