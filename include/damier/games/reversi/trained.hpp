// Reversi at full strength. Only this header includes the shipped weights.
#pragma once

#include <damier/games/reversi/detail/shipped_weights.hpp>
#include <damier/games/reversi/pattern_reversi.hpp>

namespace damier {

/// Reversi with the shipped pattern weights. Each call decodes them, so keep or copy the result.
inline PatternReversi trained_reversi() {
  return PatternReversi(detail::from_base64(detail::reversi::shipped_weights));
}

}  // namespace damier
