// The forms in which a program can write a game.
#pragma once

#include <damier/app/game_files.hpp>

namespace damier::detail::app {

// A format's first word, in the singular.
template <class G>
std::string short_name(const GameFormat<G>& format) {
  const std::string word = lower_case(format.name.substr(0, format.name.find(' ')));
  return word == "transcripts" ? "transcript" : word;
}

template <class G>
std::vector<std::string> written_formats(const Program<G>& program) {
  std::vector<std::string> names{"record", "transcript"};
  for (const GameFormat<G>& format : program.formats) {
    if (format.write && !contains(names, short_name(format))) names.push_back(short_name(format));
  }
  return names;
}

template <class G>
std::function<std::string(const FiledGame<G>&)> writer_for(const Program<G>& program,
                                                           const std::string& name) {
  for (const GameFormat<G>& format : program.formats) {
    if (!format.write || short_name(format) != name) continue;
    return
        [&format](const FiledGame<G>& game) { return format.write(game.setup.game, game.stored); };
  }
  if (name != "transcript" && name != "record") {
    std::string names;
    for (const std::string& known : written_formats(program)) names.append(" ").append(known);
    throw InputError("--to: " + in_quotes(name) + " is not one of" + names);
  }
  return [name](const FiledGame<G>& game) {
    const Setup<G>& setup = game.setup;
    if (name == "transcript") return setup.text_of(game.stored.played);
    Record record = record_of(setup.game, game.stored.played);
    record.game = setup.program.name;
    record.rules = setup.rules;
    record.start = start_text_of(setup.game, game.stored.played);
    return std::string(trim(format_record(record)));
  };
}

}  // namespace damier::detail::app
