// What the two programs of one game were told, and wrote. A flood takes no more than its share.
#pragma once

#include <array>
#include <damier/core/detail/files.hpp>
#include <damier/core/game.hpp>
#include <deque>
#include <optional>
#include <string>

namespace damier::detail::app {

// Stands between the lines of `ProgramLog::last_lines`, which must fit a cell.
inline constexpr std::string_view line_mark = " \xc2\xb6 ";

class ProgramLog {
 public:
  // Both programs add to one `dialogue`.
  ProgramLog(std::string name, std::string& dialogue)
      : name_(std::move(name)), dialogue_(&dialogue) {}

  void note_told(std::string_view line) { note("told", line); }
  void note_said(std::string_view line) { note("said", line); }

  // What follows is no part of the `last_lines`; but the errors of a program that `has_ended` may
  // still be on their way.
  void note_game_over(bool has_ended) {
    game_over_ = true;
    if (!has_ended) errors_at_end_ = last_errors_;
  }

  void note_errors(std::string_view bytes) {
    const std::size_t room = most_bytes - std::min(errors_.size(), most_bytes);
    errors_ += bytes.substr(0, room);
    last_errors_ += bytes;
    if (last_errors_.size() > tail_bytes) last_errors_.erase(0, last_errors_.size() - tail_bytes);
  }

  std::string errors() const {
    if (errors_.size() < most_bytes) return errors_;
    return errors_ + "\n(cut at the limit of 128 KB; it ended with what follows)\n" + last_errors_;
  }

  // Enough to see what led to a forfeit.
  std::string last_lines(std::string_view between = line_mark) const {
    std::string text;
    const auto add = [&](const std::string& line) {
      text.append(text.empty() ? "" : between).append(printable(line));
    };
    std::ranges::for_each(last_, add);
    const std::string errors = errors_at_end_.value_or(last_errors_);
    for (std::string_view rest = trim(errors); !rest.empty();) {
      const std::string_view line = rest.substr(0, rest.find('\n'));
      add("error: " + std::string(line));
      rest = trim(rest.substr(line.size()));
    }
    return text;
  }

 private:
  static constexpr std::size_t most_bytes = 128 << 10;
  static constexpr std::size_t tail_bytes = 300;
  static constexpr std::size_t tail_lines = 14;

  void note(const std::string& verb, std::string_view line) {
    if (!game_over_) last_.push_back(verb + ": " + std::string(line.substr(0, 120)));
    if (last_.size() > tail_lines) last_.pop_front();
    if (written_ >= most_bytes) return;
    const std::string entry = name_ + " " + verb + ": " + printable(line.substr(0, 1000)) + '\n';
    *dialogue_ += entry;
    written_ += entry.size();
    if (written_ >= most_bytes) *dialogue_ += "(the rest of " + name_ + "'s lines is cut)\n";
  }

  std::string name_;
  std::string* dialogue_;
  std::size_t written_ = 0;
  bool game_over_ = false;
  std::deque<std::string> last_;
  std::string errors_;
  std::string last_errors_;
  std::optional<std::string> errors_at_end_;
};

class GameLog {
 public:
  GameLog(const std::string& first, const std::string& second)
      : dialogue_(first + " moves first, against " + second + ".\n"),
        sides_{{{first, dialogue_}, {second, dialogue_}}} {}
  GameLog(const GameLog&) = delete;
  GameLog& operator=(const GameLog&) = delete;

  ProgramLog& of(Player side) { return sides_[static_cast<std::size_t>(side)]; }

  // The files go by the game's number alone, since a name may hold anything.
  static fs::path path(const fs::path& folder, int number, const char* ending = ".log") {
    return folder / ("game-" + std::to_string(number) + ending);
  }

  void save(const fs::path& folder, int number, const std::string& verdict) {
    write_file(path(folder, number), dialogue_ + verdict + '\n');
    for (const Player side : {Player::first, Player::second}) {
      const fs::path file =
          path(folder, number, side == Player::first ? "-first.err" : "-second.err");
      fs::remove(file);
      if (const std::string errors = of(side).errors(); !errors.empty()) write_file(file, errors);
    }
  }

 private:
  std::string dialogue_;
  std::array<ProgramLog, 2> sides_;
};

}  // namespace damier::detail::app
