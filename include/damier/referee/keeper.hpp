// The keeper: a process between the referee and an outside program. It adopts all that the program
// starts, holds them all to its limits, and leaves none of it running. Linux only.
#pragma once

#ifdef __linux__
#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstring>
#include <damier/core/detail/text.hpp>
#include <filesystem>
#include <fstream>
#include <map>
#include <set>
#include <string>
#include <vector>

namespace damier::detail::app {

// The numbers that name entries of a folder in /proc.
inline std::vector<int> numbers_in(const char* folder) {
  std::vector<int> numbers;
  std::error_code error;
  for (std::filesystem::directory_iterator entry(folder, error), end; entry != end;
       entry.increment(error)) {
    if (const auto number = parse_integer(entry->path().filename().string()))
      numbers.push_back(*number);
  }
  return numbers;
}

class Keeper {
 public:
  static constexpr std::size_t most_processes = 32;

  // It says on `channel` how the program ended, and ends it once that is closed.
  Keeper(pid_t program, int channel, std::size_t megabytes)
      : program_(program), channel_(channel), megabytes_(megabytes) {}

  [[noreturn]] void run() {
    // It must not hold open the pipes of this game, or of any other.
    for (const int descriptor : numbers_in("/proc/self/fd")) {
      if (descriptor != channel_) close(descriptor);
    }
    for (pollfd closed{channel_, POLLIN, 0}; poll(&closed, 1, 20) <= 0 && reap();) {
      if (!is_within_limits()) break;
    }
    kill(-program_, SIGKILL);
    // A program seldom has descendants, and looking for them takes time.
    for (int round = 0; reap() && round < 2000; ++round) {
      for (const auto& [id, pages] : round < 3 ? Descendants{} : descendants()) kill(id, SIGKILL);
      usleep(300);
    }
    _exit(0);
  }

 private:
  using Descendants = std::map<pid_t, std::size_t>;  // With the pages of memory that each holds.

  void tell(const std::string& news) {
    if (!std::exchange(told_, true)) told_ = write(channel_, news.data(), news.size()) > 0;
  }

  // Returns whether any child is left.
  bool reap() {
    for (int status = 0;;) {
      const pid_t ended = waitpid(-1, &status, WNOHANG);
      if (ended <= 0) return ended == 0;
      if (ended != program_) continue;
      if (WIFEXITED(status)) {
        tell("it ended with status " + std::to_string(WEXITSTATUS(status)));
      } else {
        tell("it was killed by signal " + std::to_string(WTERMSIG(status)) + " (" +
             strsignal(WTERMSIG(status)) + ")");  // NOLINT(concurrency-mt-unsafe): one thread.
      }
    }
  }

  bool is_within_limits() {
    const Descendants members = descendants();
    std::size_t pages = 0;
    for (const auto& [id, held] : members) pages += held;
    if (members.size() > most_processes) {
      tell("it started more than " + std::to_string(most_processes) + " processes");
    } else if (pages / ((1U << 20) / static_cast<std::size_t>(getpagesize())) >= megabytes_) {
      tell("it took more than " + std::to_string(megabytes_) + " MB of memory");
    } else {
      return true;
    }
    return false;
  }

  // What /proc says of a process. The parent of one that has gone is 0.
  static std::pair<pid_t, std::size_t> parent_and_pages(pid_t id) {
    std::string line;
    std::getline(std::ifstream("/proc/" + std::to_string(id) + "/stat"), line, '\0');
    // The program's name comes first, in brackets, and may hold anything. See proc(5) for the rest.
    const auto fields = split_words(std::string_view(line).substr(line.rfind(')') + 1));
    constexpr std::size_t parent = 1;
    constexpr std::size_t resident_pages = 21;
    if (fields.size() <= resident_pages) return {0, 0};
    return {parse_integer(fields[parent]).value_or(0),
            parse_integer<std::size_t>(fields[resident_pages]).value_or(0)};
  }

  // A process whose parent is unrelated can never become a descendant, so it is not read again.
  Descendants descendants() {
    Descendants found;
    std::set<pid_t> still_unrelated;
    for (const pid_t id : numbers_in("/proc")) {
      const auto [parent, pages] =
          unrelated_.contains(id) ? std::pair<pid_t, std::size_t>{} : parent_and_pages(id);
      if (parent == getpid() || found.contains(parent) || last_found_.contains(parent)) {
        found[id] = pages;
      } else if (parent == 0 || still_unrelated.contains(parent) || unrelated_.contains(parent)) {
        still_unrelated.insert(id);
      }
    }
    unrelated_ = std::move(still_unrelated);
    return last_found_ = found;
  }

  pid_t program_;
  int channel_;
  std::size_t megabytes_;
  bool told_ = false;
  Descendants last_found_;  // Once the numbers wrap round, a child is listed before its parent.
  std::set<pid_t> unrelated_;
};

// Returns in a new process, which is to become the program. The calling one becomes its keeper.
inline void start_keeper(int channel, std::size_t megabytes) {
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  const pid_t program = fork();
  if (program < 0) _exit(127);
  setpgid(program, program);
  if (program > 0) Keeper(program, channel, megabytes).run();
  // Should the machine run short of memory all the same, the program is the first to go.
  std::ofstream("/proc/self/oom_score_adj") << 1000;
}

}  // namespace damier::detail::app
#endif
