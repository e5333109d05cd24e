// `--table`.
#pragma once

#include <damier/app/setup.hpp>
#include <damier/system/environment.hpp>
#include <damier/tables/detail/opened_table.hpp>

namespace damier::detail::app {

// Null without a path.
inline std::shared_ptr<const Tablebase> open_table(const Setup& setup, const std::string& path) {
  if (path.empty()) return nullptr;
  return std::make_shared<const OpenedTable>(
      setup.game, path, machine_megabytes() / 4, use_large_pages,
      [&](const std::optional<std::string>& options) { setup.require_options(options); });
}

inline void use_table(const Setup& setup, const std::string& path, Settings& settings) {
  settings.tablebase = open_table(setup, path);
  settings.options.tablebase = settings.tablebase.get();
}

}  // namespace damier::detail::app
