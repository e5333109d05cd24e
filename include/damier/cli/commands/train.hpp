// `train` and `embed`: a game's weights, learnt by self-play and put into a header.
#pragma once

#include <damier/cli/commands/book.hpp>
#include <damier/cli/detail/open_table.hpp>
#include <damier/learn/embed.hpp>
#include <damier/learn/options.hpp>
#include <damier/report/plots.hpp>
#include <damier/report/text_table.hpp>
#include <damier/system/interruption.hpp>

#ifndef DAMIER_CLI_COMPILED
#include <damier/cli/detail/learning.hpp>
#endif

namespace damier::detail::app {

#ifdef DAMIER_CLI_COMPILED
Training run_training(const AnyGame& game, const TrainOptions& options,
                      learn::FitterMaker make_fitter);
#endif

inline TrainOptions train_options(const Arguments& arguments) {
  const TrainArguments& train = arguments.train;
  return {.folder = train.folder,
          .time = train.seconds ? std::optional(Seconds(*train.seconds)) : std::nullopt,
          .generations = train.generations,
          .threads = arguments.engine.threads.value_or(core_count()),
          .seed = arguments.engine.seed,
          .scale = train.scale,
          .nodes = arguments.engine.nodes,
          .shard = static_cast<int>(arguments.shard.index),
          .shards = static_cast<int>(arguments.shard.count)};
}

// Prints a row for each generation, after any report that the options have.
inline Training train_aloud(const AnyProgram& program, const AnyGame& game, TrainOptions options,
                            bool tsv) {
  std::optional<TextTable> table;
  options.report = [&, report = options.report](const Generation& row, std::string_view weights) {
    if (report) report(row, weights);
    if (!table) {
      table.emplace(std::vector<Column>{{"generation", 10},
                                        {"games", 9},
                                        {"error", 6},
                                        {"against_best", 12},
                                        {"against_start", 13},
                                        {"kept", 4},
                                        {"seconds", 8}},
                    tsv);
    }
    const auto percent = [tsv](const Tally& tally) {
      return format_fixed(100 * tally.score(), 0) + (tsv ? "" : "%");
    };
    table->add({std::to_string(row.number), std::to_string(row.games), format_fixed(row.error, 3),
                percent(row.against_best), percent(row.against_start), row.kept ? "yes" : "no",
                format_fixed(row.time.count(), 1)});
  };
  Training training = run_training(game, options, program.code.make_fitter);
  const std::string next = "generation " + std::to_string(training.generations.size() + 1);
  if (training.waits) {
    warn(next + " waits for other shards: run this again when they are done");
  } else if (training.generations.empty()) {
    warn(next + " is not finished, so nothing is learnt yet: run this again to go on");
  }
  return training;
}

// The same command is to go on later, so it may replace its own picture.
inline bool is_training_plot(const fs::path& path) {
  std::error_code ignored;
  return fs::is_regular_file(path, ignored) && fs::file_size(path, ignored) < 1 << 20 &&
         read_file(path, 1).find(training_caption) != std::string::npos;
}

// A damaged file names no options, and the trainer writes it again.
inline void require_same_options(const Setup& setup, const fs::path& weights) {
  std::optional<std::string> options;
  try {
    options = read_bytes_with(weights, learn::options_in);
  } catch (const InputError&) {
    return;
  }
  with_error_source(weights, [&] { setup.require_options(options); });
}

inline int run_train(const Setup& setup, const Arguments& arguments) {
  if (setup.program.code.make_fitter == nullptr || !takes_weights(setup.game))
    throw InputError("train: " + why_no_weights(setup.game));
  std::error_code ignored;  // The picture may lie in the folder. If that fails, `train` says why.
  fs::create_directories(arguments.train.folder, ignored);
  if (!arguments.svg.empty())
    require_writable(arguments.svg, arguments.overwrite || is_training_plot(arguments.svg));
  const Interruption interruption;
  TrainOptions options = train_options(arguments);
  options.stop = interruption.token();
  if (!options.time && !options.generations) options.time = Seconds(300);
  if (!arguments.engine.weights.empty()) options.weights = read_file(arguments.engine.weights, 64);
  const auto table = open_table(setup, arguments.engine.table);
  options.tablebase = table.get();
  options.game_options = setup.options_to_store();
  const fs::path best = options.folder / "best.weights";
  if (fs::exists(best) && fs::exists(options.folder / "about")) require_same_options(setup, best);
  const Training training = train_aloud(setup.program, setup.game, options, arguments.tsv);
  if (!arguments.svg.empty())
    write_file(arguments.svg, plot_training(setup.program.name, training.generations));
  if (!training.improved) {
    const std::string news = "No network has beaten the game as it was given yet, so " +
                             printable(best.string()) + " plays just as that does.";
    if (arguments.tsv) warn(news);
    if (!arguments.tsv) std::cout << '\n' << news << '\n';
  }
  if (!arguments.tsv && !training.waits)
    std::cout << "\nTo play: --weights " << printable(best.string()) << '\n';
  flush_output();
  return interruption.status();
}

inline int run_embed(const Setup& setup, const Arguments& arguments) {
  // A wrong file is better found now than in the program.
  const std::string contents = read_file(arguments.files[0], 64);
  if (contents.starts_with(book_kind)) {
    open_book(setup, arguments.files[0]);
  } else {
    setup.with_weights(arguments.files[0]);
  }
  std::cout << embedding_header(arguments.train.constant, contents);
  flush_output();
  return 0;
}

}  // namespace damier::detail::app
