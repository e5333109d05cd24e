// A child process, spoken to line by line. POSIX only.
#pragma once

#include <damier/protocols/client.hpp>
#include <damier/referee/runnable.hpp>
#include <damier/referee/spawn.hpp>
#include <damier/report/game_log.hpp>

#ifndef _WIN32
#include <poll.h>
#include <sys/wait.h>

namespace damier::detail::app {

// A program that sees a terminal may colour its text, or clear the screen.
inline std::string without_escapes(std::string line) {
  for (std::size_t at = 0; (at = line.find("\x1b[", at)) != std::string::npos;)
    line.erase(at, std::min(line.find_first_not_of("0123456789;?", at + 2), line.size()) + 1 - at);
  return line;
}

class Process : public ClientLink {
 public:
  // Any log must outlive it. See `Spawned` too.
  Process(std::vector<std::string> words, Sandbox sandbox, StopToken stop, ProgramLog* log)
      : sandbox_(std::move(sandbox)),
        stop_(std::move(stop)),
        log_(log),
        program_(words.front()),
        child_(std::move(words), sandbox_) {}

  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;

  // Gives it a second to end by itself, as it may have a file to save, and then kills it, with any
  // children of its own. A program that never ends is not waited for again and again.
  ~Process() override {
    const bool never_ends = sandbox_.overstays != nullptr && *sandbox_.overstays >= 2;
    const auto deadline = Clock::now() + std::chrono::milliseconds(never_ends ? 20 : 1000);
    stop_ = {};
    if (sandbox_.terminal) write_all("\x04", deadline);  // The end of the input.
    child_.input = {};
    while (Process::receive(deadline)) continue;
    while (!floods() && !has_exited() && Clock::now() < deadline) {
      if (is_ready(child_.errors, 1)) read_errors();
    }
    if (sandbox_.overstays != nullptr) {
      if (Clock::now() < deadline) {
        *sandbox_.overstays = 0;
      } else {
        ++*sandbox_.overstays;
      }
    }
    if (log_ != nullptr && !pending().empty()) log_->note_said(pending());
    if (child_.keeper.get() < 0) {
      kill(-child_.id, SIGKILL);
      kill(child_.id, SIGKILL);
    }
    shutdown(child_.keeper.get(), SHUT_RDWR);
    waitpid(child_.id, nullptr, 0);
    for (int reads = 0; reads < 32 && is_ready(child_.errors, 0); ++reads) read_errors();
  }

  void send(const std::string& line, Clock::time_point deadline) override {
    if (log_ != nullptr) log_->note_told(line);
    if (!floods()) unanswered_bytes_ = 0;
    write_all(line + '\n', deadline);
  }

  void take_leave(const std::string& line, Clock::time_point deadline) override {
    if (log_ != nullptr) log_->note_game_over(ended_);
    send(line, deadline);
  }

  std::optional<std::string> receive(Clock::time_point deadline) override {
    for (std::array<char, 4096> block{};;) {
      if (auto line = take_line()) return line;
      if (has_ended() || !wait_for(child_.output, POLLIN, deadline)) return std::nullopt;
      const ssize_t count = read(child_.output.get(), block.data(), block.size());
      const auto size = static_cast<std::size_t>(std::max<ssize_t>(count, 0));
      buffer_.erase(0, std::exchange(taken_, 0)).append(block.data(), size);
      unanswered_bytes_ += size;
      ended_ = count == 0 || (count < 0 && errno != EINTR && errno != EAGAIN);
      if (ended_ && !buffer_.empty()) buffer_ += '\n';
    }
  }

  bool has_ended() const override { return ended_ || floods(); }
  std::string unfinished_line() const override { return std::string(pending()); }

  void await_start(Clock::time_point deadline) override {
    const auto input_waits = [this] {
      const Descriptor theirs(open(child_.terminal.c_str(), O_RDONLY | O_NOCTTY),
                              "lost a terminal");
      return is_ready(theirs, 0);
    };
    while (sandbox_.terminal && Clock::now() < deadline && !stop_.stop_requested() &&
           !is_ready(child_.output, 1) && input_waits())
      continue;
  }

  std::optional<Forfeit> cause_of_end() override {
    if (floods()) return Forfeit("time", "it wrote over 4 MB, and did not answer");
    if (const std::string why = why_not_runnable(program_); !why.empty())
      return Forfeit("crash", "it cannot be run: " + why);
    std::array<char, 200> news{};
    if (child_.keeper.get() < 0 || !is_ready(child_.keeper, 200) ||
        read(child_.keeper.get(), news.data(), news.size() - 1) <= 0)
      return std::nullopt;
    return Forfeit("crash", news.data());
  }

 private:
  static constexpr std::size_t longest_line = 1 << 16;

  bool floods() const { return sandbox_.megabytes && unanswered_bytes_ > 4 << 20; }
  std::string_view pending() const { return std::string_view(buffer_).substr(taken_); }

  // A keeper has news once the program has ended.
  bool has_exited() const {
    siginfo_t child{};
    return is_ready(child_.keeper, 0) ||
           waitid(P_PID, static_cast<id_t>(child_.id), &child, WEXITED | WNOHANG | WNOWAIT) != 0 ||
           child.si_pid != 0;
  }

  void write_all(std::string_view text, Clock::time_point deadline) {
    while (!text.empty() && wait_for(child_.input, POLLOUT, deadline)) {
      const ssize_t written = write(child_.input.get(), text.data(), text.size());
      if (written < 0 && errno != EAGAIN && errno != EINTR) return;
      text.remove_prefix(static_cast<std::size_t>(std::max<ssize_t>(written, 0)));
    }
  }

  std::optional<std::string> take_line() {
    if (!pending().empty() && std::exchange(after_return_, false) && pending()[0] == '\n') ++taken_;
    const std::size_t end = pending().find_first_of("\r\n");
    if (end == std::string::npos) {
      // Of a flood without newlines, only the two ends can matter.
      if (pending().size() > longest_line) buffer_.erase(taken_ + 1024, pending().size() - 2048);
      return std::nullopt;
    }
    std::string line = without_escapes(std::string(pending().substr(0, end)));
    after_return_ = pending()[end] == '\r';
    taken_ += end + 1;
    if (log_ != nullptr) log_->note_said(line);
    return line;
  }

  void read_errors() {
    std::array<char, 4096> block{};
    const ssize_t count = read(child_.errors.get(), block.data(), block.size());
    if (count == 0) child_.errors = {};
    if (count > 0 && log_ != nullptr)
      log_->note_errors({block.data(), static_cast<std::size_t>(count)});
  }

  static bool is_ready(const Descriptor& descriptor, int milliseconds) {
    pollfd watched{descriptor.get(), POLLIN, 0};
    return poll(&watched, 1, milliseconds) > 0;
  }

  // Meanwhile it takes in the standard error, or the program would wait for that.
  bool wait_for(const Descriptor& descriptor, short event, Clock::time_point deadline) {
    while (!stop_.stop_requested() && Clock::now() < deadline) {
      std::array<pollfd, 2> watched{
          {{descriptor.get(), event, 0}, {child_.errors.get(), POLLIN, 0}}};
      const auto left =
          std::chrono::ceil<std::chrono::milliseconds>(deadline - Clock::now()).count();
      poll(watched.data(), watched.size(), static_cast<int>(std::clamp<long long>(left, 0, 50)));
      if (watched[1].revents != 0) read_errors();
      if (watched[0].revents != 0) return true;
    }
    return false;
  }

  Sandbox sandbox_;
  StopToken stop_;
  ProgramLog* log_;
  std::string program_;
  Spawned child_;
  std::string buffer_;
  std::size_t taken_ = 0;  // The start of the buffer that has been given out as lines.
  std::size_t unanswered_bytes_ = 0;
  bool after_return_ = false;
  bool ended_ = false;
};

}  // namespace damier::detail::app
#endif
