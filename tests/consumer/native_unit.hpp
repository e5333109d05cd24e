#pragma once

#include <damier/games/reversi.hpp>

damier::Reversi::Position apply_natively(const damier::Reversi::Position& position, int move);
