// What the programs need of the operating system.
#pragma once

#include <damier/core/stop.hpp>
#include <damier/search/detail/budget.hpp>
#include <functional>
#include <string>
#include <thread>

#include "common/arguments.hpp"

namespace app {

inline constexpr int bad_line_status = 1;
inline constexpr int bad_usage_status = 2;
inline constexpr int interrupted_status = 130;

// Parses the arguments and runs `body`. An error becomes a message and an exit status.
int run_program(ProgramKind kind, std::vector<std::string> words,
                const std::function<int(Arguments&)>& body);

// Prints on standard error.
void warn(std::string_view message);

// Throws unless all that was printed has been written.
void flush_output();

int core_count();

// Throws if the machine lacks the memory.
void require_memory(std::size_t megabytes);

// For `Options::prepare_memory`. Large pages make a table much faster to reach;
void use_large_pages(void* memory, std::size_t bytes);
// and a table that is touched at once costs no time during a move.
void touch_pages(void* memory, std::size_t bytes);

// While one lives, Ctrl-C asks for a stop. A program that then takes too long is ended.
class Interruption {
 public:
  Interruption();
  Interruption(const Interruption&) = delete;
  Interruption& operator=(const Interruption&) = delete;
  ~Interruption();

  damier::StopToken token() const { return source_.get_token(); }
  int status(int otherwise = 0) const {
    return source_.stop_requested() ? interrupted_status : otherwise;
  }

 private:
  damier::StopSource source_;
  damier::StopSource done_;
  std::thread watcher_;
};

// A bar on standard error, if that is a terminal and the work is slow.
class Progress {
 public:
  Progress() = default;
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress() { clear(); }

  void show(double fraction);
  void clear();

 private:
  damier::detail::Stopwatch stopwatch_;
  int shown_ = -1;
};

}  // namespace app
