// The frame of a report's web page, which has a viewer to step through games.
// Users' text only ever stands between tags, escaped.
#pragma once

#include <damier/core/any_game.hpp>
#include <damier/core/detail/files.hpp>
#include <damier/core/detail/grid_text.hpp>
#include <damier/core/detail/json.hpp>
#include <damier/report/page_template.hpp>
#include <damier/report/svg.hpp>
#include <sstream>

namespace damier::detail::app {

// A game, as the page shows it.
struct Replay {
  std::vector<std::string> moves{};
  std::vector<std::vector<std::string>> boards{};  // The lines of each, from the start; or none.
  bool on_grid = false;                            // Else they are a drawing.
  Labels labels = Labels::none;
};

inline Replay replay_of(const AnyGame& game, AnyPosition position,
                        const std::vector<AnyMove>& moves) {
  Replay replay{.on_grid = game.hooks().grid};
  if (game.hooks().grid) replay.labels = labels_of(game);
  const auto show = [&] {
    if (game.hooks().grid) {
      replay.boards.push_back(pieces_of(game, position));
    } else if (game.hooks().format_position) {
      std::istringstream drawing(game.format_position(position));
      replay.boards.emplace_back();
      for (std::string line; std::getline(drawing, line);) replay.boards.back().push_back(line);
    }
  };
  show();
  for (const AnyMove& move : moves) {
    replay.moves.emplace_back(game.format_move(move));
    position = game.apply(position, move);
    show();
  }
  return replay;
}

inline std::string tag(const std::string& name, std::string_view text, std::string_view kind = "") {
  return "<" + name + (kind.empty() ? "" : attribute("class", kind)) + ">" + escaped(text) + "</" +
         name + ">";
}

inline std::string joined(const std::vector<std::string>& lines) {
  std::string text;
  for (const std::string& line : lines)
    text.append(&line == lines.data() ? "" : "\n").append(printable(line));
  return text;
}

// Each cell that changes, by its place in the board's text, and then its piece.
inline Json changes(const std::string& before, const std::string& after) {
  std::vector<Json> list;
  for (std::size_t place = 0; place < after.size(); ++place) {
    if (before[place] != after[place]) list.insert(list.end(), {place, after.substr(place, 1)});
  }
  return list;
}

// The script's type `Game`.
inline std::string data_of(const Replay& replay, const std::string& last_lines) {
  std::vector<Json> boards;
  std::string before;
  for (const std::vector<std::string>& lines : replay.boards) {
    const std::string board = joined(lines);
    boards.push_back(replay.on_grid && before.size() == board.size() ? changes(before, board)
                                                                     : board);
    before = board;
  }
  return Json::object({{"grid", replay.on_grid},
                       {"labels", static_cast<int>(replay.labels)},
                       {"moves", joined(replay.moves)},
                       {"lines", printable(last_lines)},
                       {"boards", boards}})
      .text();
}

}  // namespace damier::detail::app
