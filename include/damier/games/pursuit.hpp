// Pursuit: the rules, mazes and the notation.
#pragma once

#include <damier/games/pursuit/maze.hpp>
#include <damier/games/pursuit/rules.hpp>
