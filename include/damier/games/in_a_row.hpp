// N-in-a-row: the rules, the evaluation and the notation.
#pragma once

#include <damier/games/in_a_row/notation.hpp>
#include <damier/games/in_a_row/rules.hpp>
