// Trains the weights that Reversi and N-in-a-row ship with.
#include <damier/cli/trainer.hpp>
#include <damier/games/in_a_row.hpp>
#include <damier/games/reversi/trained.hpp>

int main(int argc, char** argv) {
  using namespace damier;
  const Program<PatternReversi> reversi{
      .name = "reversi", .make = [](const OptionValues&) { return trained_reversi(); }};
  const Program<InARow> in_a_row{.name = "in_a_row",
                                 .make = [](const OptionValues&) { return InARow(); }};
  return run_trainer(argc, argv, reversi, in_a_row);
}
