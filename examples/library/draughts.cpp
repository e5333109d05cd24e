#include "draughts.hpp"

#include <damier/cli/program.hpp>

int main(int argc, char** argv) { return damier::run_program(Draughts{}, argc, argv); }
