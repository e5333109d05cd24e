// The common half of `run_trainer`.
#pragma once

#include <damier/cli/commands/train.hpp>
#include <damier/cli/detail/entry.hpp>
#include <damier/cli/detail/linkage.hpp>

namespace damier::detail::app {

inline constexpr int usual_generations = 40;

inline int run_generations(const AnyProgram& program, const Arguments& arguments) {
  const Interruption interruption;
  const fs::path folder = arguments.train.folder;
  const auto path_of = [&](int number) {
    return folder / (program.name + "-" + std::to_string(number) + ".weights");
  };
  const AnyGame game = program.with_code(program.make({}));
  TrainOptions options = train_options(arguments);
  options.folder /= program.name;
  options.stop = interruption.token();

  // The generations of release 1.0 stay as they are, and new ones go on from the last.
  int earlier = 0;
  while (fs::exists(path_of(earlier + 1))) {
    const std::string file = read_file(path_of(earlier + 1), 64);
    if (file.starts_with(learn::weights_kind)) break;
    with_error_source(path_of(++earlier), [&] { return with_weights(game, file); });
    options.weights = file;
  }
  options.generations = options.generations.value_or(usual_generations) - earlier;
  options.report = [&](const Generation& row, std::string_view weights) {
    write_file(path_of(earlier + row.number), weights);
  };
  const Training training = *options.generations > 0 ? train_aloud(program, game, options, false)
                                                     : Training{{}, options.weights};
  if (training.waits || interruption.status() != 0) return interruption.status();
  write_file(
      folder / "shipped_weights.hpp",
      embedding_header("damier::detail::" + program.name + "::shipped_weights", training.weights));
  return 0;
}

// NOLINTNEXTLINE(misc-definitions-in-headers): one unit includes it, or else it is inline.
DAMIER_DETAIL_CLI_LINKAGE int run_any_trainer(const std::vector<AnyProgram>& programs,
                                              std::vector<std::string> words) {
  Usage usage{.kind = Usage::Kind::trainer,
              .name = "train",
              .description = "Trains a game's weights by self-play."};
  for (const AnyProgram& program : programs)
    usage.choices.append(usage.choices.empty() ? "" : " or ").append(program.name);
  return run_with_arguments(usage, std::move(words), [&](const Arguments& arguments) {
    for (const AnyProgram& program : programs) {
      if (arguments.game == program.name) return run_generations(program, arguments);
    }
    throw InputError("the game is " + in_quotes(arguments.game) + ", not " + usage.choices);
  });
}

}  // namespace damier::detail::app
