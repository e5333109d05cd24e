// Reversi: the rules, a simple evaluation and the notation.
// The trained evaluation is in <damier/games/reversi/trained.hpp>.
#pragma once

#include <damier/games/reversi/notation.hpp>
#include <damier/games/reversi/rules.hpp>
