// A child process, spoken to line by line. POSIX only.
#pragma once

#include <sys/types.h>

#include <chrono>
#include <damier/core/stop.hpp>
#include <optional>
#include <string>
#include <vector>

namespace app {

using Clock = std::chrono::steady_clock;

// Whether the program could be started.
bool is_runnable(const std::string& program);

class Process {
 public:
  Process(const std::vector<std::string>& words, damier::StopToken stop);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  // Kills it, with any children of its own.
  ~Process();

  // Gives up if the child has gone or will not read: its silence then loses the game.
  void send(const std::string& line, Clock::time_point deadline);

  // The next whole line, or nothing by the deadline, at the end of the output, or after a stop.
  std::optional<std::string> receive(Clock::time_point deadline);

  bool has_ended() const { return ended_; }
  // What has come after the last whole line, such as a prompt.
  const std::string& unfinished_line() const { return pending_; }

 private:
  static constexpr std::size_t longest_line = 1 << 16;

  std::optional<std::string> take_line() {
    if (const std::size_t end = pending_.find_first_of("\r\n"); end != std::string::npos) {
      std::string line = pending_.substr(0, end);
      pending_.erase(0, end + 1);
      return line;
    }
    // Of a flood without newlines, only the two ends can matter.
    if (pending_.size() > longest_line) pending_.erase(1024, pending_.size() - 2048);
    return std::nullopt;
  }

  bool wait_for(int descriptor, short event, Clock::time_point deadline) const;

  damier::StopToken stop_;
  pid_t id_ = -1;
  int input_ = -1;
  int output_ = -1;
  std::string pending_;
  bool ended_ = false;
};

}  // namespace app
