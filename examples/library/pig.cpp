// Pig's program.
#include <damier/cli/program.hpp>

#include "pig_program.hpp"

int main(int argc, char** argv) { return damier::run_program(pig_program<Pig>(), argc, argv); }
