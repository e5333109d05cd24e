// The file of a tournament's results: a header, and a row for each game.
#pragma once

#include <algorithm>
#include <array>
#include <damier/core/lines.hpp>
#include <damier/play/played_game.hpp>
#include <functional>
#include <istream>
#include <optional>
#include <string>
#include <vector>

namespace damier::detail::app {

struct GameRow {
  int number = 0;
  std::string first;
  std::string second;
  int result = 0;  // For the first.
  std::string reason;
  std::string moves;
  std::optional<std::array<int, 2>> discs{};  // Of each side, in a game with margins.
  std::string fault{};                        // Of a forfeit: where, and why.
  std::string last_lines{};                   // Of the dialogue with the program that forfeited.
  std::string rules{};  // The game's name, and its rules as a record has them.

  const std::string& loser() const { return result < 0 ? first : second; }
};

inline constexpr std::array<std::string_view, 5> column_names{"game", "first", "second", "result",
                                                              "reason"};
// These may be missing. Version 1 has only the first.
inline constexpr std::array<std::string_view, 6> further_names{
    "moves", "first_discs", "second_discs", "fault", "last_lines", "rules"};
inline constexpr std::size_t most_rows = 10'000'000;
inline constexpr std::size_t most_faults = 1000;

// A spreadsheet takes a cell that starts with a sign for a formula, unless this comes first.
inline constexpr std::string_view text_mark = "' ";

inline bool looks_like_formula(std::string_view name) {
  while (name.starts_with(text_mark)) name.remove_prefix(text_mark.size());
  return name.find_first_of("=+-@") == 0;
}

struct Layout {
  char separator = '\t';
  std::array<std::size_t, column_names.size()> places{0, 1, 2, 3, 4};
  std::array<std::size_t, further_names.size()> further{5, 6, 7, 8, 9, 10};
};

// Takes a cell in quotes, with each inner quote doubled, off the front of `line`.
inline std::optional<std::string> take_quoted(std::string_view& line, char separator) {
  if (!line.starts_with('"')) return std::nullopt;
  std::string cell;
  for (std::size_t at = 1; at < line.size(); ++at) {
    if (line[at] == '"') {
      ++at;
      if (at == line.size() || line[at] == separator) {
        line.remove_prefix(at);
        return cell;
      }
      if (line[at] != '"') break;
    }
    cell += line[at];
  }
  return std::nullopt;
}

// Unless `all_quoted`, quotes that a cell has no need of are part of it: version 1.0 wrote names
// bare.
inline std::vector<std::string> split_cells(std::string_view line, char separator,
                                            bool all_quoted = true) {
  std::vector<std::string> cells;
  for (;; line.remove_prefix(1)) {
    const std::string_view rest = line;
    std::optional<std::string> cell = take_quoted(line, separator);
    if (cell && !all_quoted && cell->find_first_of("\",;\t'") == std::string::npos) {
      line = rest;
      cell.reset();
    }
    if (!cell) {
      cell = line.substr(0, line.find(separator));
      line.remove_prefix(cell->size());
    }
    cells.emplace_back(trim(*cell));
    if (line.empty()) return cells;
  }
}

inline std::optional<Layout> read_header(std::string_view line) {
  const std::string lower = lower_case(line);
  if (lower.find("reason") == std::string::npos) return std::nullopt;
  for (const char separator : {'\t', ';', ','}) {
    const std::vector<std::string> cells = split_cells(lower, separator);
    Layout layout{separator};
    const auto place_of = [&](std::string_view name) {
      const auto found = std::ranges::find(cells, name);
      return found == cells.end() ? SIZE_MAX : static_cast<std::size_t>(found - cells.begin());
    };
    std::ranges::transform(column_names, layout.places.begin(), place_of);
    std::ranges::transform(further_names, layout.further.begin(), place_of);
    if (std::ranges::max(layout.places) < cells.size()) return layout;
  }
  return std::nullopt;
}

// A spreadsheet's errors, such as #REF!, are no comments.
inline bool holds_nothing(std::string_view line, char separator) {
  const std::string_view first_cell = line.substr(0, line.find(separator));
  const bool is_error =
      first_cell.size() < line.size() &&
      (first_cell.ends_with('!') || first_cell.ends_with('?') || first_cell == "#N/A");
  return (is_comment(line) && !is_error) ||
         line.find_first_not_of(" \t,;\"") == std::string_view::npos;
}

inline std::string name_in(const std::string& cell) {
  return cell.substr(cell.starts_with(text_mark) && looks_like_formula(cell) ? text_mark.size() : 0,
                     1000);
}

// Anything else in these cells is taken for a note, which version 1 allowed after its columns.
inline std::optional<std::array<int, 2>> read_discs(const std::string& first,
                                                    const std::string& second) {
  const auto one = parse_integer<short>(first);
  const auto other = parse_integer<short>(second);
  return one && other ? std::optional(std::array<int, 2>{*one, *other}) : std::nullopt;
}

inline std::string read_reason(const std::string& cell) {
  std::string reason = lower_case(cell);
  if (reason != "rules" && reason != "illegal" && reason != "time" && reason != "crash")
    throw InputError(in_quotes(reason) + " is not a reason");
  return reason;
}

inline GameRow read_row(std::string_view line, const Layout& layout) {
  std::vector<std::string> cells = split_cells(line, layout.separator);
  if (layout.separator == '\t' && line.find('"') != std::string_view::npos) {
    const std::vector<std::string> bare = split_cells(line, '\t', false);
    const std::size_t reason = layout.places.back();
    if (bare.size() == cells.size() && reason < cells.size() && bare[reason] == cells[reason]) {
      for (const std::size_t name : {layout.places[1], layout.places[2]}) {
        if (name < cells.size()) cells[name] = bare[name];
      }
    }
  }
  const auto cell = [&](std::size_t column) -> const std::string& {
    if (layout.places[column] < cells.size()) return cells[layout.places[column]];
    throw InputError("the row has no column " + in_quotes(column_names[column]));
  };
  const auto number = parse_integer(cell(0));
  if (!number) throw InputError(in_quotes(cell(0)) + " is not a game's number");
  if (cell(1).empty() || cell(2).empty()) throw InputError("an engine has no name");
  const auto result = std::ranges::find(result_names, cell(3)) - result_names.begin();
  if (result == std::ssize(result_names))
    throw InputError(in_quotes(cell(3)) + " is not 1-0, 0-1 or 1/2-1/2");
  const std::string reason = read_reason(cell(4));
  const auto further = [&](std::size_t column) {
    return layout.further[column] < cells.size() ? cells[layout.further[column]] : "";
  };
  return {*number,
          name_in(cell(1)),
          name_in(cell(2)),
          static_cast<int>(result) - 1,
          reason,
          further(0),
          read_discs(further(1), further(2)),
          further(3),
          further(4),
          further(5)};
}

// A name in a file of columns: text to a spreadsheet, and the same name when read back.
inline std::string name_as_cell(const std::string& name) {
  if (looks_like_formula(name)) return std::string(text_mark) + name;
  if (!name.starts_with('"')) return name;
  std::string cell = "\"";
  for (const char c : name) cell.append(c == '"' ? 2 : 1, c);
  return cell + '"';
}

inline std::string header_line() {
  std::string line;
  for (const std::string_view name : column_names) line.append(name).append("\t");
  for (const std::string_view name : further_names) line.append(name).append("\t");
  line.back() = '\n';
  return line;
}

inline std::string line_of(const GameRow& row) {
  const auto discs = [&](std::size_t side) {
    return row.discs ? std::to_string((*row.discs)[side]) : "";
  };
  std::string line;
  for (const std::string& cell :
       {std::to_string(row.number), name_as_cell(row.first), name_as_cell(row.second),
        format_result(row.result), row.reason, row.moves, discs(0), discs(1), row.fault,
        row.last_lines, row.rules})
    line.append(printable(cell)).append("\t");
  line.back() = '\n';
  return line;
}

// Calls `visit` for each row, as `parse` reads it. Returns a message for each row that is bad, or
// for which `visit` throws `InputError`. The file may have been through a spreadsheet: a header
// gives the order of the columns, and what stands between them.
template <class AnyLayout, class Row>
std::vector<std::string> read_rows(std::istream& input,
                                   std::optional<AnyLayout> (*parse_header)(std::string_view),
                                   Row (*parse)(std::string_view, const AnyLayout&),
                                   const std::function<void(const Row&)>& visit) {
  std::vector<std::string> faults;
  AnyLayout layout;
  bool begun = false;
  LineReader reader(input);
  while (const auto line = reader.next()) {
    if (reader.number() > most_rows || faults.size() > most_faults) {
      fail_at_line(reader.number(), "past the limit of ten million rows, or of 1000 bad ones");
    }
    if (holds_nothing(*line, layout.separator)) continue;
    // A program's own lines may look like a header, but a row starts with its number.
    const bool numbered = is_digit(trim(*line)[trim(*line).starts_with('"') ? 1 : 0]);
    if (const auto header = numbered ? std::nullopt : parse_header(*line)) {
      if (!std::exchange(begun, true)) faults.clear();  // What came before was a title.
      layout = *header;
      continue;
    }
    try {
      const Row row = parse(*line, layout);
      begun = true;
      visit(row);
    } catch (const InputError& error) {
      faults.push_back("line " + std::to_string(reader.number()) + ": " + error.what());
    }
  }
  return faults;
}

inline std::vector<std::string> read_game_rows(std::istream& input,
                                               const std::function<void(const GameRow&)>& visit) {
  return read_rows(input, read_header, read_row, visit);
}

}  // namespace damier::detail::app
