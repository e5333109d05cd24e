// The line protocol's way of talking: all but a computer's move is on lines that start with `>`.
#pragma once

#include <algorithm>
#include <damier/console/options.hpp>
#include <string>
#include <utility>

namespace damier::detail {

inline constexpr std::string_view clear_screen = "\x1b[H\x1b[2J";

class Dialogue {
 public:
  explicit Dialogue(Language language) : language_(language) {}

  std::string words(const Message& message) const { return message.in(language_); }

  void say(std::string_view text) {
    if (text.starts_with(clear_screen)) {
      text_ += clear_screen;
      text.remove_prefix(clear_screen.size());
    }
    while (!text.empty()) {
      const std::string_view line = text.substr(0, text.find('\n'));
      text_.append(">").append(line).append("\n");
      text.remove_prefix(std::min(line.size() + 1, text.size()));
    }
  }

  // A computer's move, or what ends a prompt's line.
  void write_line(std::string_view line) { text_.append(printable(line)).append("\n"); }

  void ask(std::string question) {
    question_ = std::move(question);
    ask_again();
  }
  void ask_again() { text_.append(">").append(question_); }

  // What was said since the last call.
  std::string take() { return std::exchange(text_, ""); }

 private:
  Language language_;
  std::string question_;
  std::string text_;
};

}  // namespace damier::detail
