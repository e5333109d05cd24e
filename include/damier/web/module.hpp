// A game as a WebAssembly module for the web page. CMake's `damier_add_page` writes the one line
// that uses this. It defines `DAMIER_PAGE_WEIGHTS` and `DAMIER_PAGE_TABLE` for a module that gets
// such a file, so that no other carries their code.
#pragma once

#include <cstdio>
#include <damier/core/grid.hpp>
#include <damier/nnue/weight_file.hpp>
#include <damier/search/with_searches.hpp>

#ifdef DAMIER_PAGE_WEIGHTS
#include <damier/learn/evaluator.hpp>
#endif
#ifdef DAMIER_PAGE_TABLE
#include <damier/tables/detail/opened_table.hpp>
#endif

// The hot loops are above. The rest is compiled for size, since every visitor must fetch it.
#ifdef __EMSCRIPTEN__
#pragma clang attribute push(__attribute__((minsize)), apply_to = function)
#endif
#include <damier/web/detail/service.hpp>
#ifdef __EMSCRIPTEN__
#pragma clang attribute pop
#endif

namespace damier::detail::web {

template <class G>
Service service_of(Program<G> program, const char* name) {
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
  return {app::erase_program(program, {searches_for<G>()}), page_hooks_of<G>(), open_table,
          [](const std::string& line) { std::puts(line.c_str()); }};
}

template <Game G>
Service service_of(const G& game, const char* name) {
#ifdef DAMIER_PAGE_WEIGHTS
  if constexpr (learn::Learnable<G> && !HasWithWeights<G>)
    return service_of(Trainable<G>(game), name);
  else
#endif
    return service_of(Program<G>{.make = [game](const OptionValues&) { return game; }}, name);
}

}  // namespace damier::detail::web

/// `DAMIER_WEB_MODULE("hex", Hex{})`, of a game or of a `Program`. It defines the function that the
/// page calls, which answers on standard output.
#define DAMIER_WEB_MODULE(name, ...)                                            \
  extern "C" void damier_answer(const char* request, std::size_t size) {        \
    static auto service = ::damier::detail::web::service_of(__VA_ARGS__, name); \
    service.answer({request, size});                                            \
  }
