// The program of Pig for three, or more.
#include <damier/cli/program.hpp>

#include "party_pig_program.hpp"

int main(int argc, char** argv) {
  return damier::run_program(party_pig_program<PartyPig>(), argc, argv);
}
