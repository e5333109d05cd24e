// The program of Reversi for three or four.
#include <damier/cli/program.hpp>

#include "four_colours_program.hpp"

int main(int argc, char** argv) {
  return damier::run_program(four_colours_program<damier::Trainable<FourColours>>(), argc, argv);
}
