// A tournament as one web page: the standings, the cross table, and each game to step through.
#pragma once

#include <cstdio>
#include <damier/report/game_log.hpp>
#include <damier/report/game_viewer.hpp>
#include <damier/report/standings.hpp>
#include <damier/report/svg.hpp>
#include <memory>

namespace damier::detail::app {

inline std::string note_on(const GameRow& row, int repeats) {
  std::string note;
  if (row.discs) note = std::to_string((*row.discs)[0]) + "-" + std::to_string((*row.discs)[1]);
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

  // Files that were handed in, but are no programs.
  void name_those_left_out(std::vector<std::string> names) { left_out_ = std::move(names); }

  void write(const Standings& standings) {
    const std::vector<Standings::Entry> ranked = standings.ranked();
    write_report(path_, title_, [&](std::ostream& page) {
      const std::string unfinished = standings.unfinished();
      if (!unfinished.empty())
        page << tag("p", "This tournament is " + unfinished + ". The ranks may still change.",
                    "flaw");
      page << tag("h2", unfinished.empty() ? "Standings" : "Standings so far")
           << R"(<div class="wide"><table id="standings">)" << ranking(standings, ranked)
           << "</table></div>\n"
           << notes_on(standings, ranked)
           << R"(<h2>Cross table</h2><div class="wide"><table id="cross">)"
           << cross_table(standings, ranked) << "</table></div>\n"
           << tag("p", "Each row's points against each column. A score leads to its games.", "note")
           << head_of_games;
      for (const auto& [number, place] : places_) page << stored(place);
      page << "</tbody></table></div>\n";
      if (standings.games() > most_games)
        page << tag("p", "The page holds only the first 20,000 games.");
    });
  }

 private:
  static constexpr std::size_t most_games = 20'000;
  static constexpr std::string_view head_of_games = R"(<h2 id="list">Games</h2>
<p id="filter" hidden><span></span> <a href="#list">Show all games</a></p>
<div class="wide"><table id="games">
<thead><tr><th>game<th class="text">first<th class="text">second<th>result<th class="text">reason
<th class="text">note</thead><tbody>
)";

  struct Place {
    long start;
    std::size_t size;
  };
  struct Close {
    void operator()(std::FILE* file) const { std::fclose(file); }
  };

  std::string row_of(const GameRow& row, int repeats) const {
    const std::string number = std::to_string(row.number);
    const bool forfeit = row.reason != "rules";
    const std::string note =
        forfeit ? row.loser() + " forfeits" + (row.fault.empty() ? "" : " " + row.fault) +
                      (row.discs ? ". It counts as " + note_on(row, 0) + "." : "")
                : note_on(row, repeats);
    const Replay replay = replay_(row);
    const Captions captions{"Game " + number + ": " + row.first + " against " + row.second + ", " +
                                format_result(row.result),
                            note,
                            "The start. " + row.first + " moves first" +
                                (replay.on_grid ? ", with the dark pieces." : "."),
                            row.last_lines};
    return "<tr" + attribute("data-game", number) + (forfeit ? attribute("class", "forfeit") : "") +
           "><td><a" + attribute("href", "#game-" + number) + ">" + number + "</a></td>" +
           tag("td", row.first, "text") + tag("td", row.second, "text") +
           tag("td", format_result(row.result)) + tag("td", row.reason, "text") +
           tag("td", note, "text") + tag("td", data_of(replay, captions), "data") + "</tr>\n";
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
    std::string text = "<thead><tr>";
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
    for (std::size_t place = 0; const Standings::Entry& entry : ranked) {
      const std::vector<std::string> cells = standings.cells(entry, false);
      text += "<tr>" + tag("td", cells[0]) + linked_name(entry, ++place);
      for (std::size_t index = 2; index < shown.size(); ++index)
        text += tag("td", cells[shown[index]]);
      text += "</tr>\n";
    }
    for (const std::string& name : standings.waiting()) {
      text += "<tr><td></td>" + tag("td", name, "text") +
              R"(<td class="text note" colspan="9">has not played yet</td></tr>)" + '\n';
    }
    return text + "</tbody>";
  }

  static std::string linked_name(const Standings::Entry& entry, std::size_t place) {
    return R"(<td class="text"><a)" + attribute("href", "#engine-" + std::to_string(place)) + ">" +
           escaped(entry.name) + "</a></td>";
  }

  std::string notes_on(const Standings& standings,
                       const std::vector<Standings::Entry>& ranked) const {
    std::string text;
    for (const std::string& name : left_out_)
      text += tag("p", name + " is left out: it is not a program, or lacks chmod +x.");
    for (const std::string& line : standings.tie_breaks(ranked)) text += tag("p", line);
    return text + tag("p",
                      standings.ranking_rule() +
                          " Repeats are games with the very same moves as an earlier one, as "
                          "when two programs play alike. A name leads to its games.",
                      "note");
  }

  static std::string cross_table(const Standings& standings,
                                 const std::vector<Standings::Entry>& ranked) {
    std::string text = "<thead><tr><th><th>";
    for (std::size_t rank = 1; rank <= ranked.size(); ++rank)
      text += tag("th", std::to_string(rank));
    text += "</thead><tbody>\n";
    for (std::size_t rank = 1; rank <= ranked.size(); ++rank) {
      text += "<tr>" + tag("td", std::to_string(rank)) + linked_name(ranked[rank - 1], rank);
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
    return text + "</tbody>";
  }

  fs::path path_;
  std::string title_;
  Replayer replay_;
  std::unique_ptr<std::FILE, Close> games_{std::tmpfile()};  // So that they take no memory.
  std::map<int, Place> places_;
  std::vector<std::string> left_out_;
};

}  // namespace damier::detail::app
