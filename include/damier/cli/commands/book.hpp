// `book`, which makes an opening book, and `--book`, which plays from one.
#pragma once

#include <damier/app/setup.hpp>
#include <damier/cli/detail/open_table.hpp>
#include <damier/cli/detail/settings.hpp>
#include <damier/play/book_maker.hpp>
#include <damier/report/text_table.hpp>
#include <memory>

namespace damier::detail::app {

inline void require_bookable(const AnyGame& game) {
  refuse_payoffs(game, "a book", "it holds the scores of minimax, and no expected payoffs");
}

inline Book open_book(const Setup& setup, const std::string& path) {
  require_bookable(setup.game);
  return read_with(path, [&](std::istream& file) {
    Book book(setup.game, file);
    setup.require_options(tree_of(book).header.options);
    return book;
  });
}

// Version 1 does not say how deep its searches were.
inline bool has_unknown_depths(Book& book) {
  return std::ranges::any_of(tree_of(book).nodes(), [](const BookTree::Node& node) {
    return node.source == BookTree::Source::searched && node.search.move.empty() &&
           node.search.value.depth == 0;
  });
}

// Any score whose depth is known replaces such a one, which may have been the deeper.
inline void keep_copy_of_old_book(const fs::path& path) {
  int number = 2;
  while (fs::exists(numbered(path, number))) ++number;
  write_file(numbered(path, number), read_file(path, 64));
  warn(printable(path.string()) +
       " does not say how deep its scores are, so new ones replace them; a copy is kept as " +
       printable(numbered(path, number).string()));
}

// Unasked, only play at full strength has a book: the program's own, if it has one for these rules.
inline std::shared_ptr<const Book> book_for(Job job, const Setup& setup,
                                            const EngineArguments& engine) {
  const bool usual =
      job == Job::play && engine.level == max_level &&
      (engine.algorithm == Algorithm::automatic || engine.algorithm == Algorithm::alphabeta);
  if (engine.book == "off" || (engine.book.empty() && !usual)) return nullptr;
  if (!engine.book.empty() && engine.book != "on")
    return std::make_shared<const Book>(open_book(setup, engine.book));
  const std::string own = setup.program.book ? setup.program.book(setup.game) : "";
  if (!own.empty()) return std::make_shared<const Book>(setup.game, own);
  if (engine.book.empty()) return nullptr;
  throw InputError("--book on: this program has no book for these rules; give a book's file");
}

inline Settings settings_for(Job job, const Setup& setup, const EngineArguments& engine,
                             StopToken stop = {}) {
  Settings settings = settings_for(job, engine, std::move(stop));
  settings.book = book_for(job, setup, engine);
  use_table(setup, engine.table, settings);
  return settings;
}

inline int run_book(const Setup& setup, const Arguments& arguments) {
  require_bookable(setup.game);
  if (arguments.position) throw InputError("a book starts from the start, not from --position");
  const AnyGame& game = setup.game;
  const std::string& path = arguments.files[0];
  const BookArguments& asked = arguments.book;
  require_writable(path, true);
  std::error_code ignored;
  const bool goes_on = fs::exists(path, ignored) && fs::file_size(path, ignored) > 0;
  Book book = goes_on ? open_book(setup, path) : Book(game);
  tree_of(book).header.options = setup.options_to_store();
  const EngineArguments& engine = arguments.engine;
  const bool deepen = engine.depth || engine.nodes || engine.milliseconds;
  if ((deepen || !asked.parts.empty()) && has_unknown_depths(book)) keep_copy_of_old_book(path);
  for (const std::string& name : asked.parts) {
    Book part = open_book(setup, name);
    if (has_unknown_depths(part))
      warn(printable(name) + " does not say how deep its scores are, so they fill gaps only");
    book.merge(game, part);
  }

  const Interruption interruption;
  Settings settings = settings_for(Job::book, engine, interruption.token());
  use_table(setup, engine.table, settings);
  // A merge adds nothing else, unless more is asked for.
  const std::size_t usual = asked.prover ? SIZE_MAX : 1000;
  const std::size_t wanted =
      asked.positions.value_or(asked.parts.empty() || asked.prover ? usual : 0);
  const BookOptions options{.positions = wanted / arguments.shard.count,
                            .plies = asked.plies.value_or(asked.prover ? 1000 : 30),
                            .limits = settings.limits,
                            .options = settings.options,
                            .mistake = setup.program.mistake,
                            .prover = asked.prover,
                            .shard = arguments.shard.index - 1,
                            .shards = arguments.shard.count,
                            .deepen = deepen};
  const TextTable table({{"positions", 9}, {"seconds", 10}, {"state"}}, arguments.tsv);
  const Stopwatch stopwatch;
  Seconds saved_at{};
  const auto save = [&](const char* state) {
    write_file(path, book.file());
    saved_at = stopwatch.elapsed();
    table.add({std::to_string(book.size()), format_fixed(saved_at.count(), 1), state});
  };
  const bool complete = grow_book(game, book, options, [&] {
    if (stopwatch.elapsed() > saved_at + Seconds(10)) save("growing");
  });
  save(complete ? "complete" : "saved");
  return interruption.status();
}

}  // namespace damier::detail::app
