// Solves a whole game once, keeps it in a file, and opens that again.
#pragma once

#include <damier/tables/detail/table_maker.hpp>

namespace damier {

/// Opens a table without reading it whole. It keeps up to `megabytes` of what it reads in memory.
/// Throws `InputError` for a file that is of another game, cut short or damaged.
inline std::shared_ptr<const Tablebase> open_tablebase(const AnyGame& game,
                                                       const std::filesystem::path& file,
                                                       std::size_t megabytes = 4096) {
  return std::make_shared<const detail::OpenedTable>(game, file, megabytes);
}

/// Solves all that `root` can reach, or with the index hooks all that they number up to its tier,
/// and writes the values to a file. If that already holds them, it is only checked, unless
/// `overwrite` is set.
///
/// Returns the table; or null, if it was stopped. Throws `std::length_error` if the game is too
/// large for the memory, and `InputError` if another file is in the way.
template <CheckedGame G>
std::shared_ptr<const Tablebase> make_tablebase(const G& game, const PositionOf<G>& root,
                                                const std::filesystem::path& file,
                                                const TableOptions& options = {}) {
  static_assert(!std::same_as<G, AnyGame> && detail::positions_maker<G>() != nullptr,
                "damier: a table needs the game's own type, with `key`");
  const AnyGame any(game);
  const AnyPosition position(std::in_place, root);
  if (!detail::TableMaker(any, position, detail::positions_maker<G>(), file, options).make())
    return nullptr;
  return open_tablebase(any, file, options.megabytes);
}

}  // namespace damier
