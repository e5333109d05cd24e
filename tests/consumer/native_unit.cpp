#include "native_unit.hpp"

damier::Reversi::Position apply_natively(const damier::Reversi::Position& position, int move) {
  return damier::Reversi::apply(position, move);
}
