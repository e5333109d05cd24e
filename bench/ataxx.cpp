// The program of Ataxx, a game of flipping with many moves, for bench/learning.
#include "ataxx.hpp"

#include <damier/cli/program.hpp>

int main(int argc, char** argv) { return damier::run_program(Ataxx{}, argc, argv); }
