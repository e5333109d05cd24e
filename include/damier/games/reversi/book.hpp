// Reversi's shipped opening book. Only this header includes it.
#pragma once

#include <damier/core/detail/packing.hpp>
#include <damier/games/reversi/detail/shipped_book.hpp>
#include <string>

namespace damier {

/// The contents of the book's file: `Book book(game, reversi_book());`.
inline std::string reversi_book() { return detail::from_base64(detail::reversi::shipped_book); }

}  // namespace damier
