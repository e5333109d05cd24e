// How a network looks at its game. Training chooses it once, and each weight file names it in a
// line.
#pragma once

#include <damier/core/detail/symmetry.hpp>
#include <damier/core/errors.hpp>
#include <damier/nnue/network.hpp>
#include <optional>
#include <string>
#include <string_view>

namespace damier::detail::learn {

// Which groups of a grid's cells are read together: see windows.hpp.
enum class Layout : std::uint8_t {
  squares_and_fours,
  squares_and_threes,
  rhombi_and_threes,
  threes,
  squares
};

inline constexpr char open_cell = '\n';  // It is never among a game's own pieces.

struct Outlook {
  // The grid, and the characters that it shows, from `.` on. A game with features has none.
  int rows = 0;
  int columns = 0;
  std::string pieces{};
  Layout layout = Layout::squares_and_fours;
  // Each cell with its neighbours is a window too.
  bool reads_neighbourhoods = false;
  // Each seat sees itself in the first one's place. The grid is mirrored in this way (see
  // `Symmetry`) once for each seat before it.
  std::optional<int> turn{};
  // A move is known by the cells that it changes, and not by its hash.
  bool marks_moves = false;
  // An empty cell that some move fills reads as one more piece, `open_cell`.
  bool shows_open_cells = false;
  // The network only corrects the game's own evaluation, of which so much counts as an output of 1.
  std::optional<int> own_unit{};
  // With seats: an output of 0 stands for a payoff of `centre` units, of two to this power.
  std::optional<int> unit_power{};
  std::optional<int> centre{};

  bool has_grid() const { return rows > 0; }
  bool has_hexagons() const { return layout == Layout::rhombi_and_threes; }
  std::string symbols() const { return shows_open_cells ? pieces + open_cell : pieces; }

  // The pieces come last, since they may be any characters.
  DAMIER_DETAIL_COLD std::string text() const {
    std::string line;
    visit_clauses(*this, [&](std::string_view words, const std::optional<int>& number) {
      if (number) line.append(words).append(std::to_string(*number)).append(", ");
    });
    line += layouts[static_cast<std::size_t>(layout)];
    if (reads_neighbourhoods) line += neighbourhoods;
    if (marks_moves) line += marked_moves;
    if (shows_open_cells) line += open_cells;
    if (!has_grid()) return line.append(own_features);
    return line.append(name_grid(rows, columns)).append(" with ").append(pieces);
  }

  // Throws `InputError` for a line that `text` cannot have written.
  DAMIER_DETAIL_COLD static Outlook read(std::string_view line) {
    Outlook outlook;
    std::string_view rest = line;
    const auto take = [&](std::string_view before, std::string_view after) -> std::optional<int> {
      const std::size_t end = rest.find(after, before.size());
      if (!rest.starts_with(before) || end == std::string_view::npos) return std::nullopt;
      const std::string_view clause = std::exchange(rest, rest.substr(end + after.size()));
      return parse_integer(clause.substr(before.size(), end - before.size()));
    };
    visit_clauses(outlook, [&](std::string_view words, std::optional<int>& number) {
      number = take(words, ", ");
    });
    const auto skips = [&](std::string_view words) {
      const bool found = rest.starts_with(words);
      rest.remove_prefix(found ? words.size() : 0);
      return found;
    };
    for (std::size_t layout = 1; layout < layouts.size(); ++layout) {
      if (skips(layouts[layout])) outlook.layout = static_cast<Layout>(layout);
    }
    outlook.reads_neighbourhoods = skips(neighbourhoods);
    outlook.marks_moves = skips(marked_moves);
    outlook.shows_open_cells = skips(open_cells);
    outlook.rows = take("a grid of ", "x").value_or(0);
    outlook.columns = take("", " with ").value_or(0);
    if (outlook.has_grid()) outlook.pieces = rest;
    if (outlook.text() != line || !outlook.is_in_range())
      throw InputError("the weights have unknown features: " + in_quotes(line.substr(0, 200)));
    return outlook;
  }

  static std::string name_grid(int rows, int columns) {
    return "a grid of " + std::to_string(rows) + "x" + std::to_string(columns);
  }

 private:
  static constexpr std::array<std::string_view, 5> layouts{"", "squares and lines of three, ",
                                                           "rhombi and lines of three, ",
                                                           "lines of three, ", "squares, "};
  static constexpr std::string_view neighbourhoods = "neighbourhoods, ";
  static constexpr std::string_view marked_moves = "moves by their cells, ";
  static constexpr std::string_view open_cells = "open cells shown, ";

  static void visit_clauses(auto& outlook, auto visit) {
    visit("its evaluation over ", outlook.own_unit);
    visit("payoffs in units of 2^", outlook.unit_power);
    visit("less ", outlook.centre);
    visit("each seat's view turned by ", outlook.turn);
  }

  bool is_in_range() const {
    if (own_unit.value_or(1) < 1 || std::abs(unit_power.value_or(0) * 1LL) > 900) return false;
    if (marks_moves && !reads_neighbourhoods) return false;
    if (!has_grid()) return !turn && !reads_neighbourhoods && !shows_open_cells;
    return !pieces.empty() && symbols().size() < 256 && turn.value_or(0) >= 0 &&
           turn.value_or(0) < count_ways(rows, columns);
  }
};

}  // namespace damier::detail::learn
