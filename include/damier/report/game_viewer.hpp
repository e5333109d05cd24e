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
  bool on_hexagons = false;
  bool with_seats = false;
  std::optional<Cell> refused{};  // Where an illegal last move went.
};

// What the viewer says of a game.
struct Captions {
  std::string heading;
  std::string note;
  std::string start;     // Under the first board.
  std::string lines{};   // The end of a program's dialogue.
  std::string record{};  // To save.
};

inline Replay replay_of(const AnyGame& game, AnyPosition position,
                        const std::vector<AnyMove>& moves) {
  Replay replay{.on_grid = game.hooks().grid, .with_seats = game.hooks().seats};
  if (game.hooks().grid) {
    replay.labels = labels_of(game);
    replay.on_hexagons = game.hooks().board_style == BoardStyle::hexagons;
  }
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
inline std::string data_of(const Replay& replay, const Captions& captions) {
  std::vector<Json> boards;
  std::string before;
  for (const std::vector<std::string>& lines : replay.boards) {
    const std::string board = joined(lines);
    boards.push_back(replay.on_grid && before.size() == board.size() ? changes(before, board)
                                                                     : board);
    before = board;
  }
  return Json::object(
             {{"grid", replay.on_grid},
              {"labels", static_cast<int>(replay.labels)},
              {"hexagons", replay.on_hexagons},
              {"seats", replay.with_seats},
              {"refused", replay.refused ? std::vector{replay.refused->row, replay.refused->column}
                                         : std::vector<int>{}},
              {"heading", captions.heading},
              {"note", captions.note},
              {"start", captions.start},
              {"record", captions.record},
              {"moves", joined(replay.moves)},
              {"lines", printable(captions.lines)},
              {"boards", boards}})
      .text();
}

// In the body, an element with `data-game="N"` has that game's data as its last child.
inline void write_report(const fs::path& path, const std::string& title,
                         const std::function<void(std::ostream&)>& write_body) {
  write_file(path, [&](std::ostream& page) {
    std::string_view rest = page_template;
    for (std::size_t open = 0; (open = rest.find("{{")) < rest.find("<script>");) {
      const std::string_view name = rest.substr(open + 2, rest.find("}}", open) - open - 2);
      page << rest.substr(0, open) << (name == "title" ? escaped(title) : "");
      if (name == "body") write_body(page);
      rest.remove_prefix(open + name.size() + 4);
    }
    page << rest;
  });
}

}  // namespace damier::detail::app
