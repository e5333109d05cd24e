// A game as a WebAssembly module for the web page. CMake's `damier_add_page` writes the one line
// that uses this. It defines `DAMIER_PAGE_WEIGHTS` and `DAMIER_PAGE_TABLE` for a module that gets
// such a file, so that no other carries their code.
#pragma once

#include <damier/search/with_searches.hpp>
#include <damier/web/detail/seam.hpp>

#ifdef DAMIER_PAGE_WEIGHTS
#include <damier/learn/evaluator.hpp>
#endif
#ifdef DAMIER_PAGE_TABLE
#include <damier/tables/detail/opened_table.hpp>
#endif

namespace damier::detail::web {

template <class G>
Server server_of(Program<G> program, const char* name) {
#ifdef DAMIER_PAGE_WEIGHTS
  static_assert(
      HasWithWeights<G>,
      "damier: WEIGHTS needs a game with a grid or `features`, or a `Program<Trainable<Game>>`");
#endif
  TableOpener open_table = nullptr;  // NOLINT(misc-const-correctness): only without the #ifdef.
#ifdef DAMIER_PAGE_TABLE
  open_table = [](const app::Setup& setup,
                  const fs::path& path) -> std::shared_ptr<const Tablebase> {
    return std::make_shared<const OpenedTable>(
        setup.game, path, 64, nullptr,
        [&](const std::optional<std::string>& options) { setup.require_options(options); });
  };
#endif
  if (program.name.empty()) program.name = name;
  return serve(app::erase_program(program, {searches_for<G>()}), page_hooks_of<G>(), open_table);
}

template <Game G>
Server server_of(const G& game, const char* name) {
#ifdef DAMIER_PAGE_WEIGHTS
  if constexpr (learn::Learnable<G> && !HasWithWeights<G>)
    return server_of(Trainable<G>(game), name);
  else
#endif
    return server_of(Program<G>{.make = [game](const OptionValues&) { return game; }}, name);
}

}  // namespace damier::detail::web

/// `DAMIER_WEB_MODULE("hex", Hex{})`, of a game or of a `Program`. It defines the function that the
/// page calls, which answers on standard output.
#define DAMIER_WEB_MODULE(name, ...)                                                \
  extern "C" void damier_answer(const char* request, std::size_t size) {            \
    static const auto server = ::damier::detail::web::server_of(__VA_ARGS__, name); \
    server({request, size});                                                        \
  }
