// 2048's program.
#include <damier/cli/program.hpp>

#include "2048_program.hpp"

int main(int argc, char** argv) {
  return damier::run_program(program_of_2048<damier::Trainable<Game2048>>(), argc, argv);
}
