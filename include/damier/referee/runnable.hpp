// Why an outside program would not start, since the system only gives a status. POSIX only.
#pragma once

#ifndef _WIN32
#include <unistd.h>

#include <cstdlib>
#include <damier/core/detail/files.hpp>
#include <fstream>
#include <optional>
#include <sstream>
#include <string>

namespace damier::detail::app {

// Its path, as a shell would find it.
inline std::optional<std::string> find_program(const std::string& program) {
  const auto runs = [](const std::string& path) {
    std::error_code ignored;
    return access(path.c_str(), X_OK) == 0 && !fs::is_directory(path, ignored);
  };
  if (program.find('/') != std::string::npos)
    return runs(program) ? std::optional(program) : std::nullopt;
  const char* const path = std::getenv("PATH");  // NOLINT(concurrency-mt-unsafe)
  std::istringstream folders(path == nullptr ? "/bin:/usr/bin" : path);
  for (std::string folder; std::getline(folders, folder, ':');) {
    if (runs(folder.append(folder.empty() ? "" : "/").append(program))) return folder;
  }
  return std::nullopt;
}

// Empty if nothing is seen to be wrong. A script's first line is read as the system reads it, with
// nothing forgiven.
inline std::string why_not_runnable(const std::string& program) {
  const std::optional<std::string> path = find_program(program);
  if (!path) return "there is no such program, or it lacks chmod +x";
  std::string line(256, '\0');
  std::ifstream(*path, std::ios::binary).read(line.data(), std::ssize(line));
  line.erase(std::min(line.find_first_of(std::string_view("\n\0", 2)), line.size()));
  if (line.starts_with("\xef\xbb\xbf#!"))
    return "a byte order mark hides its #! line; save it without one";
  if (!line.starts_with("#!")) return "";
  if (line.ends_with('\r'))
    return "its #! line ends in CR LF, as Windows writes it; save it with LF, or use dos2unix";
  const auto words = split_words(std::string_view(line).substr(2));
  if (words.empty()) return "";
  const bool by_env = words[0].ends_with("/env") && words.size() == 2 && words[1][0] != '-';
  const std::string interpreter(words[by_env ? 1 : 0]);
  if (find_program(interpreter)) return "";
  return "its #! line names " + in_quotes(interpreter) + ", which is not installed";
}

}  // namespace damier::detail::app
#endif
