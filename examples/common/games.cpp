#include "common/games.hpp"

#include <algorithm>
#include <sstream>

#include "common/files.hpp"

namespace app {
namespace {

using damier::InputError;
using damier::detail::in_quotes;
using damier::detail::parse_integer;

std::pair<int, int> read_size(std::string_view text) {
  const std::size_t cross = text.find_first_of("xX");
  const auto rows = parse_integer(text.substr(0, cross));
  const auto columns =
      cross == std::string_view::npos ? rows : parse_integer(text.substr(cross + 1));
  if (!rows || !columns)
    throw InputError("the size " + in_quotes(text) + " is not N or ROWSxCOLUMNS within the limit");
  return {*rows, *columns};
}

// Words such as `size=6x7 align=4 gravity`. A maze is its rows, with `/` between.
RulesArguments read_recorded(const std::string& text) {
  RulesArguments rules;
  const std::string lower = damier::detail::lower_case(text);
  for (const std::string_view word : damier::detail::split_words(lower)) {
    const std::string_view name = word.substr(0, word.find('='));
    const std::string_view value = word.substr(std::min(name.size() + 1, word.size()));
    if (name == "size") {
      rules.size = value;
    } else if (name == "maze") {
      rules.maze = value;
    } else if (word == "gravity" || word == "exact") {
      (word == "exact" ? rules.exact : rules.gravity) = true;
    } else if ((name == "align" || name == "limit") && parse_integer(value)) {
      (name == "align" ? rules.align : rules.limit) = parse_integer(value);
    } else {
      throw InputError("the record's rules have " + in_quotes(word) + ", which is not understood");
    }
  }
  return rules;
}

}  // namespace

damier::InARowRules in_a_row_rules(const RulesArguments& arguments) {
  const RulesArguments rules =
      arguments.recorded.empty() ? arguments : read_recorded(arguments.recorded);
  const char* const usual_size = rules.gravity ? "6x7" : "15";
  const auto [rows, columns] = read_size(rules.size.empty() ? usual_size : rules.size);
  return {rows, columns, rules.align.value_or(rules.gravity ? 4 : 5), rules.gravity, rules.exact};
}

damier::Pursuit make_pursuit(const RulesArguments& arguments, std::uint64_t seed) {
  if (!arguments.recorded.empty()) {
    RulesArguments rules = read_recorded(arguments.recorded);
    std::ranges::replace(rules.maze, '/', '\n');
    std::istringstream rows(rules.maze);
    return damier::Pursuit(damier::Maze::read(rows), rules.limit);
  }
  if (!arguments.maze.empty())
    return damier::Pursuit(read_with(arguments.maze, damier::Maze::read), arguments.limit);
  const auto [rows, columns] = read_size(arguments.size.empty() ? "10" : arguments.size);
  return damier::Pursuit(arguments.random_maze ? damier::Maze::random(rows, columns, seed)
                                               : damier::Maze::open(rows, columns),
                         arguments.limit);
}

std::string describe_rules(const damier::InARowRules& rules) {
  return "size=" + std::to_string(rules.rows) + "x" + std::to_string(rules.columns) +
         " align=" + std::to_string(rules.align) + (rules.gravity ? " gravity" : "") +
         (rules.exact ? " exact" : "");
}

std::string describe_rules(const damier::Pursuit& game) {
  std::string rows = game.format_position(game.start());
  rows.pop_back();
  std::ranges::replace(rows, '\n', '/');
  return "limit=" + std::to_string(game.limit()) + " maze=" + rows;
}

}  // namespace app
