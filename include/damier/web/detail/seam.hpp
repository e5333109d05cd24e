// What a game's own unit hands to the service. That knows no game, so a page compiles it once for
// all its modules, and for size.
#pragma once

#include <damier/app/setup.hpp>
#include <functional>

namespace damier::detail::web {

// The hooks of `core/hooks/page.hpp`. Each is null if the game lacks it.
struct PageHooks {
  template <class Result>
  using Hook = Result (*)(const AnyGame&, const AnyPosition&);

  Hook<std::vector<PageCounter>> counters = nullptr;
  Hook<PageTiles> tiles = nullptr;
  Hook<std::vector<PageWay<AnyMove>>> ways = nullptr;
};

template <class G>
PageHooks page_hooks_of() {
  PageHooks hooks;
  if constexpr (HasPageCounters<G>) {
    hooks.counters = [](const AnyGame& game, const AnyPosition& position) {
      return game.as<G>().page_counters(position.as<PositionOf<G>>());
    };
  }
  if constexpr (HasPageTiles<G>) {
    hooks.tiles = [](const AnyGame& game, const AnyPosition& position) {
      return game.as<G>().page_tiles(position.as<PositionOf<G>>());
    };
  }
  if constexpr (HasPageWays<G>) {
    hooks.ways = [](const AnyGame& game, const AnyPosition& position) {
      std::vector<PageWay<AnyMove>> ways;
      for (auto& way : game.as<G>().page_ways(position.as<PositionOf<G>>()))
        ways.push_back({{std::in_place, way.move}, std::move(way.cells)});
      return ways;
    };
  }
  return hooks;
}

// Null in a module without a table, which is then spared that code.
using TableOpener = std::shared_ptr<const Tablebase> (*)(const app::Setup&, const fs::path&);

// It is given a request, and answers on standard output.
using Server = std::function<void(std::string_view)>;

// Defined in the one unit that includes `service.hpp` with `DAMIER_PAGE_SERVICE`.
Server serve(app::AnyProgram program, PageHooks hooks, TableOpener open_table);

}  // namespace damier::detail::web
