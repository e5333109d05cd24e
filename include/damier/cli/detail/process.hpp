// A child process, spoken to line by line. POSIX only.
#pragma once

#include <damier/protocols/client.hpp>

#ifndef _WIN32
#include <fcntl.h>
#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <filesystem>
#include <sstream>
#include <system_error>
#include <utility>

#ifdef __linux__
#include <sys/prctl.h>
#endif

namespace damier::detail::cli {

inline std::array<int, 2> open_pipe() {
  std::array<int, 2> ends{};
  if (pipe(ends.data()) != 0)
    throw std::system_error(errno, std::generic_category(), "cannot make a pipe");
  for (const int end : ends) fcntl(end, F_SETFD, FD_CLOEXEC);
  return ends;
}

[[noreturn]] inline void become(const std::vector<char*>& arguments, int input, int output) {
  setpgid(0, 0);
#ifdef __linux__
  prctl(PR_SET_PDEATHSIG, SIGKILL);  // Should the referee itself be killed.
#endif
  std::signal(SIGPIPE, SIG_DFL);
  sigset_t none;
  sigemptyset(&none);
  pthread_sigmask(SIG_SETMASK, &none, nullptr);
  dup2(input, STDIN_FILENO);
  dup2(output, STDOUT_FILENO);
  dup2(open("/dev/null", O_WRONLY | O_CLOEXEC), STDERR_FILENO);
  execvp(arguments[0], arguments.data());
  _exit(127);
}

// Whether the program could be started.
inline bool is_runnable(const std::string& program) {
  const auto runs = [](const std::string& path) {
    std::error_code ignored;
    return access(path.c_str(), X_OK) == 0 && !std::filesystem::is_directory(path, ignored);
  };
  if (program.find('/') != std::string::npos) return runs(program);
  const char* const path = std::getenv("PATH");  // NOLINT(concurrency-mt-unsafe)
  std::istringstream folders(path == nullptr ? "/bin:/usr/bin" : path);
  for (std::string folder; std::getline(folders, folder, ':');) {
    if (runs(folder.append(folder.empty() ? "" : "/").append(program))) return true;
  }
  return false;
}

class Process : public ClientLink {
 public:
  // No two may be made at once, or one child could inherit the other's pipes.
  Process(std::vector<std::string> words, StopToken stop) : stop_(std::move(stop)) {
    std::vector<char*> arguments(words.size() + 1);
    std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
    const auto to_child = open_pipe();
    const auto from_child = open_pipe();
    id_ = fork();
    if (id_ == 0) become(arguments, to_child[0], from_child[1]);
    if (id_ < 0) throw std::system_error(errno, std::generic_category(), "cannot start a process");
    setpgid(id_, id_);
    close(to_child[0]);
    close(from_child[1]);
    input_ = to_child[1];
    output_ = from_child[0];
    fcntl(input_, F_SETFL, O_NONBLOCK);
  }

  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;

  // Kills it, with any children of its own.
  ~Process() override {
    close(input_);
    const auto deadline = Clock::now() + std::chrono::milliseconds(100);
    while (Process::receive(deadline)) pending_.clear();
    kill(-id_, SIGKILL);
    kill(id_, SIGKILL);
    waitpid(id_, nullptr, 0);
    close(output_);
  }

  void send(const std::string& line, Clock::time_point deadline) override {
    const std::string text = line + '\n';
    for (std::string_view rest = text; !rest.empty() && wait_for(input_, POLLOUT, deadline);) {
      const ssize_t written = write(input_, rest.data(), rest.size());
      if (written < 0 && errno != EAGAIN && errno != EINTR) return;
      rest.remove_prefix(static_cast<std::size_t>(std::max<ssize_t>(written, 0)));
    }
  }

  std::optional<std::string> receive(Clock::time_point deadline) override {
    for (std::array<char, 4096> block{};;) {
      if (auto line = take_line()) return line;
      if (ended_ || !wait_for(output_, POLLIN, deadline)) return std::nullopt;
      const ssize_t count = read(output_, block.data(), block.size());
      if (count > 0) pending_.append(block.data(), static_cast<std::size_t>(count));
      ended_ = count == 0 || (count < 0 && errno != EINTR);
      if (ended_) pending_ += '\n';
    }
  }

  bool has_ended() const override { return ended_; }
  std::string unfinished_line() const override { return pending_; }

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

  bool wait_for(int descriptor, short event, Clock::time_point deadline) const {
    for (pollfd watched{descriptor, event, 0};
         !stop_.stop_requested() && Clock::now() < deadline;) {
      const auto left =
          std::chrono::ceil<std::chrono::milliseconds>(deadline - Clock::now()).count();
      if (poll(&watched, 1, static_cast<int>(std::clamp<long long>(left, 0, 50))) > 0) return true;
    }
    return false;
  }

  StopToken stop_;
  pid_t id_ = -1;
  int input_ = -1;
  int output_ = -1;
  std::string pending_;
  bool ended_ = false;
};

}  // namespace damier::detail::cli
#endif
