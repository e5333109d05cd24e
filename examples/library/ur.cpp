// The Royal Game of Ur's program.
#include <damier/cli/program.hpp>

#include "ur_program.hpp"

int main(int argc, char** argv) {
  return damier::run_program(ur_program<damier::Trainable<Ur>>(), argc, argv);
}
