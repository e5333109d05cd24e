// The command-line parser, which `damier::cli` compiles once.
#include <damier/cli/detail/parser.hpp>
