// What the page asks of a module.
#pragma once

#include <damier/app/options.hpp>

namespace damier::detail::web {

// Names and values in turn, each ended by a zero byte. The last value runs to the end, so that it
// may be any file.
class Request {
 public:
  explicit Request(std::string_view bytes) {
    const auto take = [&](bool all) {
      const std::size_t end = all ? bytes.size() : std::min(bytes.find('\0'), bytes.size());
      return std::string(
          std::exchange(bytes, bytes.substr(std::min(end + 1, bytes.size()))).substr(0, end));
    };
    while (!bytes.empty()) {
      const std::string name = take(false);
      values_.given[name] = take(name == "file");
    }
  }

  std::string text(const std::string& name) const { return values_.text(name); }
  int number(const std::string& name, int least = 0, int most = INT32_MAX) const {
    return values_.number(name, least, most).value_or(least);
  }

 private:
  OptionValues values_;
};

// The files that the page sends lie in one folder, of a file system in memory.
inline fs::path kept_file(const std::string& name) {
  return fs::temp_directory_path() / fs::path(name).filename();
}

}  // namespace damier::detail::web
