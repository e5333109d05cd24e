// Reads the command line. It is the only header that includes CLI11.
#pragma once

#include <damier/app/arguments.hpp>
#include <damier/cli/detail/linkage.hpp>

#if !__has_include(<CLI/CLI.hpp>)
#include "damier's cli layer needs CLI11: on Debian, install libcli11-dev"
#endif

#include <CLI/CLI.hpp>
#include <algorithm>
#include <damier/balance/options.hpp>
#include <damier/console/detail/answers.hpp>
#include <damier/core/detail/text.hpp>
#include <damier/core/hooks/tables.hpp>
#include <damier/core/version.hpp>
#include <iostream>

namespace damier::detail::app {

// Every option takes text, and has a small function to read it: that gives one kind of message,
// and spares CLI11's templates.
inline CLI::Option* add(CLI::App& app, const std::string& name, const std::string& value,
                        const std::string& help,
                        const std::function<void(const std::string&)>& read) {
  const auto guarded = [=](const CLI::results_t& texts) {
    try {
      std::ranges::for_each(texts, read);
    } catch (const InputError& error) {
      throw CLI::ValidationError(name, error.what());
    }
    return true;
  };
  return app.add_option(name, CLI::callback_t(guarded), help)->type_name(value);
}

CLI::Option* add_text(CLI::App& app, const std::string& name, const std::string& value,
                      const std::string& help, auto& target) {
  return add(app, name, value, help, [&target](const std::string& text) { target = text; });
}

template <class Number>
Number read_within(std::string_view text, Number least, Number most) {
  std::optional<Number> number;
  if constexpr (std::is_integral_v<Number>) {
    number = parse_integer<Number>(text);
  } else {
    number = parse_decimal(text);
  }
  if (number && *number >= least && *number <= most) return *number;
  const auto whole = [](Number value) {
    return std::is_integral_v<Number> ? std::to_string(value)
                                      : std::to_string(static_cast<long long>(value));
  };
  throw InputError(in_quotes(text) + " is not a number within the limits, " + whole(least) +
                   " to " + whole(most));
}

template <class Number>
CLI::Option* add_number(CLI::App& app, const std::string& name, const std::string& help,
                        auto& target, Number least, Number most) {
  return add(app, name, "N", help, [&target, least, most](const std::string& text) {
    target = read_within(text, least, most);
  });
}

// The names are those of an enum's values, in order.
template <class Enum>
void add_choice(CLI::App& app, const std::string& name, const std::string& names,
                const std::string& help, auto& target) {
  add(app, name, names, help, [&target, names](const std::string& text) {
    const auto choices = split_words(names, "|");
    const auto found = std::ranges::find(choices, lower_case(text));
    if (found == choices.end()) throw InputError(in_quotes(text) + " is not one of " + names);
    target = static_cast<Enum>(found - choices.begin());
  });
}

inline std::pair<std::string_view, std::string_view> read_pair(std::string_view text,
                                                               std::string_view separator) {
  const auto parts = split_words(text, separator);
  if (parts.size() != 2)
    throw InputError(in_quotes(text) + " is not two numbers with '" + std::string(separator) +
                     "' between");
  return {parts[0], parts[1]};
}

// A program's own option keeps its name, though a later release may have come to use it.
inline bool is_free(const CLI::App& app, const std::string& name) {
  return app.get_option_no_throw(name) == nullptr;
}

inline void add_game_choice(CLI::App& app, GameChoice& choice, const std::string& number_option) {
  if (is_free(app, number_option)) {
    add(app, number_option, "N|N-M", "Of a file's games, only these", [&](const std::string& text) {
      const std::size_t dash = text.find('-');
      choice.first = read_within<std::size_t>(text.substr(0, dash), 1, INT32_MAX);
      choice.last = read_within<std::size_t>(text.substr(dash + 1), choice.first, INT32_MAX);
    });
  }
  if (is_free(app, "--player"))
    add_text(app, "--player", "NAME", "Only those of this player", choice.player);
  if (is_free(app, "--ply"))
    add_number<std::size_t>(app, "--ply", "Only their first moves", choice.plies, 0, INT32_MAX);
}

inline void add_seed(CLI::App& app, EngineArguments& engine) {
  add_number<std::uint64_t>(app, "--seed", "Fixes every random choice", engine.seed, 0, UINT64_MAX);
}

inline void add_threads(CLI::App& app, EngineArguments& engine) {
  add_number(app, "--threads", "Threads (default: every core; 1 in a match)", engine.threads, 1,
             max_threads);
}

inline void add_limits(CLI::App& app, EngineArguments& engine,
                       const std::array<const char*, 3>& help) {
  add_number(app, "--depth", help[0], engine.depth, 0, max_depth);
  add_number(app, "--time", help[1], engine.milliseconds, 0.0, 1e12)->type_name("MS");
  add_number<std::size_t>(app, "--hash", help[2], engine.megabytes, 0, max_table_megabytes)
      ->type_name("MB");
}

inline void add_engine(CLI::App& app, EngineArguments& engine) {
  add_choice<Algorithm>(
      app, "--algorithm", "random|static|minimax|alphabeta|mcts|auto",
      "How the computer chooses (default auto: alphabeta, or mcts without an evaluation)",
      engine.algorithm);
  add_number(app, "--level", "From 1, for a beginner, to 10 (the default)", engine.level, 1,
             max_level);
  add_limits(app, engine,
             {"The deepest search, in plies", "The most time for one search",
              "The size of the transposition table"});
  add_number<std::uint64_t>(app, "--nodes", "The most nodes in one search", engine.nodes, 0,
                            UINT64_MAX);
  add_number(app, "--game-time", "The computer's time for a whole game", engine.game_milliseconds,
             0.0, 1e12)
      ->type_name("MS");
  add_choice<Pruning>(app, "--pruning", "minimax|safe|selective", "What a search may skip",
                      engine.pruning);
  add_threads(app, engine);
  add_seed(app, engine);
  add_text(app, "--weights", "FILE", "A trained evaluation", engine.weights);
  if (is_free(app, "--book")) {
    add_text(app, "--book", "FILE|on|off",
             "The opening book (default: the program's own, in play at level 10)", engine.book);
  }
  if (is_free(app, "--table"))
    add_text(app, "--table", "FILE", "Exact values, from the command table", engine.table);
}

inline void add_shard(CLI::App& app, Shard& shard) {
  add(app, "--shard", "I/N", "Does the I-th of N parts, from 1", [&shard](const std::string& text) {
    const auto [index, count] = read_pair(text, "/");
    shard.count = read_within<std::size_t>(count, 1, 1'000'000);
    shard.index = read_within<std::size_t>(index, 1, shard.count);
  });
}

inline void add_own(CLI::App& app, const std::vector<ProgramOption>& options,
                    OptionValues& values) {
  for (const ProgramOption& own : options) {
    const bool named = own.name.starts_with('-');
    CLI::Option* option =
        named && own.value.empty()
            ? app.add_flag_callback(
                  own.name, [&values, name = own.name] { values.given[name]; }, own.help)
            : add(app, own.name, own.value, own.help,
                  [&values, name = own.name](const std::string& text) {
                    values.given[name] = text;
                  });
    option->required(!named);
    for (const std::string_view other : split_words(own.excludes))
      option->excludes(app.get_option(std::string(other)));
  }
}

inline void add_console(CLI::App& app, Arguments& arguments) {
  CLI::Option* players =
      add(app, "--players", "LETTERS", "Who plays each seat, as in ho: h a human, o the computer",
          [&](const std::string& text) {
            arguments.players = squeeze(text);
            if (arguments.players.empty()) throw InputError("it needs h or o for each seat");
          });
  app.add_flag("--draw-sides", arguments.draw_sides, "Draws your side for each game")
      ->excludes(players);
  app.add_flag("--assist", arguments.assist, "Allows hint, undo, scores and study");
  if (is_free(app, "--random-opening")) {
    add_number(app, "--random-opening",
               "Starts each game with so many random moves that leave it even",
               arguments.random_opening, 1, 100)
        ->type_name("PLIES");
  }
  if (is_free(app, "--real-dice"))
    app.add_flag("--real-dice", arguments.real_dice, "You roll the dice, and enter each roll");
  app.add_flag("--ponder", arguments.ponder, "The computer thinks while you do");
  add_choice<Language>(app, "--lang", "en|fr",
                       arguments.language == Language::french
                           ? "The console's language (default fr)"
                           : "The console's language (default en)",
                       arguments.language);
  add_text(app, "--record", "FILE", "Saves the game after every move", arguments.record);
  add_text(app, "--resume", "FILE", "Goes on with a saved game, and saves it there",
           arguments.resume);
}

inline CLI::Option* repeatable(CLI::Option* option) {
  return option->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
}

inline void add_files(CLI::App& command, const std::string& help, Arguments& arguments,
                      bool required, int most = 1) {
  add(command, "FILE", "", help, [&](const std::string& text) { arguments.files.push_back(text); })
      ->required(required)
      ->expected(1, most)
      ->allow_extra_args(most > 1);
}

inline void add_html(CLI::App& app, Arguments& arguments) {
  add_text(app, "--html", "FILE", "Writes a page: the standings, and each game to step through",
           arguments.match.html);
}

inline void add_match(CLI::App& app, Arguments& arguments, const std::string& engine_help) {
  MatchArguments& match = arguments.match;
  repeatable(add(app, "--engine", "TEXT", engine_help,
                 [&](const std::string& text) { match.commands.push_back(text); }));
  add_number(app, "--games", "Games for each pair (default 100)", match.games, 1, 1'000'000);
  add_number(app, "--parallel", "Games at a time", match.parallel, 1, max_threads);
  add_text(app, "--openings", "FILE", "One opening a line, or games; each is played twice",
           match.openings);
  add_shard(app, arguments.shard);
  add_html(app, arguments);
}

inline void add_referee(CLI::App& app, Arguments& arguments) {
  MatchArguments& match = arguments.match;
  add_match(app, arguments,
            "PROTOCOL:COMMAND, NAME=PROTOCOL:COMMAND or PROTOCOL[OPTION=VALUE,...]:COMMAND");
  repeatable(add(app, "--engines", "FOLDER", "Enters each program in it, by the line protocol",
                 [&](const std::string& text) { match.folders.push_back(text); }));
  add_text(app, "--logs", "FOLDER", "Keeps each game's dialogue and standard error", match.logs);
  add_text(app, "--results", "FILE", "Keeps each game's row, and goes on from those that are there",
           match.results);
  add_limits(
      app, arguments.engine,
      {"The depth, for engines that can be told it", "The most time for one move (default 5000)",
       "The memory, for engines that can be told it"});
  add_number<std::size_t>(app, "--memory",
                          "The most that a program may take (default 1024, and --hash)",
                          match.memory, 1, 1 << 30)
      ->type_name("MB");
  repeatable(add(app, "--writable", "[NAME=]FOLDER",
                 "Lets that engine, or all, write there too; else only in $HOME, a private folder",
                 [&](const std::string& text) { match.writable.push_back(text); }));
  add_text(app, "--check", "COMMAND", "Tests one program against the line protocol", match.check)
      ->excludes("--engine", "--engines");
}

inline void add_depth(CLI::App& app, Arguments& arguments) {
  DepthArguments& depth = arguments.depth;
  add_files(app, "One position a line; - is standard input", arguments, false);
  CLI::Option* random = add_number(app, "--random", "Measures so many positions of random play",
                                   depth.random_positions, 1, 10'000)
                            ->excludes("FILE");
  add_number(app, "--plies", "The length of that play (default 8)", depth.plies, 0, 1000)
      ->needs(random);
  add_number(app, "--repeats", "Times to measure each position", depth.repeats, 1, 1000);
  add_text(app, "--rows", "LIST",
           "Some of minimax,plain,alphabeta,selective,mcts; as in alphabeta:2 for two threads",
           depth.rows);
  add_text(app, "--svg", "FILE", "Plots it", arguments.svg);
}

// A subcommand's help: its own options, and then the program's common ones. CLI11's own either
// leaves the program's out or mixes all of them in, by its version.
class CommandHelp : public CLI::Formatter {
 public:
  explicit CommandHelp(const std::vector<CLI::Option*>& common)
      : common_(common.begin(), common.end()) {}

  std::string make_help(const CLI::App* command, std::string name,
                        CLI::AppFormatMode mode) const override {
    if (mode == CLI::AppFormatMode::Sub) return Formatter::make_help(command, name, mode);
    const std::vector<const CLI::Option*> inherited = command->get_parent()->get_options();
    const auto own = command->get_options([&](const CLI::Option* option) {
      return option->nonpositional() && std::ranges::count(inherited, option) == 0;
    });
    return make_description(command) + make_usage(command, name) + make_positionals(command) +
           make_group("Options", false, own) + make_group("Common options", false, common_);
  }

 private:
  std::vector<const CLI::Option*> common_;
};

inline void add_training(CLI::App& app, Arguments& arguments) {
  TrainArguments& train = arguments.train;
  add_text(app, "FOLDER", "", "Holds the weights, and all that it takes to go on", train.folder)
      ->required();
  add_number(app, "--generations", "Stops after this one", train.generations, 1, 1'000'000);
  add_number(app, "--scale", "Multiplies the number of games in each", train.scale, 0.0, 100.0);
  add_shard(app, arguments.shard);
}

inline void add_book(CLI::App& app, Arguments& arguments) {
  BookArguments& book = arguments.book;
  add_files(app, "The book, which is made or else added to", arguments, true);
  add_number<std::size_t>(app, "--positions", "Stops at so many (default 1000)", book.positions, 0,
                          2'000'000);
  add_number(app, "--plies", "The longest line (default 30)", book.plies, 0, 1000);
  add_choice<Player>(app, "--prove", "first|second",
                     "Proves this side's moves against every reply, until --nodes (default 50,000) "
                     "solve the rest",
                     book.prover);
  repeatable(add(app, "--merge", "FILE", "Takes in another book, such as a shard's",
                 [&](const std::string& text) { book.parts.push_back(text); }));
  add_shard(app, arguments.shard);
}

inline void add_balance(CLI::App& app, Arguments& arguments) {
  BalanceArguments& balance = arguments.balance;
  add_number(app, "--games", "Games for the main measures (default: as many as there is time for)",
             balance.games, 1, max_balance_games);
  repeatable(add(app, "--vary", "NAME=VALUE,...",
                 "Compares these values of one of the game's options; give it twice for a grid",
                 [&](const std::string& text) { balance.varied.push_back(text); }));
  add_text(app, "--html", "FILE", "Writes a page: plots, heat maps, and games to step through",
           arguments.match.html);
  const CLI::App& program = *app.get_parent();
  if (is_free(program, "--seconds")) {
    add_number(app, "--seconds", "About how long it takes, without --games (default 30)",
               balance.seconds, 0.0, 1e8);
  }
  if (is_free(program, "--cut-off")) {
    add_number(app, "--cut-off",
               "Gives up a game after so many moves (default: 50 random games' worth)",
               balance.cut_off, 1, max_cut_off);
  }
  if (is_free(program, "--records")) {
    add_text(app, "--records", "FILE", "Saves the game that shows each flaw, and then the samples",
             balance.records);
  }
}

inline void add_study(CLI::App& app, Arguments& arguments, const Usage& usage) {
  const std::string files = "Records, lists of moves" + usage.choices;
  CLI::App& review = *app.add_subcommand("review", "Marks the mistakes in a game");
  add_files(review, files, arguments, true);
  add_text(review, "--svg", "FILE", "Draws the evaluation and the final board", arguments.svg);
  review.add_flag("--summary", arguments.summary,
                  "Prints a row for each player, not for each move");
  const auto is_own = [&](const char* name) {
    return std::ranges::count(usage.commands, name, &Usage::Command::name) > 0;
  };
  if (!is_own("games")) {
    CLI::App& games = *app.add_subcommand("games", "Lists the games of a file, or converts them");
    add_files(games, files, arguments, true);
    add_text(games, "--to", "FORMAT", "Prints each as a transcript, a record, or such as sgf",
             arguments.to);
  }
  if (!is_own("book")) add_book(*app.add_subcommand("book", "Makes an opening book"), arguments);
  if (!is_own("balance")) {
    add_balance(
        *app.add_subcommand("balance", "Tells whether the game is fair, and what may be broken"),
        arguments);
  }
  if (!is_own("table")) {
    CLI::App& table = *app.add_subcommand("table", "Solves the whole game, and keeps the values");
    add_files(table, "The table. After a break, the same command goes on with it", arguments, true);
    add_number(table, "--tiers", "Only the endings, up to this tier", arguments.top_tier, 0,
               max_tier);
    add_shard(table, arguments.shard);
  }
}

inline void add_commands(CLI::App& app, Arguments& arguments, const Usage& usage) {
  app.fallthrough()->require_subcommand(0, 1);
  add_number(*app.add_subcommand("perft", "Counts move sequences"), "DEPTH", "The longest",
             arguments.perft_depth, 1, max_depth)
      ->required();
  add_number(*app.add_subcommand("analyze", "Searches, and prints each depth"), "--lines",
             "The best so many moves", arguments.lines, 1, 1000);
  CLI::App& solve = *app.add_subcommand("solve", "Finds exact values");
  add_files(solve, "One position a line; - is standard input", arguments, false);
  CLI::Option* weak = solve.add_flag("--weak", arguments.weak, "Finds only win, loss or draw");
  solve.add_flag("--pv", arguments.pv, "Adds the whole line of best play")->excludes(weak);
  add_number(solve, "--lines", "The value of each of the best so many moves", arguments.lines, 1,
             1000);
  add_shard(solve, arguments.shard);
  add_depth(*app.add_subcommand("depth", "Measures the cost of each depth"), arguments);
  CLI::App& match = *app.add_subcommand("match", "Plays two settings against each other");
  add_match(match, arguments,
            "One side: settings, as in level=3,time=50,name=weak, or an outside engine, as in "
            "ugi:COMMAND or uci[NAME=VALUE]:COMMAND; give it twice, or once for each seat, where "
            "the last takes the seats that are left");
  add_number(match, "--opening-plies",
             "The length of made-up openings (default 4; with dice or one seat, 0)",
             arguments.match.opening_plies, 0, 100);
  add(match, "--sprt", "ELO0,ELO1",
      "Stops once the first engine's lead is shown to be one or the other",
      [&](const std::string& text) {
        const auto [weaker, stronger] = read_pair(text, ",");
        const Hypotheses leads{read_within(weaker, -1000.0, 1000.0),
                               read_within(stronger, -1000.0, 1001.0)};
        if (leads.weaker >= leads.stronger)
          throw InputError(in_quotes(text) + " must have the smaller lead first");
        arguments.match.hypotheses = leads;
      });
  CLI::App& standings =
      *app.add_subcommand("standings", "Makes the cross table from rows of games");
  add_files(standings, "Output of match or referee with --tsv", arguments, true, 100'000);
  add_html(standings, arguments);
  add_study(app, arguments, usage);
  add_number(*app.add_subcommand("check",
                                 "Tests the rules and the hooks, and lists those that would help"),
             "--games", "The most random games (default 100)", arguments.check_games, 1, 1'000'000);
  CLI::App& train = *app.add_subcommand("train", "Learns an evaluation by self-play");
  add_training(train, arguments);
  add_number(train, "--seconds", "Stops after so long (default 300, without --generations)",
             arguments.train.seconds, 0.0, 1e8);
  add_text(train, "--svg", "FILE", "Plots each generation's scores", arguments.svg);
  CLI::App& embed = *app.add_subcommand("embed", "Prints weights or a book as a C++ header");
  add_files(embed, "The weights, or the book", arguments, true);
  add_text(embed, "--name", "NAME", "The constant's name (default trained_weights)",
           arguments.train.constant);
  for (const Usage::Command& command : usage.commands)
    add_own(*app.add_subcommand(command.name, command.help), command.options, arguments.own);
}

inline void add_options(CLI::App& app, Arguments& arguments, const Usage& usage) {
  app.set_version_flag("--version", "damier " + std::string(version));
  add_own(app, usage.options, arguments.own);
  if (usage.kind == Usage::Kind::trainer) {
    add_text(app, "GAME", "", usage.choices, arguments.game)->required();
    add_training(app, arguments);
    add_threads(app, arguments.engine);
    add_seed(app, arguments.engine);
    return;
  }
  app.add_flag("--tsv", arguments.tsv, "Prints tab-separated columns");
  app.add_flag("--overwrite", arguments.overwrite, "Allows an existing file to be replaced");
  if (usage.kind == Usage::Kind::referee) {
    add_text(app, "--game", usage.choices, "The game (default: the first)", arguments.game);
    add_referee(app, arguments);
    add_game_choice(app, arguments.choice, "--opening-game");
    return;
  }
  add_text(app, "--position", "TEXT", "Where to start: moves, a board, or a game or its file",
           arguments.position);
  add_game_choice(app, arguments.choice, "--game");
  add_engine(app, arguments.engine);
  const std::vector<CLI::Option*> common = app.get_options([&](CLI::Option* option) {
    return option != app.get_help_ptr() && option != app.get_version_ptr();
  });
  add_console(app, arguments);
  add_commands(app, arguments, usage);
  for (CLI::App* command : app.get_subcommands([](CLI::App*) { return true; }))
    command->formatter(std::make_shared<CommandHelp>(common));
}

// `level=3,time=50` is read as `--level=3 --time=50`, on top of the common options.
inline EngineArguments read_engine(const std::string& text, EngineArguments engine) {
  CLI::App app;
  app.set_help_flag();
  add_engine(app, engine);
  engine.name = text.empty() ? "default" : text;
  add_text(app, "--name", "", "", engine.name);
  // An outside engine may have a name, unless that is a setting's.
  const std::string first = text.substr(0, text.find('='));
  const bool is_setting = app.get_option_no_throw("--" + std::string(trim(first))) != nullptr;
  engine.outside = !is_setting && text.find_first_of(":[") != std::string::npos;
  if (engine.outside) return engine;
  std::vector<std::string> words;
  for (const std::string& setting : CLI::detail::split(text, ',')) {
    if (!setting.empty()) words.push_back("--" + std::string(trim(setting)));
  }
  app.parse(words);
  return engine;
}

// Prints any help or usage error itself, and then sets `exit_status`.
// NOLINTNEXTLINE(misc-definitions-in-headers): one unit includes it, or else it is inline.
DAMIER_DETAIL_CLI_LINKAGE Arguments parse_arguments(const Usage& usage,
                                                    std::vector<std::string> words) {
  CLI::App app(usage.description, usage.name);
  Arguments arguments;
  arguments.language = usage.language;
  add_options(app, arguments, usage);
  try {
    std::ranges::reverse(words);
    app.parse(words);
    arguments.own.seed = arguments.engine.seed.value_or(0);
    if (!app.get_subcommands().empty())
      arguments.command = app.get_subcommands().front()->get_name();
    if (arguments.command != "match") return arguments;
    if (arguments.match.commands.size() < 2) arguments.match.commands.resize(2);
    for (const std::string& text : arguments.match.commands)
      arguments.match.engines.push_back(read_engine(text, arguments.engine));
  } catch (const CLI::ParseError& error) {
    arguments.exit_status = app.exit(error) == 0 ? 0 : 2;
  }
  return arguments;
}

}  // namespace damier::detail::app
