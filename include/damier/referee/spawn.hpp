// Starts an outside program, on pipes or on a terminal of its own. POSIX only.
#pragma once

#include <atomic>
#include <cstddef>
#include <damier/referee/confinement.hpp>
#include <optional>

namespace damier::detail::app {

struct Sandbox {
  // C's `printf` keeps its text to itself, unless it writes to a terminal; and it only shows a
  // prompt before it reads if it reads from one too.
  bool terminal = false;
  bool keeps_errors = false;
  std::optional<std::size_t> megabytes{};  // With it, the program is held to every limit.
  fs::path home{};  // If there is one, it is the program's `HOME` and `TMPDIR`.
  std::optional<std::vector<fs::path>> writable{};  // If given, it can write nowhere else.
  std::atomic<int>* overstays = nullptr;            // Counts the times that it had to be killed.
};

}  // namespace damier::detail::app

#ifndef _WIN32
#include <fcntl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <termios.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <damier/referee/keeper.hpp>
#include <filesystem>
#include <system_error>
#include <utility>
#include <vector>

namespace damier::detail::app {

// Our end and the program's.
struct Channel {
  Descriptor ours;
  Descriptor theirs;
};

inline Channel open_pipe(bool towards_us) {
  std::array ends{-1, -1};
  if (pipe(ends.data()) == 0 && !towards_us) std::swap(ends[0], ends[1]);
  return {{ends[0], "cannot make a pipe"}, {ends[1], "cannot make a pipe"}};
}

inline Channel open_sockets() {
  std::array ends{-1, -1};
  socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data());
  return {{ends[0], "cannot make a socket"}, {ends[1], "cannot make a socket"}};
}

// A running program. No two may be started at once, or one could inherit the other's channels.
struct Spawned {
  Spawned(std::vector<std::string> words, const Sandbox& sandbox) {
    std::vector<char*> arguments(words.size() + 1);
    std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
    Channel in = sandbox.terminal ? open_terminal() : open_pipe(false);
    Channel out = sandbox.terminal ? twin_of(in) : open_pipe(true);
    Channel err = sandbox.keeps_errors ? open_pipe(true) : Channel{};
    Channel news;
#ifdef __linux__
    if (sandbox.megabytes) news = open_sockets();
#endif
    const Confinement confinement = confinement_for(sandbox);
    id = fork();
    if (id < 0) throw std::system_error(errno, std::generic_category(), "cannot start a process");
    setpgid(id, id);
    if (id == 0) {
      set_limits(sandbox, news.theirs.get());
      if (!sandbox.home.empty()) move_home(sandbox.home);
      if (!confinement.enter()) _exit(127);
      become(arguments, {in.theirs.get(), out.theirs.get(), err.theirs.get()}, sandbox.terminal);
    }
    input = std::move(in.ours);
    output = std::move(out.ours);
    errors = std::move(err.ours);
    keeper = std::move(news.ours);
    fcntl(input.get(), F_SETFL, O_NONBLOCK);
  }

  pid_t id = -1;  // Of its keeper, if it has one.
  Descriptor input;
  Descriptor output;
  Descriptor errors;
  Descriptor keeper;
  std::string terminal;  // The path of the program's end.

 private:
  static constexpr rlim_t largest_file = rlim_t{256} << 20;

  // It neither echoes nor changes what is written.
  Channel open_terminal() {
    const char* const failure = "cannot open a terminal";
    Descriptor ours(posix_openpt(O_RDWR | O_NOCTTY), failure);
    if (grantpt(ours.get()) == 0 && unlockpt(ours.get()) == 0)
      terminal = ptsname(ours.get());  // NOLINT(concurrency-mt-unsafe): one starts at a time.
    Descriptor theirs(open(terminal.c_str(), O_RDWR | O_NOCTTY), failure);
    termios modes{};
    tcgetattr(theirs.get(), &modes);
    modes.c_oflag = 0;
    modes.c_lflag = ICANON;
    tcsetattr(theirs.get(), TCSANOW, &modes);
    return {std::move(ours), std::move(theirs)};
  }

  static Channel twin_of(const Channel& channel) {
    const char* const failure = "cannot open a terminal";
    return {{dup(channel.ours.get()), failure}, {dup(channel.theirs.get()), failure}};
  }

  Confinement confinement_for(const Sandbox& sandbox) const {
    if (!sandbox.writable) return {};
    std::vector<fs::path> writable = *sandbox.writable;
    writable.insert(writable.end(), {sandbox.home, terminal, "/dev/null", "/dev/zero", "/dev/tty"});
    return Confinement(writable);
  }

  // NOLINTBEGIN(concurrency-mt-unsafe): this process has one thread.
  static void move_home(const fs::path& home) {
    for (const char* name : {"HOME", "TMPDIR", "TMP", "TEMP"}) setenv(name, home.c_str(), 1);
    for (const char* name :
         {"XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME"})
      unsetenv(name);
  }
  // NOLINTEND(concurrency-mt-unsafe)

  static void set_limits(const Sandbox& sandbox, [[maybe_unused]] int news) {
#ifdef __linux__
    if (sandbox.megabytes) start_keeper(news, *sandbox.megabytes);
    prctl(PR_SET_PDEATHSIG, SIGKILL);  // Should its parent be killed.
#endif
    if (!sandbox.megabytes) return;
    const rlimit no_core{0, 0};
    const rlimit files{largest_file, largest_file};
    setrlimit(RLIMIT_CORE, &no_core);
    setrlimit(RLIMIT_FSIZE, &files);
  }

  [[noreturn]] static void become(const std::vector<char*>& arguments, std::array<int, 3> streams,
                                  bool on_terminal) {
    std::signal(SIGPIPE, SIG_DFL);
    sigset_t none;
    sigemptyset(&none);
    pthread_sigmask(SIG_SETMASK, &none, nullptr);
    if (streams[2] < 0) streams[2] = open("/dev/null", O_WRONLY | O_CLOEXEC);
    for (int stream = 0; const int descriptor : streams) dup2(descriptor, stream++);
    if (on_terminal) {
      setenv("TERM", "dumb", 1);   // NOLINT(concurrency-mt-unsafe): this process has one thread.
      setenv("NO_COLOR", "1", 1);  // NOLINT(concurrency-mt-unsafe)
    }
    execvp(arguments[0], arguments.data());
    _exit(127);
  }
};

}  // namespace damier::detail::app
#endif
