// Reading and writing files, with errors that name the file and the cause.
#pragma once

#include <filesystem>
#include <fstream>
#include <string>
#include <string_view>

namespace app {

std::ifstream open_to_read(const std::filesystem::path& path);

// The whole of a file. One of more than `most_megabytes` is refused.
std::string read_file(const std::filesystem::path& path, std::size_t most_megabytes);

// Replaces the file in one step, so that a kill or a full disk leaves the old one whole.
void write_file(const std::filesystem::path& path, std::string_view contents);

// Throws if the file exists, unless the user allowed that, or if it could not be written.
void require_writable(const std::filesystem::path& path, bool overwrite);

}  // namespace app
