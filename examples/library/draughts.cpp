#include <damier/cli/program.hpp>

#include "draughts_endings.hpp"

int main(int argc, char** argv) { return damier::run_program(DraughtsEndings{}, argc, argv); }
