#include "hex.hpp"

#include <damier/cli/program.hpp>

int main(int argc, char** argv) { return damier::run_program(Hex{}, argc, argv); }
