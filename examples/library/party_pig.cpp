// The program of Pig for three.
#include "party_pig.hpp"

#include <damier/cli/program.hpp>

int main(int argc, char** argv) { return damier::run_program(PartyPig{}, argc, argv); }
