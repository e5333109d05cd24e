// Weights, or a book, inside a program, so that it needs no file.
#pragma once

#include <damier/core/detail/packing.hpp>
#include <span>
#include <string>
#include <string_view>

namespace damier {

/// The text of a header that defines a constant for `embedded_weights`. Its `name` may have
/// namespaces, as in `hex::weights`. Throws `InputError` if that is no C++ name.
inline std::string embedding_header(std::string_view name, std::string_view weight_file) {
  const auto words = detail::split_words(name, ":");
  std::string space;
  for (std::size_t index = 0; index + 1 < words.size(); ++index)
    space.append(index == 0 ? "" : "::").append(words[index]);
  const auto is_word = [](std::string_view word) {
    return !detail::is_digit(word[0]) && std::ranges::all_of(word, [](char letter) {
      return detail::is_letter(letter) || detail::is_digit(letter) || letter == '_';
    });
  };
  if (words.empty() || !std::ranges::all_of(words, is_word) ||
      name != space + (space.empty() ? "" : "::") + std::string(words.back()))
    throw InputError(detail::in_quotes(name) + " is not a C++ name");

  std::string header = weight_file.starts_with("damier-book")
                           ? "// A book that damier made"
                           : "// Weights that damier trained by self-play";
  header +=
      ", for `damier::embedded_weights`. Do not edit.\n"
      "// clang-format off\n#pragma once\n\n#include <damier/core/detail/compiler.hpp>\n"
      "#include <array>\n\n";
  if (!space.empty()) header += "namespace " + space + " {\n\n";
  header.append("inline constexpr auto ").append(words.back());
  header += " = std::to_array<const char*>({\n";
  // Base64 in string literals compiles many times faster than an array of numbers. The literals
  // stay below the length that MSVC allows.
  constexpr std::size_t literal_length = 16'000;
  const std::string digits = detail::to_base64(weight_file);
  for (std::size_t start = 0; start < digits.size(); start += literal_length)
    header.append("\"").append(digits, start, literal_length).append("\",\n");
  header += "});\n";
  return space.empty() ? header : header + "\n}  // namespace " + space + "\n";
}

/// The contents of the file that such a constant holds.
inline std::string embedded_weights(std::span<const char* const> constant) {
  return detail::from_base64(constant);
}

}  // namespace damier
