// The command-line parser, compiled once for all the programs.
#include <damier/cli/compiled.hpp>
