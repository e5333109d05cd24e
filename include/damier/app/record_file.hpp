// The file of a game in progress.
#pragma once

#include <algorithm>
#include <damier/core/detail/files.hpp>
#include <damier/play/record.hpp>
#include <filesystem>
#include <sstream>
#include <string>
#include <utility>
#include <vector>

namespace damier::detail::app {

// Only moves are added to it or taken from it. A title, notes and whatever follows `end` stay.
class RecordFile {
 public:
  explicit RecordFile(std::istream& input) {
    LineReader reader(input);
    std::string text;
    while (auto line = reader.next()) {
      text.append(*line).append("\n");
      lines_.push_back(std::move(*line));
      if (text.size() > std::size_t{64} << 20)
        fail_at_line(reader.number(), "the file is over the limit of 64 MB");
    }
    std::istringstream lines(text);
    LineReader record_reader(lines);
    record_ = read_next_record(record_reader);
    if (!record_.damage.empty()) return;
    for (std::size_t index = record_reader.number() - 1; index < lines_.size(); ++index)
      tail_.append(lines_[index]).append("\n");
    lines_.resize(record_reader.number() - 1);
  }

  static RecordFile of(const Record& record) {
    std::istringstream text(format_record(record));
    return RecordFile(text);
  }

  const Record& record() const { return record_; }

  // A game that goes on does so under today's rule of repetition, and its file must say so.
  void set_repetitions(int repetitions) {
    if (repetitions == record_.repetitions) return;
    record_.repetitions = repetitions;
    std::string text;
    bool headed = false;
    for (const std::string& line : lines_) {
      const std::string lower = lower_case(trim(line));
      if (!headed && lower.starts_with(record_mark)) {
        headed = true;
        text += record_head(record_);
        if (repetitions != 2) text += "repetitions " + std::to_string(repetitions) + '\n';
      } else if (!headed || !lower.starts_with("repetitions")) {
        text.append(line).append("\n");
      }
    }
    std::istringstream input(text + tail_);
    *this = RecordFile(input);
  }

  // Brings the file up to a game of `count` moves, which has only grown or only shrunk since the
  // last call. One more move costs the same however long the game.
  template <class Format>
  void save(const std::filesystem::path& path, std::size_t count, const Format& format_move) {
    std::vector<std::size_t>& move_lines = record_.lines;
    std::error_code ignored;
    const bool as_left =
        count >= move_lines.size() && std::filesystem::file_size(path, ignored) == size_;
    for (; move_lines.size() > count; move_lines.pop_back())
      lines_.erase(lines_.begin() + static_cast<std::ptrdiff_t>(move_lines.back()) - 1);
    std::string added;
    while (move_lines.size() < count) {
      lines_.push_back("move " + printable(format_move(move_lines.size())));
      move_lines.push_back(lines_.size());
      added.append(lines_.back()).append("\n");
    }
    const std::size_t size = std::exchange(size_, 0);  // After a failure, the next save is whole.
    if (as_left && size > 0) {
      insert_before_tail(path, added, tail_);
      size_ = size + added.size();
      return;
    }
    std::string text;
    for (const std::string& line : lines_) text.append(line).append("\n");
    write_file(path, text.append(tail_));
    size_ = text.size();
  }

 private:
  Record record_;
  std::vector<std::string> lines_;  // Those before `end`.
  std::string tail_;
  std::size_t size_ = 0;  // Of the file as last written.
};

}  // namespace damier::detail::app
