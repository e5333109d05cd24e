// The games in a file, for `review`, `games`, `--position`, `--openings` and the console's `load`.
#pragma once

#include <damier/app/setup.hpp>
#include <damier/play/game_file.hpp>
#include <damier/system/environment.hpp>
#include <sstream>
#include <string>
#include <vector>

namespace damier::detail::app {

inline constexpr std::size_t most_game_megabytes = 64;

// `-` is standard input.
inline GameFile open_games(const std::string& name, std::size_t megabytes = most_game_megabytes) {
  if (name == "-") return {read_all(std::cin, name, megabytes)};
  return {read_file(name, megabytes), name};
}

// The lines on which records start.
inline std::vector<std::size_t> record_heads(const std::string& contents) {
  std::vector<std::size_t> heads;
  if (is_binary(contents)) return heads;
  std::istringstream input(contents);
  for (LineReader reader(input); const auto line = reader.next();) {
    if (lower_case(trim(*line)).starts_with(record_mark)) heads.push_back(reader.number());
  }
  return heads;
}

// Whether each word that was asked for is a word of the name.
inline bool is_named(const std::string& name, const std::string& wanted) {
  const std::string whole = lower_case(name);
  const auto words = split_words(whole, ",.");
  return std::ranges::all_of(split_words(lower_case(wanted), ",."),
                             [&](std::string_view word) { return contains(words, word); });
}

// A game of a file, with the rules that it was played by.
struct FiledGame {
  std::size_t number;  // In the file, from 1.
  const Setup& setup;
  StoredGame<AnyGame> stored;

  std::string why_skipped() const {
    return (stored.line > 0 ? "line " + std::to_string(stored.line) + ": " : "") + "game " +
           std::to_string(number) + " is skipped: " + stored.refusal;
  }
};

using FiledVisitor = std::function<void(const FiledGame&)>;

inline void read_records(const AnyProgram& program, const Arguments& arguments,
                         const GameFile& file, const std::vector<std::size_t>& heads,
                         const std::function<void(const Setup&, StoredGame<AnyGame>)>& visit) {
  std::istringstream input(file.contents);
  LineReader reader(input);
  std::optional<Setup> setup;
  for (const std::size_t head : heads) {
    if (setup && reader.number() >= head) {
      visit(*setup, {.line = head, .refusal = "the record before it has no 'end'"});
      continue;
    }
    while (reader.number() + 1 < head) reader.next();
    const Record record = read_next_record(reader);
    setup.emplace(set_up(program, arguments, record));
    visit(*setup, with_title<AnyGame>({.line = head,
                                       .played = replay(setup->game, record),
                                       .players = record.players,
                                       .event = record.event,
                                       .date = record.date}));
  }
}

// Visits the games that `choice` picks. Throws `InputError` if that is none.
inline void for_chosen_games(const AnyProgram& program, const Arguments& arguments,
                             const GameChoice& choice, const GameFile& file,
                             const FiledVisitor& visit) {
  std::size_t count = 0;
  bool any = false;
  const auto offer = [&](const Setup& setup, StoredGame<AnyGame> stored) {
    ++count;
    if (count < choice.first || count > choice.last ||
        !(is_named(stored.players[0], choice.player) || is_named(stored.players[1], choice.player)))
      return;
    any = true;
    if (choice.plies && stored.played.moves.size() >= *choice.plies) {
      if (stored.played.moves.size() > *choice.plies) stored.played.result.reset();
      stored.played.moves.resize(*choice.plies);
      stored.played.damage.clear();
    }
    visit({count, setup, std::move(stored)});
  };
  if (const auto heads = record_heads(file.contents); !heads.empty()) {
    read_records(program, arguments, file, heads, offer);
  } else {
    const Setup setup = set_up(program, arguments);
    read_games(setup.game, program.formats, file, [&](const StoredGame<AnyGame>& stored) {
      if (!stored.game) {
        offer(setup, stored);
        return;
      }
      offer({program, program.with_code(*stored.game),
             program.describe ? program.describe(*stored.game) : ""},
            stored);
    });
  }
  if (any) return;
  throw InputError("none of its " + std::to_string(count) + " games is the one asked for by " +
                   (choice.player.empty() ? "--game" : "--player " + in_quotes(choice.player)));
}

// The one game in a file, or in the text itself, as the `given` of its setup.
inline Setup load_game(const AnyProgram& program, const Arguments& arguments,
                       const GameChoice& choice, const std::string& text) {
  std::optional<Setup> found;
  const auto take = [&](const FiledGame& game) {
    if (found) throw InputError("it has several games: choose one by its number, with --game N");
    const StoredGame<AnyGame>& stored = game.stored;
    if (!stored.refusal.empty()) throw InputError(stored.refusal);
    if (!stored.played.damage.empty()) throw InputError(stored.played.damage);
    if (!stored.warning.empty() && !choice.plies) warn("warning: " + stored.warning);
    found.emplace(game.setup).given = stored.played;
    found->given->result.reset();  // Only its position is asked for.
  };
  std::error_code ignored;
  if (fs::exists(text, ignored)) {
    const GameFile file = open_games(text);
    with_error_source(text, [&] { for_chosen_games(program, arguments, choice, file, take); });
  } else {
    for_chosen_games(program, arguments, choice, {text}, take);
  }
  return *found;
}

// As `set_up`; but a `--position` that is not in the game's notation is a file, or a pasted game.
inline Setup set_up_at_position(const AnyProgram& program, const Arguments& arguments) {
  Setup setup = set_up(program, arguments);
  if (!arguments.position) return setup;
  const std::string& text = *arguments.position;
  const GameChoice& choice = arguments.choice;
  std::string fault;
  try {
    setup.position(arguments);
    if (!choice.plies || trim(text).empty()) return setup;
  } catch (const InputError& error) {
    fault = error.what();
  }
  try {
    return load_game(program, arguments, choice, text);
  } catch (const InputError& error) {
    std::error_code ignored;
    if (fault.empty() || fs::exists(text, ignored) || format_of(program.formats, text) != nullptr)
      throw InputError(std::string("--position: ") + error.what());
    const bool like_a_file = fs::path(text).has_extension() && split_words(text).size() == 1;
    throw InputError(like_a_file ? "--position: there is no file " + printable(text) : fault);
  }
}

}  // namespace damier::detail::app
