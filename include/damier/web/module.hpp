// A game as a WebAssembly module for the web page. CMake's `damier_add_page` writes the one line
// that uses this.
#pragma once

#include <cstdio>
#include <damier/web/detail/service.hpp>

namespace damier::detail::web {

template <class G>
Service service_of(Program<G> program, const char* name) {
  static_assert(!HasPayoffs<G>, "damier: a web page is only for two players without dice");
  static_assert(HasGrid<G>, "damier: a web page needs the hooks `rows`, `columns` and `piece_at`");
  if (program.name.empty()) program.name = name;
  return {app::erase_program(program, {searches_for<G>()}),
          [](const std::string& line) { std::puts(line.c_str()); }};
}

template <Game G>
Service service_of(const G& game, const char* name) {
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
