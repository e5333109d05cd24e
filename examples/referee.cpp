// A round robin between outside programs.
#include <damier/cli/referee.hpp>
#include <damier/console/reversi.hpp>
#include <damier/protocols/gomocup_client.hpp>
#include <damier/protocols/reversi_clients.hpp>
#include <damier/protocols/reversi_files.hpp>

#include "in_a_row.hpp"
#include "library/breakthrough.hpp"
#include "library/draughts.hpp"
#include "library/hex.hpp"
#include "pursuit.hpp"

namespace {

template <class G>
damier::Program<G> plain(const std::string& name) {
  return {.name = name, .make = [](const damier::OptionValues&) { return G{}; }};
}

}  // namespace

int main(int argc, char** argv) {
  using namespace damier;
  Program<Reversi> reversi = plain<Reversi>("reversi");
  reversi.view = [](const auto& game, const auto& options, const auto&) {
    return console_view(game, options);
  };
  reversi.formats = reversi_formats<Reversi>();
  reversi.protocols = {gtp_client<Reversi>(), nboard_client<Reversi>()};
  Program<InARow> in_a_row = in_a_row_program();
  in_a_row.protocols = {gomocup_client()};
  return run_referee(argc, argv, reversi, in_a_row, pursuit_program(),
                     plain<Breakthrough>("breakthrough"), plain<Draughts>("draughts"),
                     plain<Hex>("hex"));
}
