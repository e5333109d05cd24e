// The file of a match's results in a game with seats. It is version 3 of match results, and its
// header tells it from the others.
#pragma once

#include <damier/report/game_rows.hpp>

namespace damier::detail::app {

struct SeatRow {
  int number = 0;
  std::string round;               // The games of one round have the same opening and dice.
  std::vector<std::string> names;  // By seat.
  Payoffs payoffs;                 // Empty after a forfeit.
  std::string reason;
  std::size_t forfeiter = 0;  // A seat, from 0.
  std::string moves{};
  std::string fault{};
  std::string rules{};
};

inline std::string seat_column(const char* name, std::size_t seat) {
  return name + std::to_string(seat + 1);
}

inline std::vector<std::string> seat_columns(std::size_t seats) {
  std::vector<std::string> names{"game", "round"};
  for (const char* name : {"seat_", "payoff_"}) {
    for (std::size_t seat = 0; seat < seats; ++seat) names.push_back(seat_column(name, seat));
  }
  names.insert(names.end(), {"reason", "forfeiter", "moves", "fault", "rules"});
  return names;
}

// In the order of `seat_columns`. Unless they are `for_a_file`, the names are as they were given.
inline std::vector<std::string> cells_of(const SeatRow& row, bool for_a_file) {
  std::vector<std::string> cells{std::to_string(row.number), row.round};
  for (const std::string& name : row.names) cells.push_back(for_a_file ? name_as_cell(name) : name);
  for (const double payoff : row.payoffs) cells.push_back(format_payoff(payoff));
  cells.resize(2 + 2 * row.names.size());
  cells.insert(cells.end(),
               {row.reason, row.payoffs.empty() ? std::to_string(row.forfeiter + 1) : "", row.moves,
                row.fault, row.rules});
  return cells;
}

struct SeatLayout {
  char separator = '\t';
  std::vector<std::string> columns{};

  std::size_t seats() const {
    std::size_t count = 0;
    while (count < max_seats && contains(columns, seat_column("seat_", count))) ++count;
    return count;
  }
};

inline std::optional<SeatLayout> read_seat_header(std::string_view line) {
  for (const char separator : {'\t', ';', ','}) {
    SeatLayout layout{separator, split_cells(lower_case(line), separator)};
    if (layout.seats() > 0 && contains(layout.columns, "reason")) return layout;
  }
  return std::nullopt;
}

// A spreadsheet may write a decimal comma.
inline double read_payoff(std::string cell) {
  const std::string typed = cell;
  std::ranges::replace(cell, ',', '.');
  const std::optional<double> payoff = cell.empty() ? std::nullopt : parse_decimal(cell);
  if (!payoff) throw InputError(in_quotes(typed) + " is not a payoff");
  return *payoff;
}

inline SeatRow read_seat_row(std::string_view line, const SeatLayout& layout) {
  if (layout.columns.empty())
    throw InputError("no header with the column 'seat_1' comes before it");
  const std::vector<std::string> cells = split_cells(line, layout.separator);
  const auto cell = [&](const std::string& name, bool needed = true) {
    const auto place =
        static_cast<std::size_t>(std::ranges::find(layout.columns, name) - layout.columns.begin());
    if (place < std::min(cells.size(), layout.columns.size())) return cells[place];
    if (needed) throw InputError("the row has no column " + in_quotes(name));
    return std::string();
  };
  const auto number = parse_integer(cell("game"));
  if (!number) throw InputError(in_quotes(cell("game")) + " is not a game's number");
  SeatRow row{*number,
              cell("round"),
              {},
              {},
              read_reason(cell("reason")),
              0,
              cell("moves", false),
              cell("fault", false),
              cell("rules", false)};
  for (std::size_t seat = 0; seat < layout.seats(); ++seat) {
    row.names.push_back(name_in(cell(seat_column("seat_", seat))));
    if (row.names.back().empty()) throw InputError("an engine has no name");
    if (row.reason == "rules")
      row.payoffs.push_back(read_payoff(cell(seat_column("payoff_", seat))));
  }
  if (row.reason == "rules") return row;
  row.forfeiter = parse_integer<std::size_t>(cell("forfeiter")).value_or(0) - 1;
  if (row.forfeiter >= row.names.size())
    throw InputError(in_quotes(cell("forfeiter")) + " is not a seat");
  return row;
}

// As `read_game_rows`.
inline std::vector<std::string> read_seat_rows(std::istream& input,
                                               const std::function<void(const SeatRow&)>& visit) {
  return read_rows(input, read_seat_header, read_seat_row, visit);
}

}  // namespace damier::detail::app
