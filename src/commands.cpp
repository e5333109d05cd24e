// The commands of every game's program, which `damier::cli` compiles once.
#include <damier/cli/detail/dispatch.hpp>
#include <damier/cli/detail/referee_main.hpp>
#include <damier/cli/detail/trainer_main.hpp>
