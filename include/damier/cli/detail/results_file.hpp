// The file from which a stopped tournament goes on. Rows are only ever added to it.
#pragma once

#include <damier/cli/detail/game_rows.hpp>
#include <damier/core/detail/files.hpp>

namespace damier::detail::cli {

class ResultsFile {
 public:
  explicit ResultsFile(fs::path path) : path_(std::move(path)) { require_writable(path_, true); }

  // Calls `visit` with each row that is there. If one is bad, or `visit` throws for it, so does
  // this.
  void read(const std::function<void(const GameRow&)>& visit) const {
    if (!fs::exists(path_)) return;
    read_with(path_, [&](std::istream& input) {
      if (input.peek() >= 0xfe)
        throw InputError("rows cannot be added to UTF-16: save it as UTF-8");
      const std::vector<std::string> faults = read_game_rows(input, visit);
      if (!faults.empty()) throw InputError(faults.front());
    });
  }

  // A kill or a full disk may have cut the last row short. Each of ours ends with the `rules`.
  void drop_cut_row(const std::string& rules) const {
    std::ifstream input(path_, std::ios::binary);
    std::string last;
    if (!std::getline(input, last) || last + '\n' != header_line()) return;
    while (!input.eof() && input.peek() != EOF) std::getline(input, last);
    input.clear();
    input.seekg(-1, std::ios::end);
    if (input.get() != '\n' && !trim(last).ends_with('\t' + rules) &&
        last.size() < fs::file_size(path_))
      fs::resize_file(path_, fs::file_size(path_) - last.size());
  }

  // After a spreadsheet the columns may lie otherwise, and a new header says how they go on.
  void open() {
    std::ifstream input(path_, std::ios::binary);
    std::string first;
    std::getline(input, first);
    input.clear();
    const bool unended = input.seekg(-1, std::ios::end) && input.get() != '\n';
    file_.open(path_, std::ios::binary | std::ios::app);
    write((unended ? "\n" : "") + (first + '\n' == header_line() ? "" : header_line()));
  }

  void add(const GameRow& row) { write(line_of(row)); }

 private:
  void write(const std::string& text) {
    if (!(file_ << text << std::flush))
      throw std::runtime_error(cannot("write", path_) + last_error());
  }

  fs::path path_;
  std::ofstream file_;
};

}  // namespace damier::detail::cli
