// The file from which a stopped tournament goes on. It has one writer at a time, which only adds
// rows, and puts them back if anything else changes the file.
#pragma once

#include <damier/core/detail/files.hpp>
#include <damier/report/game_rows.hpp>
#include <damier/system/descriptor.hpp>
#include <damier/system/environment.hpp>

#ifndef _WIN32
#include <sys/file.h>
#endif

namespace damier::detail::app {

class ResultsFile {
 public:
  explicit ResultsFile(fs::path path) : path_(std::move(path)) {
    require_writable(path_, true);
    lock();
  }

  bool is_empty() const {
    std::error_code error;
    return fs::file_size(path_, error) == 0 || error;
  }

  // Calls `visit` with each row that is there. If one is bad, or `visit` throws for it, so does
  // this.
  void read(const std::function<void(const GameRow&)>& visit) const {
    if (is_empty()) return;
    read_with(path_, [&](std::istream& input) {
      if (input.peek() >= 0xfe)
        throw InputError("rows cannot be added to UTF-16: save it as UTF-8");
      const std::vector<std::string> faults = read_game_rows(input, visit);
      if (!faults.empty()) throw InputError(faults.front());
    });
  }

  // A kill or a full disk may have cut the last row short. Each of ours ends with the `rules`.
  void drop_cut_row(const std::string& rules) const {
    if (is_empty()) return;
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
    if (!is_empty()) contents_ = read_file(path_, 1 << 12);
    file_.open(path_, std::ios::binary | std::ios::app);
    write((contents_.empty() || contents_.ends_with('\n') ? "" : "\n") +
          (contents_.starts_with(header_line()) ? "" : header_line()));
  }

  void add(const GameRow& row) {
    if (stamp() != stamp_) restore();
    write(line_of(row));
  }

  // A stamp can be forged, so in the end the whole file is compared.
  void finish() {
    if (stamp() != stamp_ || (!is_empty() && read_file(path_, 1 << 12) != contents_)) restore();
  }

 private:
  using Stamp = std::pair<std::uintmax_t, fs::file_time_type>;

  // It lasts as long as this process, however that ends. Some file systems have no locks.
  void lock() {
#ifndef _WIN32
    const int number = ::open(path_.c_str(), O_WRONLY | O_CREAT | O_APPEND, 0666);
    if (number < 0) throw InputError(cannot("write", path_) + last_error());
    lock_ = {number, ""};
    if (flock(number, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
      throw InputError(cannot("write", path_) +
                       "another referee is writing to it; give each one a file of its own");
    }
#endif
  }

  Stamp stamp() const {
    std::error_code ignored;
    if (!fs::is_regular_file(path_, ignored)) return {};
    return {fs::file_size(path_, ignored), fs::last_write_time(path_, ignored)};
  }

  void restore() {
    if (!std::exchange(restored_, true))
      warn("warning: something else has changed " + path_.string() + ", so its rows are put back");
#ifndef _WIN32
    lock_ = {};
#endif
    file_.close();
    std::error_code ignored;
    fs::permissions(path_, fs::perms::owner_read | fs::perms::owner_write, fs::perm_options::add,
                    ignored);
    write_file(path_, contents_);
    lock();
    file_.open(path_, std::ios::binary | std::ios::app);
  }

  void write(const std::string& text) {
    if (!(file_ << text << std::flush))
      throw std::runtime_error(cannot("write", path_) + last_error());
    contents_ += text;
    stamp_ = stamp();
  }

  fs::path path_;
#ifndef _WIN32
  Descriptor lock_;
#endif
  std::ofstream file_;
  std::string contents_;  // What the file should hold,
  Stamp stamp_;           // and how it looked when it did.
  bool restored_ = false;
};

}  // namespace damier::detail::app
