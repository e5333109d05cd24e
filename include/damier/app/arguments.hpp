// The command line of every program, as plain data.
#pragma once

#include <cstdint>
#include <damier/app/options.hpp>
#include <damier/console/language.hpp>
#include <damier/play/elo.hpp>
#include <damier/play/settings.hpp>
#include <optional>
#include <string>
#include <vector>

namespace damier::detail::app {

// One of several parts of a job.
struct Shard {
  std::size_t index = 1;  // From 1.
  std::size_t count = 1;

  // Items, numbered from 0, are dealt out in turn.
  bool owns(std::size_t item) const { return item % count == index - 1; }
};

// What is left empty gets a default that suits the command.
struct EngineArguments {
  std::string name{};
  Algorithm algorithm = Algorithm::automatic;
  int level = max_level;
  std::optional<Pruning> pruning{};
  std::optional<int> depth{};
  std::optional<std::uint64_t> nodes{};
  std::optional<double> milliseconds{};
  std::optional<double> game_milliseconds{};
  std::optional<int> threads{};
  std::optional<std::size_t> megabytes{};
  std::optional<std::uint64_t> seed{};
  std::string weights{};
  std::string book{};  // A file, `on` or `off`.
  std::string table{};
  bool outside = false;  // Its name is then [NAME=]PROTOCOL:COMMAND.
};

struct MatchArguments {
  std::vector<std::string> commands{};     // The referee's engines.
  std::vector<EngineArguments> engines{};  // Those of `match`.
  int games = 100;
  std::optional<int> parallel{};
  std::string openings{};
  std::optional<int> opening_plies{};
  std::optional<Hypotheses> hypotheses{};
  std::vector<std::string> folders{};  // Of programs.
  std::optional<std::size_t> memory{};
  std::vector<std::string> writable{};  // Each is [NAME=]PATH.
  std::string logs{};
  std::string html{};
  std::string results{};
  std::string check{};  // A program to check, in place of a tournament.
};

struct DepthArguments {
  std::string rows{};
  int random_positions = 0;
  int plies = 8;
  int repeats = 1;
};

struct TrainArguments {
  std::string folder{};
  std::optional<double> seconds{};
  std::optional<int> generations{};
  double scale = 1;
  std::string constant = "trained_weights";  // Its name, for `embed`.
};

struct BookArguments {
  std::optional<std::size_t> positions{};
  std::optional<int> plies{};
  std::optional<Player> prover{};
  std::vector<std::string> parts{};  // Other books to take in.
};

struct BalanceArguments {
  std::optional<int> games{};
  std::vector<std::string> varied{};  // Each is NAME=VALUE,VALUE...
  double seconds = 30;
  std::optional<int> cut_off{};
  std::string records{};
};

// Which games of a file, and how much of each.
struct GameChoice {
  std::size_t first = 1;
  std::size_t last = SIZE_MAX;
  std::string player{};
  std::optional<std::size_t> plies{};
};

struct Arguments {
  std::optional<int> exit_status{};  // Set when there is nothing more to do.
  std::string command{};             // Empty for the console.
  std::string game{};
  std::vector<std::string> files{};
  std::optional<std::string> position{};
  EngineArguments engine;
  OptionValues own;
  MatchArguments match;
  DepthArguments depth;
  TrainArguments train;
  BookArguments book;
  BalanceArguments balance;
  GameChoice choice;
  Shard shard;
  bool tsv = false;
  bool overwrite = false;
  bool weak = false;
  bool pv = false;
  bool summary = false;
  std::string to{};
  int perft_depth = 0;
  int lines = 1;
  int check_games = 100;
  std::optional<int> top_tier{};
  std::string svg{};

  std::string players{};
  Language language = Language::english;
  bool draw_sides = false;
  bool assist = false;
  bool ponder = false;
  bool real_dice = false;
  int random_opening = 0;

  std::string record{};
  std::string resume{};
};

// What a program takes, beside the options of its kind.
struct Usage {
  enum class Kind : std::uint8_t { game, referee, trainer };
  struct Command {
    std::string name;
    std::string help;
    std::vector<ProgramOption> options;
  };

  Kind kind = Kind::game;
  std::string name{};
  std::string description{};
  std::vector<ProgramOption> options{};
  std::vector<Command> commands{};
  std::string choices{};  // The further formats of `review`, or the games to choose from.
  Language language = Language::english;
};

}  // namespace damier::detail::app
