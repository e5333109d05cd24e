// `standings`: the table of a tournament, from files of its rows.
#pragma once

#include <damier/cli/detail/standings.hpp>

namespace damier::detail::cli {

inline int run_standings(const Arguments& arguments) {
  Standings standings;
  int status = 0;
  for (const std::string& file : arguments.files) {
    const auto read = [&](std::istream& input) { return standings.read(input); };
    for (const std::string& fault : file == "-" ? read(std::cin) : read_with(file, read)) {
      warn(std::string(file).append(": ").append(fault));
      status = bad_line_status;
    }
  }
  if (standings.repeats_read() > 0) {
    warn(std::to_string(standings.repeats_read()) +
         " games repeat an earlier one move for move, so the Elo intervals are too narrow");
  }
  standings.print(arguments.tsv);
  return status;
}

}  // namespace damier::detail::cli
