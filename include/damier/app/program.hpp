// What a game's program adds to the one that every game gets.
#pragma once

#include <damier/app/options.hpp>
#include <damier/console/options.hpp>
#include <damier/protocols/client.hpp>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace damier {
namespace detail {

// With `{}` in its place, GCC 12 fails on a `Program` that has both options and subcommands.
inline std::vector<ProgramOption> no_options() { return {}; }

}  // namespace detail

/// A subcommand of a game's own.
template <class G>
struct Subcommand {
  std::string name;  ///< As it is typed.
  std::string help;  ///< One line.
  /// Returns the exit status. The settings are those that the console would have.
  std::function<int(const G&, const Settings&, const OptionValues&)> run;
  std::vector<ProgramOption> options = detail::no_options();  ///< Beside the common ones.
};

/// For `run_program`. Only `make` is needed. For `train` and `--weights`, `G` is
/// `Trainable<MyGame>`.
template <NotatedGame G>
struct Program {
  std::string name{};         ///< In records and in `--help`. By default the program's file's.
  std::string description{};  ///< For `--help`.
  std::vector<ProgramOption> options{};  ///< Its own.
  /// The game under those options, or under a record's rules. It throws `InputError` for bad ones.
  std::function<G(const OptionValues&)> make{};
  /// The rules as a record keeps them: options without their dashes, as in `size=6x7 gravity`. By
  /// default, those that were given.
  std::function<std::string(const G&)> describe{};
  /// How the console shows it.
  std::function<ConsoleView<G>(const G&, const ConsoleOptions&, const OptionValues&)> view{};
  Language language = Language::english;  ///< The console's, without `--lang`.
  Score mistake = 0;  ///< The loss that a review marks. By default, it is measured.
  /// N, if the moves are the numbers 1 to N and may be run together. A line of positions may then
  /// end in a score, as in `4453 2`.
  std::function<int(const G&)> numbered_moves{};
  std::vector<Subcommand<G>> subcommands{};  ///< Beside the common ones.
  std::vector<GameFormat<G>> formats{};  ///< For `review`, `games`, `--position` and `--openings`.
  std::vector<ClientProtocol<G>> protocols{};  ///< For outside engines, beside UGI and UCI.
  /// The contents of its own `Book`'s file, which the console and the protocols play from. Empty
  /// for rules that have none.
  std::function<std::string(const G&)> book{};
};

}  // namespace damier
