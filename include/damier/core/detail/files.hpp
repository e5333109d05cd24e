// Reading and writing files, with errors that name the file and the cause.
#pragma once

#include <array>
#include <cerrno>
#include <damier/core/errors.hpp>
#include <filesystem>
#include <fstream>
#include <functional>
#include <random>
#include <stdexcept>
#include <string>
#include <string_view>
#include <system_error>

namespace damier::detail {

namespace fs = std::filesystem;

inline std::string cannot(const char* action, const fs::path& path) {
  return std::string("cannot ") + action + " " + printable(path.string()) + ": ";
}

inline std::string last_error() { return std::generic_category().message(errno); }

// The superuser could write it all the same, but has marked it for a reason.
inline constexpr fs::perms any_write =
    fs::perms::owner_write | fs::perms::group_write | fs::perms::others_write;

inline std::ifstream open_to_read(const fs::path& path) {
  std::error_code ignored;
  if (fs::is_directory(path, ignored)) throw InputError(cannot("read", path) + "it is a folder");
  std::ifstream file(path, std::ios::binary);
  if (!file) throw InputError(cannot("read", path) + last_error());
  return file;
}

// `game.txt` for 1, `game-2.txt` for 2, and so on.
inline fs::path numbered(const fs::path& path, int number) {
  if (number == 1) return path;
  return fs::path(path).replace_filename(path.stem().string() + "-" + std::to_string(number) +
                                         path.extension().string());
}

// All that a stream has. More than `most_megabytes` is refused.
inline std::string read_all(std::istream& file, const fs::path& path, std::size_t most_megabytes) {
  std::string contents;
  std::array<char, 65536> block{};
  while (file.read(block.data(), block.size()) || file.gcount() > 0) {
    contents.append(block.data(), static_cast<std::size_t>(file.gcount()));
    if (contents.size() > most_megabytes << 20) {
      throw InputError(cannot("read", path) + "it is over the limit of " +
                       std::to_string(most_megabytes) + " MB");
    }
  }
  if (file.bad()) throw InputError(cannot("read", path) + last_error());
  return contents;
}

inline std::string read_file(const fs::path& path, std::size_t most_megabytes) {
  std::ifstream file = open_to_read(path);
  return read_all(file, path, most_megabytes);
}

inline bool is_read_only(const fs::path& path) {
  std::error_code ignored;
  const fs::file_status status = fs::status(path, ignored);
  return fs::is_regular_file(status) && ((status.permissions() & any_write) == fs::perms::none ||
                                         !std::ofstream(path, std::ios::app));
}

// Replaces the file in one step, so that a kill or a full disk leaves the old one whole.
inline void write_file(const fs::path& path, const std::function<void(std::ostream&)>& write) {
  std::error_code error;
  if (is_read_only(path)) throw std::runtime_error(cannot("write", path) + "it is read-only");
  // A device or a link must be written through, not replaced.
  const fs::file_status status = fs::symlink_status(path, error);
  const bool in_place =
      fs::exists(status) && (!fs::is_regular_file(status) || fs::hard_link_count(path, error) > 1);
  fs::path draft = path;
  if (!in_place) draft += ".part" + std::to_string(std::random_device()());
  std::ofstream file(draft, std::ios::binary);
  write(file);
  file.close();
  std::string failure = file ? "" : last_error();
  if (file && !in_place) {
    if (fs::exists(status)) fs::permissions(draft, status.permissions(), error);
    fs::rename(draft, path, error);
    if (error) failure = error.message();
  }
  if (failure.empty()) return;
  if (!in_place) fs::remove(draft, error);
  throw std::runtime_error(cannot("write", path) + failure);
}

inline void write_file(const fs::path& path, std::string_view contents) {
  write_file(path, [&](std::ostream& file) { file << contents; });
}

// For a file that ends with `tail`. The cost is that of the two texts, however long the file.
inline void insert_before_tail(const fs::path& path, std::string_view text, std::string_view tail) {
  std::fstream file(path, std::ios::in | std::ios::out | std::ios::ate | std::ios::binary);
  // The room is taken first, as blank lines, so that a full disk spoils nothing.
  file << std::string(text.size(), '\n') << std::flush;
  file.seekp(-static_cast<std::streamoff>(text.size() + tail.size()), std::ios::end);
  file << std::string(text).append(tail) << std::flush;
  if (!file) throw std::runtime_error(cannot("write", path) + last_error());
}

// Throws if the file exists, unless the user allowed that, or if it could not be written.
inline void require_writable(const fs::path& path, bool overwrite) {
  std::error_code ignored;
  if (fs::is_directory(path, ignored)) throw InputError(cannot("write", path) + "it is a folder");
  if (is_read_only(path)) throw InputError(cannot("write", path) + "it is read-only");
  if (!overwrite && fs::is_regular_file(path, ignored) && fs::file_size(path, ignored) > 0) {
    throw InputError(cannot("write", path) + "it exists; add --overwrite to replace it");
  }
  if (path.has_parent_path() && !fs::is_directory(path.parent_path(), ignored)) {
    throw InputError(cannot("write", path) + "its folder does not exist");
  }
}

// Returns `task()`, and adds the file's name to any `InputError`.
template <class Task>
auto with_error_source(const std::filesystem::path& path, Task task) {
  try {
    return task();
  } catch (const InputError& error) {
    throw InputError(path.string() + ": " + error.what());
  }
}

// Returns `read(stream)`.
template <class Reader>
auto read_with(const std::filesystem::path& path, Reader read) {
  std::ifstream file = open_to_read(path);
  return with_error_source(path, [&] { return read(file); });
}

// Returns `decode(contents)`, for weights and other files that are not text.
template <class Decoder>
auto read_bytes_with(const std::filesystem::path& path, Decoder decode) {
  const std::string contents = read_file(path, 64);
  return with_error_source(path, [&] { return decode(contents); });
}

}  // namespace damier::detail
