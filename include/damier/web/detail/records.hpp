// Reads and writes the page's files of games.
#pragma once

#include <damier/app/game_writers.hpp>
#include <damier/core/detail/json.hpp>
#include <damier/web/detail/request.hpp>

namespace damier::detail::web {

inline constexpr std::size_t most_listed_games = 20'000;

inline Json json_of(const app::FiledGame& filed) {
  const StoredGame<AnyGame>& stored = filed.stored;
  const PlayedGame<AnyGame>& played = stored.played;
  const bool only_titled =
      (stored.players[0] + stored.players[1] + stored.event + stored.date).empty();
  const bool has_both = !played.damage.empty() && !stored.warning.empty();
  const Json tags =
      Json::object({{"first", stored.players[0]},
                    {"second", stored.players[1]},
                    {"event", only_titled ? stored.title : stored.event},
                    {"date", stored.date},
                    {"result", played.result ? format_record_result(*played.result) : ""}});
  return Json::object({{"number", filed.number},
                       {"tags", tags},
                       {"warning", played.damage + (has_both ? "; " : "") + stored.warning},
                       {"assumesRules", stored.assumes_rules},
                       {"rules", filed.setup.rules},
                       {"start", start_text_of(filed.setup.game, played)},
                       {"moves", format_moves(filed.setup.game, played.moves)}});
}

// `arguments` hold the rules for a file that does not give its own.
inline Json open_file(const app::AnyProgram& program, const app::Arguments& arguments,
                      const Request& request) {
  std::vector<Json> games;
  std::vector<std::string> faults;
  const auto add = [&](const app::FiledGame& filed) {
    const StoredGame<AnyGame>& stored = filed.stored;
    if (games.size() == most_listed_games)
      throw InputError("it has more than the page's limit of 20,000 games");
    if (!stored.refusal.empty()) {
      faults.push_back(filed.why_skipped());
    } else if (!stored.played.damage.empty() && stored.played.moves.empty()) {
      faults.push_back(stored.played.damage);  // Nothing is left of it.
    } else {
      games.push_back(json_of(filed));
    }
  };
  app::for_chosen_games(program, arguments, {},
                        {request.text("file"), kept_file(request.text("name"))}, add);
  return Json::object({{"games", games}, {"faults", faults}});
}

// A list of moves has no place for names, so they follow it as a comment.
inline std::string save_file(const app::Setup& setup, PlayedGame<AnyGame> played,
                             const Request& request) {
  const std::string result = request.text("result");
  if (!result.empty()) played.result = read_record_result(result, 1);
  const auto stored =
      with_title<AnyGame>({.played = played,
                           .players = {request.text("first"), request.text("second")},
                           .event = request.text("event"),
                           .date = request.text("date")});
  const std::string format = request.text("format");
  std::string text = app::writer_for(setup.program, format)({1, setup, stored}) + '\n';
  for (const std::string& line : {stored.title, result}) {
    if (format == "transcript" && !line.empty()) text += "# " + printable(line) + '\n';
  }
  return text;
}

}  // namespace damier::detail::web
