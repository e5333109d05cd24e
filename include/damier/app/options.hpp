// The options that a game adds to its program.
#pragma once

#include <cstdint>
#include <damier/core/detail/files.hpp>
#include <map>
#include <optional>
#include <string>
#include <utility>

namespace damier {

/// An option, a flag, or a subcommand's argument.
struct ProgramOption {
  std::string name;        ///< `--size`; or without dashes, an argument that must be given.
  std::string value;       ///< What `--help` calls its value. Empty for a flag.
  std::string help;        ///< One line.
  std::string excludes{};  ///< The names of earlier options that cannot go with it.
};

/// What was given for them, by name. Each reader throws `InputError`, which names the option.
struct OptionValues {
  std::map<std::string, std::string> given{};  ///< A flag's value is empty.
  bool from_record = false;                    ///< They are a record's rules, not a command line.
  std::uint64_t seed = 0;                      ///< Of `--seed`.

  /// Whether it was given.
  bool has(const std::string& name) const { return given.contains(name); }

  /// Its value as it was typed.
  std::string text(const std::string& name, const std::string& otherwise = "") const {
    return has(name) ? given.at(name) : otherwise;
  }

  /// Its value as a whole number.
  std::optional<int> number(const std::string& name, int least, int most) const {
    if (!has(name)) return std::nullopt;
    const auto value = detail::parse_integer(text(name));
    if (value && *value >= least && *value <= most) return value;
    throw InputError(name + ": " + detail::in_quotes(text(name)) +
                     " is not a number within the limits, " + std::to_string(least) + " to " +
                     std::to_string(most));
  }

  /// Its value as rows and columns: `6x7`, or `15` for a square.
  std::pair<int, int> size(const std::string& name, const std::string& otherwise) const {
    const std::string value = text(name, otherwise);
    const std::size_t cross = value.find_first_of("xX");
    const auto rows = detail::parse_integer(value.substr(0, cross));
    const auto columns =
        cross == std::string::npos ? rows : detail::parse_integer(value.substr(cross + 1));
    if (rows && columns) return {*rows, *columns};
    throw InputError(name + ": " + detail::in_quotes(value) +
                     " is not N or ROWSxCOLUMNS within the limit");
  }

  /// `reader(stream)`, for the file that it names.
  template <class Reader>
  auto read(const std::string& name, Reader reader) const {
    return detail::read_with(text(name), reader);
  }
};

}  // namespace damier
