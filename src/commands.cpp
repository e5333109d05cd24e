// The commands of every game's program, which `damier::cli` compiles once.
#include <damier/cli/detail/dispatch.hpp>
