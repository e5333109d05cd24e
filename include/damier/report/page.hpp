// A tournament as one web page: the standings, the cross table, and each game to step through.
// Users' text only ever stands between tags, escaped.
#pragma once

#include <cstdio>
#include <damier/core/detail/grid_text.hpp>
#include <damier/report/game_log.hpp>
#include <damier/report/script.hpp>
#include <damier/report/standings.hpp>
#include <damier/report/style.hpp>
#include <damier/report/svg.hpp>
#include <memory>

namespace damier::detail::app {

// A game, as the page shows it.
struct Replay {
  std::vector<std::string> moves{};
  std::vector<std::vector<std::string>> boards{};  // The lines of each, from the start; or none.
  bool on_grid = false;                            // Else they are a drawing.
  Labels labels = Labels::none;
};

inline std::string note_on(const GameRow& row, int repeats) {
  std::string note;
  if (row.discs && row.reason == "rules")
    note = std::to_string((*row.discs)[0]) + "-" + std::to_string((*row.discs)[1]);
  if (repeats != 0)
    note += (note.empty() ? "" : ", ") + ("repeats game " + std::to_string(repeats));
  return note;
}

class ReportPage {
 public:
  using Replayer = std::function<Replay(const GameRow&)>;

  ReportPage(fs::path path, std::string title, Replayer replay)
      : path_(std::move(path)), title_(std::move(title)), replay_(std::move(replay)) {
    if (!games_) throw std::runtime_error("cannot make a temporary file: " + last_error());
  }

  void add(const GameRow& row, int repeats) {
    if (places_.size() == most_games) return;
    const std::string text = row_of(row, repeats);
    places_[row.number] = {std::ftell(games_.get()), text.size()};
    if (std::fwrite(text.data(), 1, text.size(), games_.get()) != text.size())
      throw std::runtime_error("cannot write a temporary file: " + last_error());
  }

  void write(const Standings& standings) {
    const std::vector<Standings::Entry> ranked = standings.ranked();
    write_file(path_, [&](std::ostream& page) {
      page << "<!DOCTYPE html>\n<html lang=\"en\"><meta charset=\"utf-8\">\n"
           << "<meta name=\"viewport\" content=\"width=device-width\">\n"
           << tag("title", title_) << "<style>" << report_style << "</style>\n"
           << tag("h1", title_) << ranking(standings, ranked) << cross_table(standings, ranked)
           << games_head;
      for (const auto& [number, place] : places_) page << stored(place);
      page << "</tbody></table></div>";
      if (standings.games() > most_games)
        page << "<p>The page holds only the first 20,000 games.</p>";
      page << viewer << "<script>" << report_script << "</script></html>\n";
    });
  }

 private:
  static constexpr std::size_t most_games = 20'000;
  static constexpr std::string_view games_head = R"(<h2 id="list">Games</h2>
<p id="filter" hidden><span></span> <a href="#list">Show all games</a></p>
<div class="wide"><table id="games"><thead><tr><th>game<th class="text">first<th class="text">second
<th>result<th class="text">reason<th class="text">note</thead><tbody>
)";
  static constexpr std::string_view viewer = R"(
<dialog id="viewer" aria-labelledby="match"><form method="dialog"><button>Close</button></form>
<h2 id="match"></h2><p id="verdict"></p>
<div class="sides"><div><div id="board"></div><p id="step" aria-live="polite"></p>
<p id="buttons"><button data-by="-1000000">Start</button> <button data-by="-1">Back</button>
<button data-by="1" autofocus>Next</button> <button data-by="1000000">End</button></p></div>
<div><div id="moves"></div><pre id="lines"></pre></div></div></dialog>
)";

  struct Place {
    long start;
    std::size_t size;
  };
  struct Close {
    void operator()(std::FILE* file) const { std::fclose(file); }
  };

  static std::string tag(const std::string& name, std::string_view text,
                         std::string_view kind = "") {
    return "<" + name + (kind.empty() ? "" : attribute("class", kind)) + ">" + escaped(text) +
           "</" + name + ">";
  }

  // As in JSON.
  static std::string quoted(const std::vector<std::string>& lines) {
    std::string text = "\"";
    for (const std::string& line : lines) {
      if (&line != lines.data()) text += "\\n";
      for (const char c : printable(line)) text.append(c == '"' || c == '\\' ? "\\" : "") += c;
    }
    return text + '"';
  }

  // Each cell that changes, by its place in the board's text, and then its piece.
  static std::string changes(const std::vector<std::string>& before,
                             const std::vector<std::string>& after) {
    std::string list;
    for (std::size_t row = 0; row < after.size(); ++row) {
      for (std::size_t column = 0; column < after[row].size(); ++column) {
        if (before[row][column] == after[row][column]) continue;
        list += (list.empty() ? "" : ",") + std::to_string(row * (after[row].size() + 1) + column) +
                "," + quoted({after[row].substr(column, 1)});
      }
    }
    return "[" + list + "]";
  }

  // The script's type `Game`.
  std::string data_of(const GameRow& row) const {
    const Replay replay = replay_(row);
    std::string boards;
    for (std::size_t step = 0; step < replay.boards.size(); ++step) {
      if (step > 0) boards += ',';
      boards += step > 0 && replay.on_grid ? changes(replay.boards[step - 1], replay.boards[step])
                                           : quoted(replay.boards[step]);
    }
    return "{\"grid\":" + std::string(replay.on_grid ? "true" : "false") +
           ",\"labels\":" + std::to_string(static_cast<int>(replay.labels)) +
           ",\"moves\":" + quoted(replay.moves) + ",\"lines\":" + quoted({row.last_lines}) +
           ",\"boards\":[" + boards + "]}";
  }

  std::string row_of(const GameRow& row, int repeats) const {
    const std::string number = std::to_string(row.number);
    const bool forfeit = row.reason != "rules";
    const std::string note =
        forfeit ? row.loser() + " forfeits" + (row.fault.empty() ? "" : " " + row.fault)
                : note_on(row, repeats);
    return "<tr" + attribute("data-game", number) + (forfeit ? attribute("class", "forfeit") : "") +
           "><td><a" + attribute("href", "#game-" + number) + ">" + number + "</a></td>" +
           tag("td", row.first, "text") + tag("td", row.second, "text") +
           tag("td", format_result(row.result)) + tag("td", row.reason, "text") +
           tag("td", note, "text") + tag("td", data_of(row), "data") + "</tr>\n";
  }

  std::string stored(Place place) {
    std::string text(place.size, ' ');
    if (std::fseek(games_.get(), place.start, SEEK_SET) != 0 ||
        std::fread(text.data(), 1, text.size(), games_.get()) != text.size())
      throw std::runtime_error("cannot read a temporary file: " + last_error());
    return text;
  }

  static std::string ranking(const Standings& standings,
                             const std::vector<Standings::Entry>& ranked) {
    std::string text =
        "<h2>Standings</h2>\n<div class=\"wide\"><table id=\"standings\"><thead><tr>";
    const std::vector<Column> columns = standings.columns(false);
    std::vector<std::size_t> shown;  // What decides the rank comes first.
    for (const std::string_view name :
         split_words("rank engine elo points discs games wins draws losses forfeits repeats")) {
      const auto column = std::ranges::find(columns, name, &Column::name);
      if (column == columns.end() || (name == "elo" && standings.is_round_robin())) continue;
      shown.push_back(static_cast<std::size_t>(column - columns.begin()));
      text += tag("th", name, column->width < 0 ? "text" : "");
    }
    text += "</thead><tbody>\n";
    for (std::size_t rank = 0; const Standings::Entry& entry : ranked) {
      const std::vector<std::string> cells = standings.cells(++rank, entry, false);
      text += "<tr>";
      for (const std::size_t column : shown)
        text += tag("td", cells[column], columns[column].width < 0 ? "text" : "");
      text += "</tr>\n";
    }
    return text + "</tbody></table></div>\n" + tag("p", standings.ranking_rule(), "note");
  }

  static std::string cross_table(const Standings& standings,
                                 const std::vector<Standings::Entry>& ranked) {
    std::string text =
        "<h2>Cross table</h2>\n<div class=\"wide\"><table id=\"cross\"><thead><tr><th><th>";
    for (std::size_t rank = 1; rank <= ranked.size(); ++rank)
      text += tag("th", std::to_string(rank));
    text += "</thead><tbody>\n";
    for (std::size_t rank = 1; rank <= ranked.size(); ++rank) {
      text += "<tr>" + tag("td", std::to_string(rank)) + tag("td", ranked[rank - 1].name, "text");
      for (std::size_t other = 1; other <= ranked.size(); ++other) {
        const auto points = standings.points_of(ranked[rank - 1], ranked[other - 1]);
        const auto lost = standings.points_of(ranked[other - 1], ranked[rank - 1]);
        if (!points) {
          text += "<td></td>";
          continue;
        }
        text += "<td" + (points == lost ? "" : attribute("class", points > lost ? "won" : "lost")) +
                "><a" +
                attribute("href", "#pair-" + std::to_string(rank) + "-" + std::to_string(other)) +
                ">" + format_fixed(*points, 1) + "</a></td>";
      }
      text += "</tr>\n";
    }
    return text + "</tbody></table></div>\n" +
           tag("p", "Each row's points against each column. A score leads to its games.", "note");
  }

  fs::path path_;
  std::string title_;
  Replayer replay_;
  std::unique_ptr<std::FILE, Close> games_{std::tmpfile()};  // So that they take no memory.
  std::map<int, Place> places_;
};

}  // namespace damier::detail::app
