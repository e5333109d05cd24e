// A game as the command line or a record sets it up.
#pragma once

#include <damier/app/any_program.hpp>
#include <damier/app/arguments.hpp>
#include <damier/app/command_line.hpp>
#include <damier/app/position_lines.hpp>
#include <damier/nnue/weight_file.hpp>
#include <damier/play/game_file.hpp>
#include <damier/search/any_engine.hpp>
#include <string>
#include <vector>

namespace damier::detail::app {

// Words such as `size=6x7 align=4 gravity`.
inline OptionValues read_rules(const std::string& text, const std::vector<ProgramOption>& options) {
  OptionValues values{.from_record = true};
  for (const std::string& word : split_command_line(text)) {
    const std::string name = "--" + lower_case(word.substr(0, word.find('=')));
    const auto option = std::ranges::find(options, name, &ProgramOption::name);
    if (option == options.end() || option->value.empty() != (word.find('=') == std::string::npos))
      throw InputError("the record's rules have " + in_quotes(word) + ", which is not understood");
    values.given[name] = word.substr(std::min(name.size() - 1, word.size()));
  }
  return values;
}

inline std::string write_rules(const OptionValues& values,
                               const std::vector<ProgramOption>& options) {
  std::string text;
  for (const ProgramOption& option : options) {
    if (!values.has(option.name)) continue;
    text.append(text.empty() ? "" : " ").append(option.name, 2);
    if (!option.value.empty()) text.append("=").append(as_one_word(values.text(option.name)));
  }
  return text;
}

// For what only serves two players without dice.
inline void refuse_payoffs(const AnyGame& game, const std::string& what, const std::string& why) {
  if (game.hooks().payoffs())
    throw InputError(what + " is only for two players without dice: " + why);
}

inline std::string why_no_weights(const AnyGame& game) {
  if (game.hooks().grid || game.hooks().features)
    return "this game takes no weights: its program must be a "
           "damier::Program<damier::Trainable<Game>>, of a game that is not final";
  return "to learn, a game needs the hooks rows, columns and piece_at, or else feature_count and "
         "features";
}

struct Setup {
  const AnyProgram& program;
  AnyGame game;
  std::string rules;                           // For a record.
  std::optional<PlayedGame<AnyGame>> given{};  // The game that `--position` names or holds.

  // How the game came to `--position`, as far as a repetition cares.
  PlayedGame<AnyGame> played(const Arguments& arguments) const {
    if (given) return *given;
    try {
      return played_in(position_text(arguments));
    } catch (const InputError& error) {
      throw InputError(std::string("--position: ") + error.what());
    }
  }

  PlayedGame<AnyGame> played_in(const std::string& text) const {
    const PlayedGame<AnyGame> behind = game_behind(game, text);
    require_in_play(game, behind);
    return behind;
  }

  AnyPosition position(const Arguments& arguments) const {
    const PlayedGame<AnyGame> so_far = played(arguments);
    return apply_all(game, so_far.start, so_far.moves);
  }

  std::string position_text(const Arguments& arguments) const {
    return given ? text_of(*given)
                 : without_score(arguments.position.value_or(""), numbered_moves());
  }

  // Its last position, for `parse_position`.
  std::string text_of(const PlayedGame<AnyGame>& played) const {
    return std::string(trim(start_text_of(game, played) + ' ' + format_moves(game, played.moves)));
  }

  int numbered_moves() const { return program.numbered_moves ? program.numbered_moves(game) : 0; }

  std::string move_of(const AnyResult& result) const {
    return result.move ? game.format_move(*result.move) : "-";
  }

  ConsoleView<AnyGame> view(const ConsoleOptions& options, const Arguments& arguments) const {
    return program.view ? program.view(game, options, arguments.own) : ConsoleView<AnyGame>{};
  }

  // What a book or weights should say of the options. A game that describes its own rules needs
  // none of that.
  std::optional<std::string> options_to_store() const {
    return game.hooks().describe_rules || program.options.empty() ? std::nullopt
                                                                  : std::optional(rules);
  }

  // Throws `InputError` unless the options in a file give this game.
  void require_options(const std::optional<std::string>& stored) const {
    if (!stored || !options_to_store() || *stored == trim(printable(rules)) || is_made_by(*stored))
      return;
    throw InputError("it is for other rules: its options are " + in_quotes(*stored) + ", not " +
                     in_quotes(rules));
  }

  // Other options may come to the same, as a default that is spelt out does. That can be seen in a
  // game that is only plain numbers.
  bool is_made_by(const std::string& options) const {
    try {
      const auto& ours = game.rules()->bytes;
      return ours && ours == program.make(read_rules(options, program.options)).rules()->bytes;
    } catch (const InputError&) {
      return false;
    }
  }

  AnyGame with_weights(const std::string& path) const {
    if (!takes_weights(game)) throw InputError(printable(path) + ": " + why_no_weights(game));
    return read_bytes_with(path, [&](std::string_view file) {
      AnyGame trained = detail::with_weights(game, file);
      require_options(learn::options_in(file));
      return trained;
    });
  }
};

// A record's rules take the place of the command line's.
inline Setup set_up(const AnyProgram& program, const Arguments& arguments,
                    const Record& record = {}) {
  if (!record.game.empty() && record.game != lower_case(printable(program.name)))
    throw InputError("this is a record of " + in_quotes(record.game) + ", not of " + program.name);
  const OptionValues values = record.rules.empty() || program.options.empty()
                                  ? arguments.own
                                  : read_rules(record.rules, program.options);
  const AnyGame game = program.with_code(program.make(values));
  Setup setup{program, game,
              program.describe ? program.describe(game) : write_rules(values, program.options)};
  if (arguments.engine.weights.empty()) return setup;
  return {program, setup.with_weights(arguments.engine.weights), setup.rules};
}

}  // namespace damier::detail::app
