// An engine's command, which is run without a shell.
#pragma once

#include <damier/core/errors.hpp>
#include <string>
#include <utility>
#include <vector>

namespace damier::detail::app {

// Splits at blanks. Quotes keep a word together; nothing else is special.
inline std::vector<std::string> split_command_line(const std::string& text) {
  std::vector<std::string> words;
  bool in_word = false;
  char quote = 0;
  for (const char c : text) {
    if (quote == 0 && is_blank(c)) {
      in_word = false;
      continue;
    }
    if (!std::exchange(in_word, true)) words.emplace_back();
    if (quote == 0 ? c == '"' || c == '\'' : c == quote) {
      quote = quote == 0 ? c : '\0';
    } else {
      words.back() += c;
    }
  }
  if (quote != 0) throw InputError("a quote is not closed in " + in_quotes(text));
  return words;
}

// The inverse, for one word.
inline std::string as_one_word(const std::string& text) {
  if (text.find_first_of(" \t'\"") == std::string::npos) return text;
  std::string word = "'";
  for (const char c : text) word += c == '\'' ? std::string(R"('"'"')") : std::string(1, c);
  return word + "'";
}

}  // namespace damier::detail::app
