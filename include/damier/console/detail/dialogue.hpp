// The line protocol's way of talking: all but a computer's move is on lines that start with `>`.
#pragma once

#include <algorithm>
#include <damier/console/options.hpp>
#include <damier/core/lines.hpp>
#include <istream>
#include <optional>
#include <ostream>
#include <stdexcept>
#include <string>

namespace damier::detail {

inline constexpr std::string_view clear_screen = "\x1b[H\x1b[2J";

class Dialogue {
 public:
  Dialogue(const ConsoleOptions& options, std::istream& input, std::ostream& output)
      : options_(options), reader_(input), output_(output) {}

  std::string words(std::string_view english, std::string_view french) const {
    return choose_words(options_.language, english, french);
  }

  void say(std::string_view text) {
    if (text.starts_with(clear_screen)) {
      output_ << clear_screen;
      text.remove_prefix(clear_screen.size());
    }
    while (!text.empty()) {
      const std::string_view line = text.substr(0, text.find('\n'));
      output_ << '>' << line << '\n';
      text.remove_prefix(std::min(line.size() + 1, text.size()));
    }
  }

  void announce(std::string_view move) { output_ << move << '\n'; }

  void flush() {
    if (!output_.flush()) throw std::runtime_error("cannot write the output");
  }

  // The answer, or nothing at the end of the input.
  std::optional<std::string> ask(std::string_view question) {
    prompt(question);
    keys_.clear();
    return echoed(read_line(question));
  }

  // A key, or a whole line if `is_command` says so.
  template <class Predicate>
  std::optional<std::string> ask_key(std::string_view question, Predicate is_command) {
    prompt(question);
    if (options_.read_key) {
      auto key = options_.read_key();
      output_ << printable(key.value_or("")) << '\n';
      return key;
    }
    if (keys_.empty()) {
      auto line = read_line(question);
      if (!line || is_command(*line) || *line == LineReader::too_long)
        return echoed(std::move(line));
      keys_ = *line;
    } else if (!options_.echo) {
      output_ << '\n';
    }
    std::string key = keys_.substr(0, std::max<std::size_t>(character_length(keys_), 1));
    keys_ = std::string(trim(std::string_view(keys_).substr(key.size())));
    return echoed(std::move(key));
  }

 private:
  void prompt(std::string_view question) {
    output_ << '>' << question;
    flush();
  }

  // Lines that start with `>` are another program's chatter.
  std::optional<std::string> read_line(std::string_view question) {
    while (const auto line = reader_.next_or_too_long()) {
      const std::string_view text = trim(*line);
      if (!text.empty() && text.front() != '>') return std::string(text);
      if (!options_.echo) prompt(question);
    }
    return std::nullopt;
  }

  std::optional<std::string> echoed(std::optional<std::string> answer) {
    if (options_.echo || !answer) output_ << printable(answer.value_or("")) << '\n';
    return answer;
  }

  const ConsoleOptions& options_;
  LineReader reader_;
  std::ostream& output_;
  std::string keys_;  // The rest of a line of keys.
};

}  // namespace damier::detail
