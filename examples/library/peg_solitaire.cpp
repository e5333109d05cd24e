// Peg solitaire's program.
#include "peg_solitaire.hpp"

#include <damier/cli/program.hpp>

int main(int argc, char** argv) { return damier::run_program(PegSolitaire{}, argc, argv); }
