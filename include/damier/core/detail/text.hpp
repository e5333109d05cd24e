// Small tools for the text that people type.
#pragma once

#include <algorithm>
#include <array>
#include <charconv>
#include <damier/core/detail/compiler.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#if defined(__GNUC__) && __GNUC__ == 12 && !defined(__clang__)
namespace damier {
// The standard one inserts in place, where GCC 12 warns wrongly of an overlap (its bug 105329).
// Whether it does turns on what it inlines, so no sum in the headers would be safe.
inline std::string operator+(const char* front, std::string&& back) {
  return std::string(front).append(back);
}
}  // namespace damier
#endif

namespace damier::detail {

inline constexpr std::string_view blanks = " \t\r\n\f\v";

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr char to_lower(char c) {
  return c >= 'A' && c <= 'Z' ? static_cast<char>(c + ('a' - 'A')) : c;
}
constexpr char to_upper(char c) {
  return c >= 'a' && c <= 'z' ? static_cast<char>(c - ('a' - 'A')) : c;
}
constexpr bool is_letter(char c) { return to_lower(c) >= 'a' && to_lower(c) <= 'z'; }
constexpr bool is_blank(char c) { return blanks.find(c) != std::string_view::npos; }
constexpr bool is_control(char c) { return static_cast<unsigned char>(c) < ' ' || c == '\x7f'; }
constexpr bool continues_character(char c) {
  return (static_cast<unsigned char>(c) & 0xc0) == 0x80;
}

inline std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = to_lower(c);
  return lower;
}

inline std::string upper_case(std::string_view text) {
  std::string upper(text);
  for (char& c : upper) c = to_upper(c);
  return upper;
}

constexpr std::string_view trim(std::string_view text) {
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
  return text;
}

// Splits at blanks, and at any of `separators`.
inline std::vector<std::string_view> split_words(std::string_view text,
                                                 std::string_view separators = "") {
  std::vector<std::string_view> words;
  std::size_t start = 0;
  for (std::size_t end = 0; end <= text.size(); ++end) {
    if (end < text.size() && !is_blank(text[end]) &&
        separators.find(text[end]) == std::string_view::npos)
      continue;
    if (end > start) words.push_back(text.substr(start, end - start));
    start = end + 1;
  }
  return words;
}

// The whole of `text` as an integer, with an optional sign.
template <class Integer = int>
std::optional<Integer> parse_integer(std::string_view text) {
  if (text.size() > 1 && text.front() == '+' && is_digit(text[1])) text.remove_prefix(1);
  Integer value{};
  const char* const first = text.data();
  const auto [end, error] = std::from_chars(first, first + text.size(), value);
  if (error != std::errc{} || end != first + text.size()) return std::nullopt;
  return value;
}

// The whole of `text` as a decimal number, whatever the locale.
inline std::optional<double> parse_decimal(std::string_view text) {
  const std::size_t point = std::min(text.find('.'), text.size());
  const std::string_view decimals = text.substr(std::min(point + 1, text.size()));
  const std::string_view front = text.substr(0, point);
  const bool bare = !decimals.empty() && (front.empty() || front == "-" || front == "+");
  const auto whole = bare ? 0 : parse_integer<long long>(front);
  if (!whole) return std::nullopt;
  auto value = static_cast<double>(*whole);
  double unit = text.front() == '-' ? -1 : 1;
  for (const char digit : decimals) {
    if (!is_digit(digit)) return std::nullopt;
    value += (digit - '0') * (unit /= 10);
  }
  return value;
}

// The bytes in the UTF-8 character at the front of `text`, or 0 if it is malformed.
constexpr std::size_t character_length(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text.front());
  if (lead < 0x80) return 1;
  const std::size_t length = 2U + (lead >= 0xe0 ? 1U : 0U) + (lead >= 0xf0 ? 1U : 0U);
  if (lead < 0xc2 || lead > 0xf4 || text.size() < length) return 0;
  unsigned code = lead & (0x7fU >> length);
  for (const char c : text.substr(1, length - 1)) {
    if (!continues_character(c)) return 0;
    code = code << 6 | (static_cast<unsigned char>(c) & 0x3fU);
  }
  // Control codes, padded forms, surrogates and what XML forbids are no characters either.
  constexpr std::array<unsigned, 3> least{0xa0, 0x800, 0x10000};
  const bool forbidden =
      code < least[length - 2] || code >> 11 == 0x1b || code >> 1 == 0x7fff || code > 0x10ffff;
  return forbidden ? 0 : length;
}

// Text that can neither break a line or a table, nor drive a terminal.
inline std::string printable(std::string_view text) {
  std::string safe;
  while (!text.empty()) {
    const std::size_t length = character_length(text);
    if (length == 0 || is_control(text.front())) {
      safe += is_blank(text.front()) ? ' ' : '?';
    } else {
      safe += text.substr(0, length);
    }
    text.remove_prefix(length == 0 ? 1 : length);
  }
  return safe;
}

// A user's text as a message quotes it.
inline std::string in_quotes(std::string_view text) {
  constexpr std::size_t longest = 40;
  std::string quoted = "'";
  quoted += printable(text.substr(0, longest));
  quoted += text.size() > longest ? "...'" : "'";
  return quoted;
}

// `LEAD a, b or c`, with `...` after the first twelve. Nothing, without choices.
inline std::string list_choices(std::string_view lead, const std::vector<std::string>& choices,
                                std::string_view last_joint) {
  constexpr std::size_t most = 12;
  std::string text;
  for (std::size_t index = 0; index < choices.size(); ++index) {
    const std::string_view joint = index + 1 == choices.size() ? last_joint : ", ";
    text.append(index == 0 ? lead : joint);
    if (index == most && index + 1 < choices.size()) return text.append("...");
    text.append(printable(choices[index]));
  }
  return text;
}

// With a number of decimals, whatever the locale.
inline std::string format_fixed(double value, int decimals) {
  std::array<char, 400> text;
  const auto written = std::to_chars(text.data(), text.data() + text.size(), value,
                                     std::chars_format::fixed, decimals);
  return {text.data(), written.ptr};
}

inline std::string counted(std::size_t count, const std::string& noun) {
  return std::to_string(count) + ' ' + noun + (count == 1 ? "" : "s");
}

inline std::string format_signed(int value) {
  return std::string(value > 0 ? "+" : "").append(std::to_string(value));
}

}  // namespace damier::detail
