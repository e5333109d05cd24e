// Kept for programs of version 1.0. It holds nothing public.
#pragma once

#include <damier/games/reversi/detail/weights.hpp>
