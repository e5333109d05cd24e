// Reading and writing files, with errors that name the file and the cause.
#pragma once

#include <damier/core/errors.hpp>
#include <filesystem>
#include <fstream>
#include <string>
#include <string_view>

namespace app {

std::ifstream open_to_read(const std::filesystem::path& path);

// Returns `task()`, and adds the file's name to any `InputError`.
template <class Task>
auto blaming(const std::filesystem::path& path, Task task) {
  try {
    return task();
  } catch (const damier::InputError& error) {
    throw damier::InputError(path.string() + ": " + error.what());
  }
}

// Returns `read(stream)`.
template <class Reader>
auto read_with(const std::filesystem::path& path, Reader read) {
  std::ifstream file = open_to_read(path);
  return blaming(path, [&] { return read(file); });
}

// `game.txt` for 1, `game-2.txt` for 2, and so on.
std::filesystem::path numbered(const std::filesystem::path& path, int number);

// The whole of a file. One of more than `most_megabytes` is refused.
std::string read_file(const std::filesystem::path& path, std::size_t most_megabytes);

// Returns `decode(contents)`, for weights and other files that are not text.
template <class Decoder>
auto read_bytes_with(const std::filesystem::path& path, Decoder decode) {
  const std::string contents = read_file(path, 64);
  return blaming(path, [&] { return decode(contents); });
}

// Replaces the file in one step, so that a kill or a full disk leaves the old one whole.
void write_file(const std::filesystem::path& path, std::string_view contents);

// For a file that ends with `tail`. The cost is that of the two texts, however long the file.
void insert_before_tail(const std::filesystem::path& path, std::string_view text,
                        std::string_view tail);

bool is_read_only(const std::filesystem::path& path);

// Throws if the file exists, unless the user allowed that, or if it could not be written.
void require_writable(const std::filesystem::path& path, bool overwrite);

}  // namespace app
