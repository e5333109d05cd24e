// The thief and the smuggler: the console game and the subcommands.
#include "pursuit.hpp"

#include <damier/cli/program.hpp>

int main(int argc, char** argv) { return damier::run_program(pursuit_program(), argc, argv); }
