// The one way in which files are read: line by line, however the editor saved them.
#pragma once

#include <cstddef>
#include <damier/core/errors.hpp>
#include <istream>
#include <optional>
#include <string>
#include <utility>

namespace damier {

/// The longest line of any input, in bytes.
inline constexpr std::size_t max_line_length = 1 << 20;

namespace detail {

[[noreturn]] inline void fail_at_line(std::size_t number, std::string_view message) {
  throw InputError("line " + std::to_string(number) + ": " + std::string(message));
}

inline void append_utf8(std::string& text, unsigned code) {
  if (code < 0x80) {
    text += static_cast<char>(code);
    return;
  }
  const int trailing = 1 + (code >= 0x800 ? 1 : 0) + (code >= 0x10000 ? 1 : 0);
  text += static_cast<char>((0xff80U >> trailing) | (code >> (6 * trailing)));
  for (int left = trailing - 1; left >= 0; --left)
    text += static_cast<char>(0x80 | ((code >> (6 * left)) & 0x3f));
}

inline std::string from_latin_1(std::string_view bytes) {
  std::string text;
  for (const char byte : bytes) append_utf8(text, static_cast<unsigned char>(byte));
  return text;
}

// Gives UTF-8 lines without their ends. It takes LF, CRLF or CR, byte order marks, and UTF-16 with
// one. It never reads past the end of a line, so it can also serve a pipe or a terminal.
class LineReader {
 public:
  static constexpr std::string_view too_long = "(a line over the limit of 1 MB)";

  explicit LineReader(std::istream& input) : input_(*input.rdbuf()) {}

  // The next line, or nothing at the end. Throws `InputError` for one past the limit.
  std::optional<std::string> next() {
    std::string line;
    int code = next_code();
    if (std::exchange(after_return_, false) && code == '\n') code = next_code();
    if (code == end) return std::nullopt;
    ++number_;
    for (; code != end && code != '\n' && code != '\r'; code = next_code()) {
      if (line.size() >= max_line_length)
        fail_at_line(number_, "it is longer than the limit of 1 MB");
      if (encoding_ == Encoding::bytes) {
        line += static_cast<char>(code);
      } else {
        append_utf8(line, static_cast<unsigned>(code));
      }
    }
    after_return_ = code == '\r';
    return tidy(std::move(line));
  }

  // The same, but a line past the limit is dropped and stands as `too_long`, so that a dialogue can
  // go on. It still throws if many times the limit does not reach the line's end.
  std::optional<std::string> next_or_too_long() {
    try {
      return next();
    } catch (const InputError&) {
      for (std::size_t skipped = 0; skipped < 32 * max_line_length; ++skipped) {
        const int code = next_code();
        after_return_ = code == '\r';
        if (code == end || code == '\n' || code == '\r') return std::string(too_long);
      }
      throw;
    }
  }

  // Of the line last given, from 1.
  std::size_t number() const { return number_; }

 private:
  enum class Encoding : std::uint8_t { unknown, bytes, little_endian, big_endian };
  static constexpr int end = std::char_traits<char>::eof();

  // Files that were joined have a mark on a later line. Text from a web page has no-break spaces.
  static std::string tidy(std::string line) {
    if (line.starts_with("\xef\xbb\xbf")) line.erase(0, 3);
    std::size_t kept = 0;
    for (std::size_t at = 0; at < line.size(); ++at) {
      const bool no_break = line[at] == '\xc2' && line[at + 1] == '\xa0';
      line[kept++] = no_break ? ' ' : line[at];
      at += no_break ? 1 : 0;
    }
    line.resize(kept);
    if (line.ends_with('\x1a')) line.pop_back();  // The end-of-file mark of old Windows tools.
    return line;
  }

  int next_code() {
    if (encoding_ == Encoding::bytes) return input_.sbumpc();
    if (encoding_ == Encoding::unknown) {
      encoding_ = Encoding::bytes;
      const int first = input_.sbumpc();
      if ((first != 0xff && first != 0xfe) || input_.sgetc() != (first ^ 1)) return first;
      input_.sbumpc();
      encoding_ = first == 0xff ? Encoding::little_endian : Encoding::big_endian;
    }
    const int unit = next_unit();
    if (unit < 0xd800 || unit > 0xdbff) return unit;
    return 0x10000 + ((unit & 0x3ff) << 10) + (next_unit() & 0x3ff);
  }

  int next_unit() {
    const int first = input_.sbumpc();
    const int second = input_.sbumpc();
    if (second == end || first == end) return end;
    return encoding_ == Encoding::little_endian ? second << 8 | first : first << 8 | second;
  }

  std::streambuf& input_;
  Encoding encoding_ = Encoding::unknown;
  bool after_return_ = false;
  std::size_t number_ = 0;
};

// A line that holds no data.
constexpr bool is_comment(std::string_view line) {
  line = trim(line);
  return line.empty() || line.front() == '#' || line.front() == '%';
}

// To add to the error for a file's first line. A title cannot be told from a mistake, so it is not
// skipped in silence.
constexpr std::string_view title_advice(std::string_view line) {
  int letters_in_a_row = 0;  // Moves have digits between their letters, and boards only X and O.
  for (const char c : line) {
    const bool is_stone = std::string_view("XxOo").find(c) != std::string_view::npos;
    letters_in_a_row = is_letter(c) ? letters_in_a_row + (is_stone ? 0 : 1) : 0;
    if (letters_in_a_row == 3) return "; if this line is a title, start it with #";
  }
  return "";
}

}  // namespace detail
}  // namespace damier
