// The forms in which a program can write a game.
#pragma once

#include <damier/app/game_files.hpp>

namespace damier::detail::app {

// A format's first word, in the singular.
inline std::string short_name(const GameFormat<AnyGame>& format) {
  const std::string word = lower_case(format.name.substr(0, format.name.find(' ')));
  return word == "transcripts" ? "transcript" : word;
}

inline std::vector<std::string> written_formats(const AnyProgram& program) {
  std::vector<std::string> names{"record", "transcript"};
  for (const GameFormat<AnyGame>& format : program.formats) {
    if (format.write && !contains(names, short_name(format))) names.push_back(short_name(format));
  }
  return names;
}

inline std::function<std::string(const FiledGame&)> writer_for(const AnyProgram& program,
                                                               const std::string& name) {
  for (const GameFormat<AnyGame>& format : program.formats) {
    if (!format.write || short_name(format) != name) continue;
    return [&format](const FiledGame& game) { return format.write(game.setup.game, game.stored); };
  }
  if (name != "transcript" && name != "record") {
    std::string names;
    for (const std::string& known : written_formats(program)) names.append(" ").append(known);
    throw InputError("--to: " + in_quotes(name) + " is not one of" + names);
  }
  return [name](const FiledGame& game) {
    const Setup& setup = game.setup;
    if (name == "transcript") return setup.text_of(game.stored.played);
    Record record = record_of(setup.game, game.stored.played);
    record.game = setup.program.name;
    record.rules = setup.rules;
    record.start = start_text_of(setup.game, game.stored.played);
    record.players = game.stored.players;
    record.event = game.stored.event;
    record.date = game.stored.date;
    return std::string(trim(format_record(record)));
  };
}

}  // namespace damier::detail::app
