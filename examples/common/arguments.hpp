// The command line of every program, as plain data.
#pragma once

#include <cstdint>
#include <damier/console/language.hpp>
#include <damier/play/elo.hpp>
#include <damier/play/settings.hpp>
#include <optional>
#include <string>
#include <vector>

#include "common/shard.hpp"

namespace app {

enum class ProgramKind : std::uint8_t { reversi, in_a_row, pursuit, referee, train };

// What is left empty gets a default that suits the command.
struct EngineArguments {
  std::string name{};
  damier::Algorithm algorithm = damier::Algorithm::alphabeta;
  int level = damier::max_level;
  std::optional<damier::Pruning> pruning{};
  std::optional<int> depth{};
  std::optional<std::uint64_t> nodes{};
  std::optional<double> milliseconds{};
  std::optional<double> game_milliseconds{};
  std::optional<int> threads{};
  std::optional<std::size_t> megabytes{};
  std::optional<std::uint64_t> seed{};
  std::string weights{};
};

struct RulesArguments {
  std::string size{};
  std::optional<int> align{};
  bool gravity = false;
  bool exact = false;
  std::string maze{};
  bool random_maze = false;
  std::optional<int> limit{};
  std::string recorded{};  // A record's rules, which take the place of the rest.
};

struct MatchArguments {
  std::vector<std::string> commands{};     // The referee's engines.
  std::vector<EngineArguments> engines{};  // Those of `match`.
  int games = 100;
  std::optional<int> parallel{};
  std::string openings{};
  int opening_plies = 4;
  std::optional<damier::Hypotheses> hypotheses{};
};

struct Arguments {
  std::optional<int> exit_status{};  // Set when there is nothing more to do.
  std::string command{};             // Empty for the console.
  std::string game{};
  std::vector<std::string> files{};
  std::optional<std::string> position{};
  EngineArguments engine;
  RulesArguments rules;
  MatchArguments match;
  Shard shard;
  bool tsv = false;
  bool overwrite = false;
  bool weak = false;
  int perft_depth = 0;
  int lines = 1;
  std::string svg{};

  std::string players{};
  damier::Language language = damier::Language::french;
  bool draw_sides = false;
  bool assist = false;
  std::string keys = "AZEQDWXC";
  std::string record{};
  std::string resume{};

  int generations = 0;
  double scale = 1;
};

// Prints any help or usage error itself, and then sets `exit_status`.
Arguments parse_arguments(ProgramKind kind, std::vector<std::string> words);

}  // namespace app
