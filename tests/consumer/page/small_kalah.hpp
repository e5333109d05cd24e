// The rules that the sample book and table are for.
#pragma once

#include "../../../examples/library/kalah_tables.hpp"

inline kalah::Tabled small_kalah() {
  kalah::Tabled game;
  game.seeds = 1;
  game.empty_capture = true;
  return game;
}
