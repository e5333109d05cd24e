#include "referee/process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <filesystem>
#include <mutex>
#include <sstream>
#include <system_error>
#include <utility>

#ifdef __linux__
#include <sys/prctl.h>
#endif

namespace app {
namespace {

std::array<int, 2> open_pipe() {
  std::array<int, 2> ends{};
  if (pipe(ends.data()) != 0)
    throw std::system_error(errno, std::generic_category(), "cannot make a pipe");
  for (const int end : ends) fcntl(end, F_SETFD, FD_CLOEXEC);
  return ends;
}

[[noreturn]] void become(const std::vector<char*>& arguments, int input, int output) {
  setpgid(0, 0);
#ifdef __linux__
  prctl(PR_SET_PDEATHSIG, SIGKILL);  // Should the referee itself be killed.
#endif
  std::signal(SIGPIPE, SIG_DFL);
  dup2(input, STDIN_FILENO);
  dup2(output, STDOUT_FILENO);
  dup2(open("/dev/null", O_WRONLY | O_CLOEXEC), STDERR_FILENO);
  execvp(arguments[0], arguments.data());
  _exit(127);
}

}  // namespace

bool is_runnable(const std::string& program) {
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

Process::Process(const std::vector<std::string>& words, damier::StopToken stop)
    : stop_(std::move(stop)) {
  std::vector<std::string> copies = words;
  std::vector<char*> arguments(copies.size() + 1);
  std::ranges::transform(copies, arguments.begin(), [](std::string& word) { return word.data(); });
  // No other child may be forked while these pipes could still be inherited.
  static std::mutex forking;
  const std::scoped_lock lock(forking);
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

Process::~Process() {
  close(input_);
  const auto deadline = Clock::now() + std::chrono::milliseconds(100);
  while (receive(deadline)) pending_.clear();
  kill(-id_, SIGKILL);
  kill(id_, SIGKILL);
  waitpid(id_, nullptr, 0);
  close(output_);
}

bool Process::wait_for(int descriptor, short event, Clock::time_point deadline) const {
  for (pollfd watched{descriptor, event, 0}; !stop_.stop_requested() && Clock::now() < deadline;) {
    const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - Clock::now()).count();
    if (poll(&watched, 1, static_cast<int>(std::clamp<long long>(left, 0, 50))) > 0) return true;
  }
  return false;
}

void Process::send(const std::string& line, Clock::time_point deadline) {
  const std::string text = line + '\n';
  for (std::string_view rest = text; !rest.empty() && wait_for(input_, POLLOUT, deadline);) {
    const ssize_t written = write(input_, rest.data(), rest.size());
    if (written < 0 && errno != EAGAIN && errno != EINTR) return;
    rest.remove_prefix(static_cast<std::size_t>(std::max<ssize_t>(written, 0)));
  }
}

std::optional<std::string> Process::receive(Clock::time_point deadline) {
  for (std::array<char, 4096> block{};;) {
    if (auto line = take_line()) return line;
    if (ended_ || !wait_for(output_, POLLIN, deadline)) return std::nullopt;
    const ssize_t count = read(output_, block.data(), block.size());
    if (count > 0) pending_.append(block.data(), static_cast<std::size_t>(count));
    ended_ = count == 0 || (count < 0 && errno != EINTR);
    if (ended_) pending_ += '\n';
  }
}

}  // namespace app
