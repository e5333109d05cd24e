// The program of Amazons, a game with over a thousand moves to choose from, for bench/learning.
#include "amazons.hpp"

#include <damier/cli/program.hpp>

int main(int argc, char** argv) { return damier::run_program(Amazons{}, argc, argv); }
